#include "preview/profile_list.h"

#include "kit/text.h"
#include "kit/theme.h"
#include "preview/histogram_painting.h"

#include <QHeaderView>

namespace trainyard {
namespace {

enum ProfilePart : std::uint8_t { Name, Type, Missing, Distribution, Relation, Values };

constexpr int kSortRole = Qt::UserRole;

class ProfileRow : public QTreeWidgetItem {
public:
    bool operator<(const QTreeWidgetItem& other) const override
    {
        const int part = treeWidget()->sortColumn();
        return data(part, kSortRole).isValid()
                   ? data(part, kSortRole).toDouble() < other.data(part, kSortRole).toDouble()
                   : text(part) < other.text(part);
    }
};

QString percentText(double share)
{
    return QLocale().toString(100 * share, 'f', share < 0.1 ? 1 : 0) + QLocale().percent();
}

} // namespace

ProfileList::ProfileList()
{
    setAccessibleName(tr("Profiles of the columns"));
    setHeaderLabels({tr("Column"), tr("Type"), tr("Missing"), tr("Distribution"), QString(), tr("Values")});
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setSortingEnabled(true);
    sortByColumn(Distribution, Qt::AscendingOrder);
    for (int part = 0; const int width : {150, 76, 100, 170, 140})
        setColumnWidth(part++, width);
}

void ProfileList::present(std::vector<api::PreviewHistogram> columns, std::int64_t rows,
                          const std::string& target)
{
    m_columns = std::move(columns);
    clear();
    QList<QTreeWidgetItem*> items;
    std::optional<std::string> label;
    for (const auto& column : m_columns) {
        auto* item = new ProfileRow;
        const double lacking =
            static_cast<double>(column.missing) / static_cast<double>(std::max<std::int64_t>(rows, 1));
        item->setText(Name, qs(column.name));
        item->setSizeHint(Name, {0, 32});
        item->setText(Type, qs(column.type));
        item->setData(Missing, kSortRole, lacking);
        item->setText(Missing,
                      column.missing == 0
                          ? QStringLiteral("0")
                          : QStringLiteral("%L1 · %2").arg(column.missing).arg(percentText(lacking)));
        item->setForeground(Missing, Theme::colour(column.missing > 0 ? Tone::Warning : Tone::Muted));
        item->setData(Distribution, kSortRole, items.size());
        item->setToolTip(Distribution, plainTip(histogramText(column)));
        item->setData(Relation, kSortRole, column.relation ? column.relation->strength : -1);
        if (column.relation) {
            item->setText(Relation, percentText(column.relation->strength));
            label = column.relation->label;
        }
        item->setText(Values, column.labels ? qs(shortened(join(*column.labels), 120)).simplified()
                                            : histogramText(column));
        items << item;
    }
    addTopLevelItems(items);
    setColumnHidden(Relation, !label);
    headerItem()->setText(Relation, tr("Explains of %1").arg(qs(target)));
    headerItem()->setToolTip(
        Relation, tr("The share of the target's variance that this column's bins explain, beyond chance."));
    headerItem()->setToolTip(Distribution,
                             !label ? QString()
                             : label->empty()
                                 ? tr("The dots are the target's mean in each bin.")
                                 : plainTip(tr("The dots are the share of %1 in each bin.").arg(qs(*label))));
}

void ProfileList::drawRow(QPainter* painter, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const
{
    QTreeWidget::drawRow(painter, option, index);
    const QModelIndex cell = index.siblingAtColumn(Distribution);
    paintHistogram(*painter, visualRect(cell).adjusted(8, 4, -8, -4),
                   m_columns.at(cell.data(kSortRole).toUInt()));
}

} // namespace trainyard
