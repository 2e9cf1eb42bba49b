#include "registry/version_list.h"

#include "registry/alias_chips.h"

#include <QApplication>
#include <QHeaderView>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include <set>

namespace trainyard {
namespace {

class AliasDelegate : public QStyledItemDelegate {
public:
    explicit AliasDelegate(VersionModel* model) : QStyledItemDelegate(model), m_model(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        option.widget->style()->drawControl(QStyle::CE_ItemViewItem, &option, painter, option.widget);
        painter->save();
        painter->setClipRect(option.rect);
        for (const auto& [alias, place] : chipsIn(option.rect, aliasesAt(index)))
            paintChip(*painter, place, alias);
        painter->restore();
    }

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override
    {
        const auto chips = chipsIn({}, aliasesAt(index));
        return {chips.empty() ? 0 : chips.back().second.right() + 4, kChipHeight + 8};
    }

private:
    Strings aliasesAt(const QModelIndex& index) const
    {
        const auto* version = m_model->version(index.row());
        return version ? version->aliases : Strings();
    }

    const VersionModel* m_model;
};

} // namespace

VersionList::VersionList(EngineLink& engine) : m_model(new VersionModel(engine, this))
{
    setModel(m_model);
    setAccessibleName(tr("Model versions"));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setSelectionMode(ExtendedSelection);
    setContextMenuPolicy(Qt::CustomContextMenu);
    setTextElideMode(Qt::ElideMiddle);
    setItemDelegateForColumn(VersionModel::Aliases, new AliasDelegate(m_model));
    header()->setSectionsMovable(false);
    header()->setSectionsClickable(true);
    header()->setResizeContentsPrecision(50);
    header()->setDefaultSectionSize(40);
    connect(header(), &QHeaderView::sectionClicked, this, &VersionList::sortBy);
    connect(m_model, &VersionModel::modelAboutToBeReset, this,
            [this] { m_scrolled = verticalScrollBar()->value(); });
    connect(m_model, &VersionModel::reloaded, this, &VersionList::restore);
    connect(m_model, &VersionModel::failed, this, [this](const QString& cause) {
        // The old rows stay, and what is shown must follow a click on them.
        if (std::exchange(m_seeking, false))
            noteSelection();
        emit failed(cause);
    });
    connect(m_model, &VersionModel::dataChanged, this, [this] {
        fitColumns();
        noteSelection();
    });
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &VersionList::noteSelection);
    connect(selectionModel(), &QItemSelectionModel::currentChanged, this, &VersionList::noteSelection);
    m_edgeScroll.callOnTimeout([this] {
        constexpr int kEdge = 16;
        const int y = m_drag && viewport()->rect().contains(m_drag->place) ? m_drag->place.y() : kEdge;
        verticalScrollBar()->setValue(verticalScrollBar()->value() + (y < kEdge ? -1
                                                                      : y > viewport()->height() - kEdge
                                                                          ? 1
                                                                          : 0));
    });
}

void VersionList::narrowTo(const std::string& name, const std::string& search, const std::string& project)
{
    m_project = project;
    m_name = name;
    m_search = search;
    restart();
}

void VersionList::setMetric(const std::string& metric)
{
    if (metric == m_model->metric())
        return;
    m_model->setMetric(metric);
    if (m_sortColumn == VersionModel::Metric)
        restart();
}

void VersionList::choose(const std::string& reference)
{
    m_chosen = {reference};
    restart();
}

void VersionList::sortBy(int column)
{
    if (column < VersionModel::ScoredOn) {
        m_descending = column == m_sortColumn ? !m_descending : column != VersionModel::Aliases;
        m_sortColumn = column;
        m_chosen.clear();
        restart();
    }
    header()->setSortIndicatorShown(m_sortColumn >= 0);
    header()->setSortIndicator(m_sortColumn, m_descending ? Qt::DescendingOrder : Qt::AscendingOrder);
}

void VersionList::restart()
{
    m_seeking = true;
    refresh();
}

void VersionList::refresh()
{
    api::PageVersions query{.name = m_name, .search = m_search, .project = m_project};
    if (m_sortColumn >= 0) {
        query.sort = Strings{"version", "aliases", "metric:" + m_model->metric(), "created"}.at(
            static_cast<std::size_t>(m_sortColumn));
        query.descending = m_descending;
    }
    m_model->reload(query, m_seeking ? 0 : std::max(0, indexAt({0, 0}).row()), m_chosen);
}

void VersionList::restore(const VersionRows& positions)
{
    const bool sought = std::exchange(m_seeking, true);
    // A row that was clicked while the answer was on its way has no position in it.
    const auto rowOf = [&](const std::string& reference) {
        if (const auto known = positions.find(reference); known != positions.end())
            return static_cast<int>(known->second);
        for (int row = m_scrolled; m_model->version(row); ++row) {
            if (m_model->version(row)->reference() == reference)
                return row;
        }
        return -1;
    };
    QModelIndex first;
    for (const auto& reference : m_chosen) {
        const QModelIndex index = m_model->index(rowOf(reference), 0);
        selectionModel()->select(index, QItemSelectionModel::Select | QItemSelectionModel::Rows);
        first = first.isValid() ? first : index;
    }
    selectionModel()->setCurrentIndex(first.isValid() ? first : m_model->index(0, 0),
                                      QItemSelectionModel::Select | QItemSelectionModel::Rows);
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(sought ? 0 : m_scrolled);
    if (sought || !first.isValid())
        scrollTo(currentIndex());
    m_seeking = false;
    fitColumns();
    emit counted(m_model->rowCount());
    noteSelection();
}

void VersionList::fitColumns()
{
    for (int column = 0; column < VersionModel::Notes; ++column)
        setColumnWidth(
            column,
            std::clamp(std::max(sizeHintForColumn(column) + 4, header()->sectionSizeHint(column)), 50, 240));
}

void VersionList::noteSelection()
{
    if (m_seeking)
        return;
    if (!current() && currentIndex().isValid()) {
        m_model->need(currentIndex().row(), currentIndex().row());
        return;
    }
    m_chosen.clear();
    for (const auto& version : selected())
        m_chosen.push_back(version.reference());
    if (current() && (m_chosen.empty() || std::erase(m_chosen, current()->reference()) > 0))
        m_chosen.insert(m_chosen.begin(), current()->reference());
    emit chosenChanged();
}

std::vector<api::ModelVersion> VersionList::selected() const
{
    std::set<int> rows;
    for (const auto& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            if (rows.insert(row); std::ssize(rows) > kMostCompared)
                return {};
        }
    }
    std::vector<api::ModelVersion> versions;
    for (const int row : rows) {
        m_model->need(row, row);
        if (const auto* version = m_model->version(row))
            versions.push_back(*version);
    }
    return versions;
}

int VersionList::dropRow() const
{
    if (!m_drag || !viewport()->rect().contains(m_drag->place))
        return -1;
    const int row = indexAt(m_drag->place).row();
    const auto* version = m_model->version(row);
    return version && version->name == m_drag->name && !contains(version->aliases, m_drag->alias) ? row : -1;
}

void VersionList::pullAlias(const std::string& name, const std::string& alias, QPoint place)
{
    m_drag = {name, alias, viewport()->mapFromGlobal(place), true};
    if (!m_edgeScroll.isActive())
        m_edgeScroll.start(60);
    viewport()->update();
}

void VersionList::dropAlias()
{
    const auto* version = m_model->version(dropRow());
    const std::string alias = m_drag ? m_drag->alias : "";
    cancelDrag();
    if (version)
        emit aliasDropped(*version, alias);
}

void VersionList::cancelDrag()
{
    m_drag.reset();
    m_edgeScroll.stop();
    viewport()->update();
}

void VersionList::paintEvent(QPaintEvent* event)
{
    if (const int first = indexAt({0, 0}).row(); first >= 0) {
        const int last = indexAt({0, viewport()->height() - 1}).row();
        m_model->need(first, last < 0 ? m_model->rowCount() - 1 : last);
    }
    QTreeView::paintEvent(event);
    if (!m_drag || !m_drag->begun)
        return;
    const Drag drag = *m_drag;
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    if (const int row = dropRow(); row >= 0) {
        const QRect cell = visualRect(m_model->index(row, 0));
        painter.setPen(QPen(Theme::colour(Tone::Accent), 1.5));
        painter.drawRoundedRect(QRectF(1, cell.top() + 1, viewport()->width() - 2, cell.height() - 2), 4, 4);
    }
    QRect ghost(QPoint(), chipSize(qs(drag.alias)));
    ghost.moveCenter(drag.place);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Theme::colours().raised);
    painter.drawRoundedRect(ghost, kChipHeight / 2.0, kChipHeight / 2.0);
    paintChip(painter, ghost, drag.alias);
}

void VersionList::mousePressEvent(QMouseEvent* event)
{
    QTreeView::mousePressEvent(event);
    cancelDrag();
    const QModelIndex index = indexAt(event->pos());
    const auto* version = m_model->version(index.row());
    if (!version || event->button() != Qt::LeftButton || index.column() != VersionModel::Aliases)
        return;
    for (const auto& [alias, place] : chipsIn(visualRect(index), version->aliases)) {
        if (place.contains(event->pos()))
            m_drag = {version->name, alias, event->pos()};
    }
}

void VersionList::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_drag)
        QTreeView::mouseMoveEvent(event);
    else if (const Drag drag = *m_drag;
             drag.begun || (event->pos() - drag.place).manhattanLength() >= QApplication::startDragDistance())
        pullAlias(drag.name, drag.alias, event->globalPosition().toPoint());
}

void VersionList::mouseReleaseEvent(QMouseEvent* event)
{
    QTreeView::mouseReleaseEvent(event);
    dropAlias();
}

void VersionList::keyPressEvent(QKeyEvent* event)
{
    if (m_drag && event->key() == Qt::Key_Escape)
        cancelDrag();
    else
        QTreeView::keyPressEvent(event);
}

} // namespace trainyard
