#pragma once

#include "contract/artifacts.h"

#include <QTreeWidget>

namespace trainyard {

// A row for each of a table's columns: what it lacks, how it is distributed, and how much it tells of the
// target.
class ProfileList : public QTreeWidget {
    Q_OBJECT

public:
    ProfileList();
    void present(std::vector<api::PreviewHistogram> columns, std::int64_t rows, const std::string& target);

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option,
                 const QModelIndex& index) const override;

private:
    std::vector<api::PreviewHistogram> m_columns;
};

} // namespace trainyard
