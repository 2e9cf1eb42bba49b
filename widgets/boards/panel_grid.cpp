#include "boards/panel_grid.h"

#include "kit/theme.h"

#include <QApplication>
#include <QScrollBar>

namespace trainyard {
namespace {

constexpr int kLeastPanelWidth = 380;
constexpr int kPanelHeight = 260;

} // namespace

PanelGrid::PanelGrid(EngineLink& engine) : m_call(engine)
{
    setFrameShape(NoFrame);
    setAccessibleName(tr("Panels"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setAutoFillBackground(false);
    verticalScrollBar()->setSingleStep(40);
    m_next.setSingleShot(true);
    m_next.callOnTimeout(this, &PanelGrid::advance);
    m_growing.setSingleShot(true);
    m_growing.callOnTimeout([this] {
        // A board that is slow to fetch pauses between its rounds, so that watching does not slow the
        // training.
        if (isSettled())
            refresh();
        else
            m_growing.start(2000);
    });
    connect(&engine, &EngineLink::connected, this, &PanelGrid::refresh);
    connect(&engine, &EngineLink::happened, this, [this](const api::Event& event) {
        const auto* points = std::get_if<api::PointsEvent>(&event);
        if (points && isVisible() && !m_growing.isActive() &&
            std::ranges::find(m_runs, points->run, &ChartedRun::id) != m_runs.end())
            m_growing.start(1000);
    });
}

void PanelGrid::present(const std::vector<api::BoardPanel>& panels, const std::vector<ChartedRun>& runs)
{
    if (panels == m_panels && runs == m_runs)
        return;
    m_call.cancel();
    m_panels = panels;
    m_runs = runs;
    ++m_generation;
    arrange();
}

void PanelGrid::reveal(std::size_t panel)
{
    if (panel < m_cells.size())
        verticalScrollBar()->setValue(
            std::clamp(verticalScrollBar()->value(),
                       std::min(m_cells[panel].top(), m_cells[panel].bottom() - viewport()->height()),
                       m_cells[panel].top()));
}

void PanelGrid::arrange()
{
    const int room = viewport()->width() - Theme::kGap;
    const int columns = std::max(1, room / kLeastPanelWidth);
    const int width = (room + Theme::kGap) / columns;
    m_cells.clear();
    int place = 0; // counts the cells of all rows
    for (const auto& panel : m_panels) {
        if (panel.wide)
            place = (place + columns - 1) / columns * columns;
        const int span = panel.wide ? columns : 1;
        m_cells.emplace_back(Theme::kGap + place % columns * width,
                             place / columns * (kPanelHeight + Theme::kGap), span * width - Theme::kGap,
                             kPanelHeight);
        place += span;
    }
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setRange(
        0, m_cells.empty() ? 0 : m_cells.back().bottom() + Theme::kGap - viewport()->height());
    placePanels();
}

bool PanelGrid::isInView(std::size_t panel) const
{
    const int top = verticalScrollBar()->value();
    return panel < m_cells.size() && m_cells[panel].bottom() >= top &&
           m_cells[panel].top() < top + viewport()->height();
}

void PanelGrid::placePanels()
{
    std::erase_if(m_shown, [this](const auto& entry) {
        PanelView* view = entry.second.view;
        if (isInView(entry.first) && view->panel() == m_panels[entry.first]) {
            view->setGeometry(m_cells[entry.first].translated(0, -verticalScrollBar()->value()));
            return false;
        }
        if (view->isAncestorOf(QApplication::focusWidget()))
            setFocus();
        view->hide();
        view->deleteLater();
        return true;
    });
    m_next.start(0);
}

void PanelGrid::refresh()
{
    ++m_generation;
    m_next.start(0);
}

void PanelGrid::advance()
{
    if (!isVisible())
        return;
    for (std::size_t panel = 0; panel < m_cells.size(); ++panel) {
        if (isInView(panel) && !m_shown.contains(panel)) {
            addPanel(panel);
            m_next.start(0);
            return;
        }
    }
    const auto stalest =
        std::ranges::min_element(m_shown, {}, [](const auto& entry) { return entry.second.fetched; });
    if (stalest != m_shown.end() && stalest->second.fetched < m_generation && !m_call.isPending())
        fetch(stalest->first);
}

void PanelGrid::addPanel(std::size_t panel)
{
    auto* view = new PanelView(m_panels[panel]);
    m_shown[panel] = {view, m_panels[panel].kind == api::PanelKind::Note ? INT_MAX : 0};
    view->setParent(viewport());
    view->setGeometry(m_cells[panel].translated(0, -verticalScrollBar()->value()));
    view->show();
    connect(view, &PanelView::runWanted, this, &PanelGrid::runWanted);
    connect(view, &PanelView::menuWanted, this,
            [this, panel](QPoint place) { emit menuWanted(panel, place); });
    connect(view, &PanelView::rangeChanged, this, [this, panel] {
        if (const auto shown = m_shown.find(panel); shown != m_shown.end())
            shown->second.fetched = 0;
        m_next.start(0);
    });
    QWidget* previous = this;
    for (const auto& entry : m_shown)
        setTabOrder(std::exchange(previous, entry.second.view), entry.second.view);
}

void PanelGrid::fetch(std::size_t panel)
{
    const QPointer view = m_shown.at(panel).view;
    m_call.perform(
        [shown = view->panel(), runs = m_runs, width = static_cast<int>(view->width() * devicePixelRatioF()),
         range = view->range()](EngineClient& client) {
            return PanelContent::fetch(client, shown, runs, width, range);
        },
        [this, panel, view, range = view->range(),
         generation = m_generation](const Result<PanelContent>& content) {
            m_next.start(0);
            const auto shown = m_shown.find(panel);
            if (shown == m_shown.end() || shown->second.view != view || view->range() != range)
                return;
            shown->second.fetched = generation;
            view->present(content ? *content : PanelContent{.notice = content.error().what()});
        });
}

} // namespace trainyard
