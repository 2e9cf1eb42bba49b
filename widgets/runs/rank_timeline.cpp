#include "runs/rank_timeline.h"

#include "charts/trace.h"

#include <QEvent>
#include <QPainter>

#include <numeric>

namespace trainyard {
namespace {

enum Phase : std::uint8_t { Loading, Computing, Waiting };
constexpr std::array kPhaseNames = {"timeline/data", "timeline/compute", "timeline/wait"};
constexpr std::array kPhaseColours = {1, 2, 3};

RankTime::Shares sharesOf(RankTime::Shares seconds)
{
    const double sum = std::accumulate(seconds.begin(), seconds.end(), 0.0);
    for (double& part : seconds)
        part = sum > 0 ? part / sum : 0;
    return seconds;
}

// The three curves of one worker come from the same lines, so their columns match.
void addTimes(RankTime& rank, const api::ChartData& answer, std::size_t firstCurve, double from, double to)
{
    std::array<Trace, 3> traces;
    for (std::size_t phase = 0; phase < traces.size(); ++phase)
        traces.at(phase) = Trace::of(answer.curves.at(firstCurve + phase));
    for (std::size_t i = 0; i < traces[Computing].columns.size(); ++i) {
        RankTime::Shares seconds{};
        for (std::size_t phase = 0; phase < traces.size(); ++phase) {
            const auto& columns = traces.at(phase).columns;
            if (i < columns.size() && columns[i].mean > 0)
                seconds.at(phase) = columns[i].mean * static_cast<double>(columns[i].count);
            rank.whole.at(phase) += seconds.at(phase);
        }
        const double end = traces[Computing].columns[i].x;
        if (i == 0)
            rank.start = std::max(0.0, (end - std::accumulate(seconds.begin(), seconds.end(), 0.0) - from) /
                                           (to - from));
        rank.slices.emplace_back((end - from) / (to - from), sharesOf(seconds));
    }
    rank.whole = sharesOf(rank.whole);
}

std::map<std::string, std::vector<RankTime>> fetchTimes(EngineClient& client, const std::string& run)
{
    constexpr int kSlices = 150;
    std::map<std::string, std::vector<RankTime>> steps;
    std::map<std::string, std::vector<api::CurveAddress>> curves;
    for (const auto& source : client.call(api::listSeries, {run})) {
        if (!contains(source.names, kPhaseNames[Computing]))
            continue;
        steps[source.step].push_back({source.step, source.rank});
        for (const auto* name : kPhaseNames)
            curves[source.step].push_back(
                {.run = run, .step = source.step, .name = name, .rank = source.rank});
    }
    for (auto& [step, ranks] : steps) {
        const api::ChartData answer = client.call(
            api::drawChart, {{.curves = curves[step], .axis = api::ChartAxis::Time, .columns = kSlices}});
        // A point covers the time before it, which for the first is about half a second.
        const double from = answer.from - 0.5;
        for (std::size_t i = 0; i < ranks.size(); ++i)
            addTimes(ranks[i], answer, i * kPhaseNames.size(), from, answer.to);
    }
    return steps;
}

QString percent(double share)
{
    return RankTimeline::tr("%1%").arg(qRound(100 * share));
}

} // namespace

std::optional<std::size_t> stragglerAmong(const std::vector<RankTime>& ranks)
{
    constexpr double kTellingGap = 0.15;
    if (ranks.size() < 2)
        return std::nullopt;
    std::vector<std::size_t> order(ranks.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return ranks[i].whole[Waiting]; });
    const double usual = ranks[order[order.size() / 2]].whole[Waiting];
    return usual - ranks[order[0]].whole[Waiting] > kTellingGap ? std::optional(order[0]) : std::nullopt;
}

class RankTimeline::Strips : public QWidget {
public:
    static constexpr int kRow = 34;

    void present(std::vector<RankTime> ranks)
    {
        m_ranks = std::move(ranks);
        setFixedHeight(kRow * static_cast<int>(m_ranks.size() + 1));
        update();
    }

private:
    void paintEvent(QPaintEvent*) override
    {
        constexpr int kLabel = 130;
        constexpr int kFigure = 44;
        QPainter painter(this);
        painter.setFont(Theme::font(Theme::kSmallText));
        const std::array names = {RankTimeline::tr("Waiting for data"), RankTimeline::tr("Computing"),
                                  RankTimeline::tr("Waiting for others")};
        const double span = width() - kLabel - 3 * kFigure - Theme::kGap;
        int x = kLabel;
        for (std::size_t phase = 0; phase < names.size(); ++phase) {
            painter.fillRect(x, 12, 10, 10, Theme::seriesColour(kPhaseColours.at(phase)));
            painter.setPen(Theme::colours().muted);
            painter.drawText(x + 15, 21, names.at(phase));
            x += 32 + painter.fontMetrics().horizontalAdvance(names.at(phase));
        }
        int y = 0;
        for (const auto& rank : m_ranks) {
            y += kRow;
            painter.setPen(Theme::colours().text);
            painter.drawText(QRect(0, y, kLabel, kRow - 6), Qt::AlignVCenter,
                             RankTimeline::tr("%1, rank %2")
                                 .arg(painter.fontMetrics().elidedText(qs(rank.step), Qt::ElideRight, 70),
                                      QString::number(rank.rank)));
            double left = std::round(kLabel + rank.start * span);
            for (const auto& [end, shares] : rank.slices) {
                const double right = std::round(kLabel + end * span);
                double top = y;
                for (std::size_t phase = 0; phase < shares.size(); ++phase) {
                    const double height = shares.at(phase) * (kRow - 6);
                    painter.fillRect(QRectF(left, std::exchange(top, top + height), right - left, height),
                                     Theme::seriesColour(kPhaseColours.at(phase)));
                }
                left = right;
            }
            for (std::size_t phase = 0; phase < rank.whole.size(); ++phase) {
                painter.setPen(Theme::seriesColour(kPhaseColours.at(phase)));
                painter.drawText(
                    QRect(width() - (3 - static_cast<int>(phase)) * kFigure, y, kFigure, kRow - 6),
                    Qt::AlignVCenter | Qt::AlignRight, percent(rank.whole.at(phase)));
            }
        }
    }

    std::vector<RankTime> m_ranks;
};

RankTimeline::RankTimeline(RunWatch& run, QWidget* page) : m_run(run), m_page(page), m_strips(new Strips)
{
    setAccessibleName(tr("Workers"));
    m_verdict->setAccessibleName(tr("Verdict on the workers"));
    setWidgetResizable(true);
    setWidget(makeColumn({makeLabel(tr("WORKERS"), "section"), m_verdict, m_strips, nullptr},
                         Theme::kMargin - 4, 4));
    page->installEventFilter(this);
    connect(&run, &RunWatch::detailsChanged, this, &RankTimeline::refresh);
}

bool RankTimeline::eventFilter(QObject* page, QEvent* event)
{
    if (page == m_page && event->type() == QEvent::Show)
        refresh();
    return QScrollArea::eventFilter(page, event);
}

void RankTimeline::refresh()
{
    if (m_page->isVisible() && !m_run.id().empty())
        m_times.request();
}

void RankTimeline::fetch()
{
    m_run.engine().perform(
        this, [id = m_run.id()](EngineClient& client) { return fetchTimes(client, id); },
        [this, id = m_run.id()](const Result<Steps>& steps) {
            m_times.finished();
            if (id == m_run.id())
                present(steps ? *steps : Steps());
        });
}

void RankTimeline::present(const Steps& steps)
{
    QStringList verdicts;
    std::vector<RankTime> all;
    for (const auto& [step, ranks] : steps) {
        all.insert(all.end(), ranks.begin(), ranks.end());
        if (const auto slow = stragglerAmong(ranks)) {
            const RankTime& rank = ranks[*slow];
            verdicts << tr("%1: rank %2 is the straggler, and the others wait for it. It spends %3 of its "
                           "time computing and %4 waiting for data.")
                            .arg(qs(step), QString::number(rank.rank), percent(rank.whole[Computing]),
                                 percent(rank.whole[Loading]));
        } else if (ranks.size() > 1) {
            verdicts << tr("%1: no worker holds the others up.").arg(qs(step));
        }
        const api::Step* known = m_run.step(step);
        if (!known)
            continue;
        const auto sent = known->metrics.find("traffic/sent_bytes_per_step");
        const auto ring = known->metrics.find("traffic/ring_bytes_per_step");
        const auto size = [](double bytes) { return QLocale().formattedDataSize(qRound64(bytes)); };
        if (sent != known->metrics.end() && ring != known->metrics.end())
            verdicts << tr("A worker sends %1 a step; in a ring all-reduce it would send %2.")
                            .arg(size(sent->second), size(ring->second));
    }
    m_verdict->setText(verdicts.join('\n'));
    m_verdict->setVisible(!verdicts.empty());
    setVisible(!all.empty());
    m_strips->present(std::move(all));
}

} // namespace trainyard
