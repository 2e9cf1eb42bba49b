#include "runs/trace_view.h"

#include "kit/text.h"
#include "kit/theme.h"

#include <QPainter>
#include <QToolTip>
#include <QWheelEvent>

namespace trainyard {
namespace {

constexpr int kRulerHeight = 20;
constexpr int kBarHeight = 17;

int heightOf(const api::TraceLane& lane)
{
    return (lane.depth + 1) * kBarHeight + 6;
}

} // namespace

QColor colourOf(api::SpanKind kind)
{
    return kind == api::SpanKind::Other ? Theme::colours().muted
                                        : Theme::seriesColour(kind == api::SpanKind::Compute ? 2 : 3);
}

QString spanText(double seconds)
{
    const int digits = 4;
    return qs(seconds >= 1      ? roundedText(seconds, digits) + " s"
              : seconds >= 1e-3 ? roundedText(seconds * 1e3, digits) + " ms"
                                : roundedText(seconds * 1e6, digits) + " µs");
}

TraceView::TraceView(EngineLink& engine) : m_call(engine)
{
    setAccessibleName(tr("Timeline of the trace"));
    setFocusPolicy(Qt::StrongFocus);
}

void TraceView::present(const std::string& run, const api::TraceSummary& trace)
{
    m_asked = {run, trace.file.step, trace.file.path};
    m_timeline = {};
    m_whole = std::max(trace.seconds, 1e-6);
    showRange(0, m_whole);
}

void TraceView::showRange(double from, double seconds)
{
    m_seconds = std::clamp(seconds, 1e-6, m_whole);
    m_from = std::clamp(from, 0.0, m_whole - m_seconds);
    update();
    if (m_asked.run.empty())
        return;
    m_asked.from = qRound64(m_from * 1e9);
    m_asked.to = qRound64((m_from + m_seconds) * 1e9);
    m_asked.columns = std::clamp(width(), 1, 10'000);
    m_call.call(api::readTrace, m_asked, [this](const Result<api::TraceTimeline>& timeline) {
        m_timeline = timeline ? *timeline : api::TraceTimeline();
        int height = kRulerHeight;
        for (const auto& lane : m_timeline.lanes)
            height += heightOf(lane);
        setMinimumHeight(height);
        update();
    });
}

void TraceView::zoom(double factor, double x)
{
    const double seconds = std::clamp(m_seconds * factor, 1e-6, m_whole);
    showRange(m_from + (m_seconds - seconds) * x / width(), seconds);
}

void TraceView::forEachBar(const std::function<bool(const QRectF&, const api::TraceSpan&)>& visit) const
{
    int top = kRulerHeight;
    for (const auto& lane : m_timeline.lanes) {
        for (const auto& span : lane.spans) {
            const double left = std::max(0.0, (span.start - m_from) * pixelsPerSecond());
            const double right =
                std::min<double>(width(), (span.start + span.seconds - m_from) * pixelsPerSecond());
            if (right >= left && visit(QRectF(left, top + (span.depth + 1) * kBarHeight,
                                              std::max(1.0, right - left - 0.5), kBarHeight - 1),
                                       span))
                return;
        }
        top += heightOf(lane);
    }
}

void TraceView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setFont(Theme::font(Theme::kSmallText));
    const double least = 110 / pixelsPerSecond();
    const double power = std::pow(10, std::floor(std::log10(least)));
    const double tick = power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    for (auto number = qRound64(std::ceil(m_from / tick));
         static_cast<double>(number) * tick <= m_from + m_seconds; ++number) {
        const double time = static_cast<double>(number) * tick;
        const double x = (time - m_from) * pixelsPerSecond();
        painter.fillRect(QRectF(x, 0, 1, height()), Theme::colours().border);
        painter.setPen(Theme::colours().muted);
        painter.drawText(QPointF(x + 4, 14), qs(roundedText(time * 1e3, 9) + " ms"));
    }
    int top = kRulerHeight;
    painter.setPen(hasFocus() ? Theme::colours().accent : Theme::colours().text);
    for (const auto& lane : m_timeline.lanes) {
        painter.drawText(4, top + 12, qs(lane.name));
        top += heightOf(lane);
    }
    painter.setPen(Theme::colours().text);
    forEachBar([&](const QRectF& bar, const api::TraceSpan& span) {
        QColor colour = colourOf(span.kind);
        colour.setAlpha(130);
        painter.fillRect(bar, colour);
        if (bar.width() > 30 && span.count == 1)
            painter.drawText(
                bar.adjusted(3, 0, 0, 0), Qt::AlignVCenter,
                painter.fontMetrics().elidedText(qs(span.name), Qt::ElideRight, qRound(bar.width()) - 4));
        return false;
    });
}

bool TraceView::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString text;
    forEachBar([&](const QRectF& bar, const api::TraceSpan& span) {
        if (bar.adjusted(-1, 0, 1, 0).contains(help->pos()))
            text = (span.count == 1 ? qs(span.name) : tr("%1 short events").arg(span.count)) + '\n' +
                   spanText(span.seconds);
        return !text.isEmpty();
    });
    QToolTip::showText(help->globalPos(), plainTip(text), this);
    return true;
}

void TraceView::resizeEvent(QResizeEvent* event)
{
    if (event->size().width() != event->oldSize().width())
        showRange(m_from, m_seconds);
}

void TraceView::wheelEvent(QWheelEvent* event)
{
    zoom(std::pow(0.998, event->angleDelta().y()), event->position().x());
}

void TraceView::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        zoom(key == Qt::Key_Minus ? 2 : 0.5, width() / 2.0);
    else if (key == Qt::Key_Left || key == Qt::Key_Right)
        showRange(m_from + (key == Qt::Key_Left ? -0.2 : 0.2) * m_seconds, m_seconds);
    else if (key == Qt::Key_Home)
        showRange(0, m_whole);
    else
        QWidget::keyPressEvent(event);
}

void TraceView::mousePressEvent(QMouseEvent* event)
{
    m_draggedX = event->position().x();
}

void TraceView::mouseMoveEvent(QMouseEvent* event)
{
    const double x = event->position().x();
    showRange(m_from + (std::exchange(m_draggedX, x) - x) / pixelsPerSecond(), m_seconds);
}

void TraceView::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    showRange(0, m_whole);
}

} // namespace trainyard
