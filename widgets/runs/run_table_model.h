#pragma once

#include "contract/tracking.h"

#include <QAbstractTableModel>

#include <map>

namespace trainyard {

// The table of runs: the name and state, then the chosen columns, then the times, tags and note.
class RunTableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    static QString titleOf(const std::string& column);

    void present(std::shared_ptr<const api::RunTable> table);
    // The colours of the runs that are charted, and the baseline.
    void setMarks(std::map<std::string, int> colours, std::string baseline);

    const api::Run& run(int row) const { return rowAt(row).run; }
    const std::string& label(int row) const { return rowAt(row).label; }
    int rowOf(const std::string& id) const;
    const Strings& columns() const { return m_columns; }
    int columnOf(const std::string& name) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    const api::RunRow& rowAt(int row) const { return m_table->rows.at(static_cast<std::size_t>(row)); }
    QString textAt(const api::RunRow& row, int column) const;
    QVariant iconAt(const api::RunRow& row, int column) const;

    std::shared_ptr<const api::RunTable> m_table = std::make_shared<api::RunTable>();
    Strings m_columns;
    std::map<std::string, int> m_colours;
    std::string m_baseline;
};

} // namespace trainyard
