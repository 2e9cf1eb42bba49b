#pragma once

#include "base/json.h"
#include "base/text.h"

#include <QAbstractTableModel>

#include <map>

namespace trainyard {

// The answer of POST /run-table: the name and state, then the chosen columns, then the times, tags and note.
class RunTableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    static QString titleOf(const std::string& column);

    void present(std::shared_ptr<const Json> table);
    // The colours of the runs that are charted, and the baseline.
    void setMarks(std::map<std::string, int> colours, std::string baseline);

    const Json& run(int row) const { return m_table->at("rows").at(static_cast<std::size_t>(row)); }
    int rowOf(const std::string& id) const;
    const Strings& columns() const { return m_columns; }
    int columnOf(const std::string& name) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString textAt(const Json& run, int column) const;
    QVariant iconAt(const Json& run, int column) const;

    std::shared_ptr<const Json> m_table = std::make_shared<Json>();
    Strings m_columns;
    std::map<std::string, int> m_colours;
    std::string m_baseline;
};

} // namespace trainyard
