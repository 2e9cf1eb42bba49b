#include "runs/gantt_view.h"

#include "base/clock.h"
#include "client/run_requests.h"
#include "kit/text.h"

#include <QHeaderView>
#include <QPainter>

namespace trainyard {
namespace {

enum Column : std::uint8_t { StepColumn, StateColumn, TookColumn, BarColumn };
enum GanttRole : std::uint16_t { StepRole = Qt::UserRole, AttemptRole, StartRole, SecondsRole, ToneRole };

// A step that has made no attempt stands as attempt 0. A cached one has an end but no start.
struct AttemptSpan {
    int number = 0;
    State state = State::Pending;
    std::string reason;
    std::optional<double> started;
    std::optional<double> ended;
};

std::vector<AttemptSpan> spansOf(const api::Step& step, const api::StepActivity* activity)
{
    if (!activity || activity->attempts.empty())
        return {{0, step.state, step.reason, step.started, step.ended}};
    std::vector<AttemptSpan> spans;
    spans.reserve(activity->attempts.size());
    for (const auto& attempt : activity->attempts)
        spans.push_back({attempt.number, attempt.state, attempt.reason, attempt.started, attempt.ended});
    return spans;
}

} // namespace

class GanttView::Ruler : public QHeaderView {
public:
    explicit Ruler(GanttView& gantt) : QHeaderView(Qt::Horizontal, &gantt), m_gantt(gantt) {}

private:
    void paintSection(QPainter* painter, const QRect& area, int section) const override
    {
        painter->save();
        QHeaderView::paintSection(painter, area, section);
        painter->restore();
        painter->setFont(Theme::font(Theme::kSmallText));
        painter->setPen(Theme::colours().muted);
        for (const double tick : section == BarColumn ? m_gantt.ticks() : QList<double>())
            painter->drawText(QRectF(m_gantt.pixelAt(tick) - 45, area.top(), 90, area.height()),
                              Qt::AlignCenter, tick == 0 ? QStringLiteral("0") : qs(durationText(tick)));
    }

    GanttView& m_gantt;
};

GanttView::GanttView(RunWatch& run) : m_run(run)
{
    setHeader(new Ruler(*this));
    setHeaderLabels({tr("Step"), tr("State"), tr("Took"), {}});
    setAccessibleName(tr("Timeline"));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    header()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header()->setStretchLastSection(true);
    for (const auto& [column, width] :
         {std::pair(StepColumn, 160), std::pair(StateColumn, 116), std::pair(TookColumn, 76)})
        setColumnWidth(column, width);
    for (const auto signal : {&RunWatch::detailsChanged, &RunWatch::ticked})
        connect(&run, signal, this, &GanttView::present);
    connect(this, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        emit attemptOpened(item->data(0, StepRole).toString().toStdString(),
                           item->data(0, AttemptRole).toInt());
    });
}

void GanttView::present()
{
    if (!isVisible() || !m_run.run())
        return;
    const api::Run& run = *m_run.run();
    m_seconds = std::max(0.01, run.ended.value_or(now()) - run.started);
    int row = 0;
    for (const auto& name : stepsInOrder(run)) {
        const auto spans = spansOf(run.steps.at(name), m_run.activityOf(name));
        for (const auto& span : spans) {
            auto* item = row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
            ++row;
            const StateLook look = Theme::look(span.state);
            const double seconds = span.started ? span.ended.value_or(now()) - *span.started : 0;
            item->setText(StepColumn, spans.size() > 1
                                          ? tr("%1, attempt %2").arg(qs(name), QString::number(span.number))
                                          : qs(name));
            item->setIcon(StateColumn, Theme::icon(look.icon, look.tone));
            item->setText(StateColumn, look.word);
            item->setText(TookColumn, span.started ? qs(durationText(seconds)) : QString());
            item->setToolTip(BarColumn, plainTip(reasonText(span.reason)));
            const auto start = span.started ? span.started : span.ended;
            item->setData(0, StartRole, start ? QVariant(*start - run.started) : QVariant());
            item->setData(0, SecondsRole, seconds);
            item->setData(0, ToneRole, static_cast<int>(look.tone));
            item->setData(0, StepRole, qs(name));
            item->setData(0, AttemptRole, span.number);
        }
    }
    while (topLevelItemCount() > row)
        delete takeTopLevelItem(row);
    header()->viewport()->update();
    viewport()->update();
}

double GanttView::pixelAt(double seconds) const
{
    return columnViewportPosition(BarColumn) + 12 + seconds / m_seconds * (columnWidth(BarColumn) - 48);
}

QList<double> GanttView::ticks() const
{
    const double least = m_seconds / std::max(1, columnWidth(BarColumn) / 80);
    double step = std::ceil(least / 86'400) * 86'400;
    for (const double round :
         {43'200., 21'600., 7200., 3600., 1800., 600., 300., 120., 60., 30., 10., 5., 2., 1., .5, .2, .1})
        step = round >= least ? round : step;
    QList<double> ticks;
    for (int i = 0; i * step <= m_seconds; ++i)
        ticks << i * step;
    return ticks;
}

void GanttView::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    QTreeWidget::drawRow(painter, option, index);
    const QRectF row = option.rect;
    for (const double tick : ticks())
        painter->fillRect(QRectF(std::round(pixelAt(tick)), row.top(), 1, row.height()),
                          Theme::tint(Tone::Muted, 36));
    const QModelIndex first = index.siblingAtColumn(0);
    if (first.data(StartRole).isNull())
        return;
    const double start = first.data(StartRole).toDouble();
    const double width = std::max(3.0, pixelAt(start + first.data(SecondsRole).toDouble()) - pixelAt(start));
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(Qt::NoPen);
    painter->setBrush(Theme::colour(static_cast<Tone>(first.data(ToneRole).toInt())));
    painter->drawRoundedRect(QRectF(pixelAt(start), row.center().y() - 6, width, 12), 3, 3);
    painter->restore();
}

} // namespace trainyard
