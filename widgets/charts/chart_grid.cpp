#include "charts/chart_grid.h"

#include "kit/theme.h"

#include <QPainter>
#include <QScrollBar>

namespace trainyard {
namespace {

constexpr int kLeastWidth = 340;
constexpr int kUsualHeight = 236;
constexpr int kHeadingHeight = 24;
constexpr int kGap = Theme::kGap;

} // namespace

ChartGrid::ChartGrid(std::function<LiveChart*()> makeChart) : m_makeChart(std::move(makeChart))
{
    setFrameShape(NoFrame);
    setAccessibleName(tr("Charts"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setAutoFillBackground(false);
    verticalScrollBar()->setSingleStep(40);
}

void ChartGrid::present(std::shared_ptr<const ChartLayout> plan, std::vector<std::size_t> entries)
{
    // A chart that stays keeps its widget, and so its curves until the new ones arrive.
    std::map<std::size_t, LiveChart*> kept;
    for (const auto& [entry, chart] : m_shown) {
        const auto same = std::ranges::find(plan->entries, chart->name(), &ChartLayout::Entry::name);
        kept[same == plan->entries.end() ? plan->entries.size() + entry
                                         : static_cast<std::size_t>(same - plan->entries.begin())] = chart;
    }
    m_shown = std::move(kept);
    m_plan = std::move(plan);
    m_entries = std::move(entries);
    arrange();
    setView(m_view);
}

void ChartGrid::setView(const ChartView& view)
{
    m_view = view;
    for (const auto& [entry, chart] : m_shown)
        chart->assign(m_plan, entry, view);
}

void ChartGrid::arrange()
{
    const QSize room = viewport()->size() - QSize(kGap, 0);
    const int most = std::max(1, room.width() / kLeastWidth);
    const int height = m_entries.size() == 1 ? std::max(140, room.height() - kHeadingHeight - kGap)
                                             : std::clamp(room.height() - kGap, 140, kUsualHeight);
    // In a low dock there is room for one row, which then runs on across the groups.
    const bool headed = room.height() > kUsualHeight + kHeadingHeight;
    m_cells.clear();
    m_headings.clear();
    int y = 0;
    for (auto first = m_entries.begin(); first != m_entries.end();) {
        const QString& group = m_plan->entries[*first].group;
        const auto end = std::find_if(first, m_entries.end(), [&](std::size_t entry) {
            return headed && m_plan->entries[entry].group != group;
        });
        const auto count = static_cast<int>(end - first);
        if (headed) {
            m_headings.push_back({QStringLiteral("%1  ·  %2")
                                      .arg(group.isEmpty() ? tr("Metrics") : group, QString::number(count)),
                                  y});
            y += kHeadingHeight;
        }
        const int columns = std::min(most, count);
        const int width = (room.width() + kGap) / columns;
        for (int i = 0; i < count; ++i)
            m_cells.emplace_back(kGap + i % columns * width, y + i / columns * (height + kGap), width - kGap,
                                 height);
        y += (count + columns - 1) / columns * (height + kGap);
        first = end;
    }
    verticalScrollBar()->setPageStep(room.height());
    verticalScrollBar()->setRange(0, y - room.height());
    placeCharts();
}

void ChartGrid::placeCharts()
{
    const int top = verticalScrollBar()->value();
    std::map<std::size_t, QRect> wanted;
    for (auto cell = std::ranges::lower_bound(m_cells, top, {}, &QRect::bottom);
         cell != m_cells.end() && cell->top() < top + viewport()->height(); ++cell)
        wanted[m_entries[static_cast<std::size_t>(cell - m_cells.begin())]] = cell->translated(0, -top);
    std::erase_if(m_shown, [&](const auto& shown) {
        if (wanted.contains(shown.first))
            return false;
        if (shown.second->hasFocus())
            setFocus();
        shown.second->hide();
        m_spare.push_back(shown.second);
        return true;
    });
    QWidget* previous = this;
    for (const auto& [entry, cell] : wanted) {
        LiveChart*& chart = m_shown[entry];
        if (!chart) {
            if (m_spare.empty())
                m_spare.emplace_back(m_makeChart())->setParent(viewport());
            chart = m_spare.back();
            m_spare.pop_back();
            chart->assign(m_plan, entry, m_view);
            chart->refreshSoon();
        }
        chart->setGeometry(cell);
        chart->show();
        setTabOrder(std::exchange(previous, chart), chart);
    }
    viewport()->update();
}

void ChartGrid::paintEvent(QPaintEvent*)
{
    QPainter painter(viewport());
    painter.setFont(Theme::font(Theme::kSmallText, true));
    painter.setPen(Theme::colours().muted);
    for (const auto& [text, y] : m_headings) {
        const QRect line(kGap + 2, y - verticalScrollBar()->value(), viewport()->width(), kHeadingHeight - 2);
        if (line.intersects(viewport()->rect()))
            painter.drawText(line, Qt::AlignVCenter, text);
    }
}

} // namespace trainyard
