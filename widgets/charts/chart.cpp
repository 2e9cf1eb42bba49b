#include "charts/chart.h"

#include "base/error.h"
#include "charts/chart_painting.h"
#include "kit/controls.h"

namespace trainyard {
namespace {

constexpr double kLeastDragPixels = 5;
// QCustomPlot refuses wider ranges.
constexpr double kLargestValue = 1e240;

class PaintedLayer : public QCPLayerable {
public:
    PaintedLayer(QCustomPlot* plot, const QString& layer, std::function<void(QCPPainter&)> paint)
        : QCPLayerable(plot, layer), m_paint(std::move(paint))
    {
    }

private:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(true); }
    void draw(QCPPainter* painter) override { m_paint(*painter); }

    std::function<void(QCPPainter&)> m_paint;
};

// Whole steps only, in full up to 9,999 and then with k or M while that tells the ticks apart.
class StepTicker : public QCPAxisTicker {
    double getTickStep(const QCPRange& range) override
    {
        const double step = QCPAxisTicker::getTickStep(range);
        m_step = step < 5 ? std::max(1.0, std::floor(step)) : step;
        return m_step;
    }

    QString getTickLabel(double tick, const QLocale& locale, QChar, int) override
    {
        if (tick != 0 && m_step >= 1000 && std::abs(tick) / m_step < 200)
            return m_step >= 1e5 && std::abs(tick) >= 1e6 ? locale.toString(tick / 1e6) + "M"
                                                          : locale.toString(tick / 1e3) + "k";
        return locale.toString(qRound64(tick));
    }

    double m_step = 1;
};

class ElapsedTicker : public QCPAxisTickerTime {
    double getTickStep(const QCPRange& range) override
    {
        const double step = range.size() < 5 ? cleanMantissa(range.size() / tickCount())
                                             : QCPAxisTickerTime::getTickStep(range);
        setTimeFormat(QString(range.upper < 3600 ? "%m:%s" : "%h:%m:%s") +
                      (step != std::floor(step) ? ".%z" : ""));
        return step;
    }
};

class DateTicker : public QCPAxisTickerDateTime {
    double getTickStep(const QCPRange& range) override
    {
        setDateTimeFormat(range.size() < 2 * 86'400 ? "HH:mm" : "d MMM");
        // The labels have no seconds.
        return std::max(60.0, 60 * std::floor(QCPAxisTickerDateTime::getTickStep(range) / 60));
    }
};

QSharedPointer<QCPAxisTicker> tickerFor(XAxis axis)
{
    if (axis == XAxis::Steps)
        return QSharedPointer<StepTicker>::create();
    return axis == XAxis::Elapsed ? QSharedPointer<QCPAxisTicker>(new ElapsedTicker)
                                  : QSharedPointer<DateTicker>::create();
}

// Of the columns within `range`, or of all if none is.
QCPRange rangeOfValues(const ChartContent& content, const QCPRange& range, bool positiveOnly)
{
    std::array<std::pair<double, double>, 2> found{{{INFINITY, -HUGE_VAL}, {INFINITY, -HUGE_VAL}}};
    for (const auto& trace : content.traces) {
        for (const auto* columns : {&trace.columns, &trace.abandoned}) {
            for (const auto& column : *columns) {
                auto& [least, greatest] = found.at(range.contains(column.x) ? 0 : 1);
                for (const double value : {column.least, column.mean, column.greatest}) {
                    if (value > 0 || (!positiveOnly && !std::isnan(value)))
                        std::tie(least, greatest) =
                            std::pair(std::min(least, value), std::max(greatest, value));
                }
            }
        }
    }
    const auto [least, greatest] = found.at(found[0].first <= found[0].second ? 0 : 1);
    return least > greatest ? QCPRange(1, 1)
                            : QCPRange(std::clamp(least, -kLargestValue, kLargestValue),
                                       std::clamp(greatest, -kLargestValue, kLargestValue));
}

} // namespace

Chart::Chart() : m_plot(new Plot({}, {}))
{
    fillWith(this, m_plot);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    m_plot->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_plot->axisRect()->setAutoMargins(QCP::msLeft | QCP::msBottom);

    // The same in every chart, unless its numbers need more, so that the cursor lines up.
    m_plot->axisRect()->setMinimumMargins({52, 0, 0, 26});
    m_plot->xAxis->setTicker(tickerFor(m_look.axis));

    new PaintedLayer(m_plot, "main", [this](QCPPainter& painter) {
        if (m_look.isHeatMap)
            paintHeatMap(painter, *this);
        else
            paintTraces(painter, *this);
    });
    new PaintedLayer(m_plot, "overlay", [this](QCPPainter& painter) {
        const QRect area = m_plot->axisRect()->rect();
        painter.setClipping(false);
        painter.setPen(hasFocus() ? Theme::colours().accent : Theme::colours().border);
        painter.drawRoundedRect(QRectF(m_plot->viewport()).adjusted(0, 0, -1, -1), 6, 6);
        paintHeading(painter, *this, m_cursor);
        painter.setPen(Theme::colours().muted);
        painter.drawText(area, Qt::AlignCenter | Qt::TextWordWrap, m_notice);
        if (m_drag && !m_drag->pans)
            painter.fillRect(
                QRectF(m_drag->startPixel, area.top(), m_drag->pixel - m_drag->startPixel, area.height()),
                Theme::tint(Tone::Accent, 50));
        else if (m_cursor)
            paintCursor(painter, *this, *m_cursor, m_pointer);
    });
    m_click.setSingleShot(true);
    m_click.callOnTimeout([this] { choosePointNear(m_clicked); });
}

void Chart::setLook(ChartLook look)
{
    if (look.axis != m_look.axis)
        m_plot->xAxis->setTicker(tickerFor(look.axis));
    m_look = std::move(look);
    setAccessibleName(m_look.title);
    m_plot->xAxis->ticker()->setTickCount(4);
    fitValues();
}

void Chart::present(std::shared_ptr<const ChartContent> content, const QString& notice)
{
    m_content = std::move(content);
    m_odd = m_look.isHeatMap ? std::vector<std::size_t>() : oddTraces(m_content->traces);
    m_notice = notice;
    setAccessibleDescription(m_content->remark);
    const double margin = m_content->to > m_content->from ? 0 : 1;
    fitHeading();
    previewRange(m_content->from -
                     (m_look.axis == XAxis::Elapsed ? std::min(margin, m_content->from) : margin),
                 m_content->to + margin);
}

void Chart::previewRange(double from, double to)
{
    m_plot->xAxis->setRange(from, to);
    fitValues();
}

void Chart::fitHeading()
{
    QMargins margins = m_plot->axisRect()->margins();
    // A legend may take more room if it then names every trace, as it does for a machine's eight GPUs.
    const int rows = legendRows(*this);
    margins.setTop(headingHeight(*this, rows <= height() / 55 ? rows : std::max(1, height() / 100)));
    margins.setRight(22);
    m_plot->axisRect()->setMargins(margins);
}

// As many of the rows' names as fit, from the top.
void Chart::fitRows()
{
    const auto rows = static_cast<int>(m_content->traces.size());
    const QFontMetrics font(Theme::font(Theme::kSmallText));
    const auto names = QSharedPointer<QCPAxisTickerText>::create();
    for (int row = 0; row < rows; row += 1 + rows * font.height() / std::max(1, height() - 76))
        names->addTick(row + 0.5, font.elidedText(m_content->traces[static_cast<std::size_t>(row)].label,
                                                  Qt::ElideMiddle, width() / 4));
    QCPAxis& axis = *m_plot->yAxis;
    axis.setScaleType(QCPAxis::stLinear);
    axis.setTicker(names);
    axis.setRange(0, std::max(1, rows));
    axis.setTicks(rows > 0);
    m_plot->xAxis->setTicks(rows > 0);
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void Chart::fitValues()
{
    QCPAxis& axis = *m_plot->yAxis;
    axis.setRangeReversed(m_look.isHeatMap);
    if (m_look.isHeatMap) {
        fitRows();
        return;
    }
    const bool logarithmic = m_look.logarithmic;
    QCPRange range = rangeOfValues(*m_content, m_plot->xAxis->range(), logarithmic) / m_look.unit;
    if (m_look.ceiling)
        range.expand(QCPRange(0, *m_look.ceiling / m_look.unit));
    axis.setScaleType(logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    axis.setTicker(logarithmic && range.upper > 30 * range.lower ? QSharedPointer<QCPAxisTickerLog>::create()
                                                                 : QSharedPointer<QCPAxisTicker>::create());
    axis.ticker()->setTickCount(4);
    if (logarithmic) {
        const double margin = std::max(1.02, std::pow(range.upper / range.lower, 0.05));
        axis.setRange(range.lower / margin, range.upper * margin);
    } else {
        const double margin = range.size() > 0   ? range.size() * 0.06
                              : range.lower == 0 ? 1
                                                 : std::abs(range.lower) * 0.1;
        axis.setRange(m_look.ceiling ? 0 : range.lower - margin, range.upper + margin);
    }
    // Enough digits to tell the ticks apart.
    const double magnitude = std::max(std::abs(axis.range().lower), std::abs(axis.range().upper));
    axis.setNumberPrecision(
        std::clamp(2 + static_cast<int>(std::ceil(std::log10(magnitude / axis.range().size()))), 4, 15));
    axis.setTicks(
        std::ranges::any_of(m_content->traces, [](const Trace& trace) { return !trace.columns.empty(); }));
    m_plot->xAxis->setTicks(axis.ticks());
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void Chart::setCursorAt(std::optional<double> x)
{
    m_cursor = x;
    redrawOverlay();
}

void Chart::redrawOverlay()
{
    if (isVisible())
        m_plot->layer("overlay")->replot();
}

int Chart::columnCount() const
{
    return std::clamp(static_cast<int>((width() - 74) * devicePixelRatioF()), 50, 8000);
}

QPointF Chart::pixelAt(double x, double value) const
{
    constexpr double kFar = 1e9;
    const double y =
        m_plot->yAxis->coordToPixel(std::clamp(value / m_look.unit, -kLargestValue, kLargestValue));
    return {std::clamp(m_plot->xAxis->coordToPixel(x), -kFar, kFar),
            std::clamp<double>(y, -height(), 2 * height())};
}

void Chart::exportPicture(const QString& file)
{
    const int heading = headingHeight(*this, INT_MAX);
    const int whole = height() + heading;
    m_plot->axisRect()->setMargins({0, heading, 22, 0});
    m_plot->xAxis->setLabel(m_look.axis == XAxis::Steps ? tr("Step") : tr("Time since the start"));
    const bool pdf = file.endsWith(".pdf", Qt::CaseInsensitive);
    if (!(pdf ? m_plot->savePdf(file, width(), whole, QCP::epNoCosmetic, {}, m_look.title)
              : m_plot->savePng(file, width(), whole, 2)))
        throw badInput(tr("Cannot write %1.").arg(file).toStdString());
}

void Chart::zoomAround(double x, double factor)
{
    const QCPRange range = m_plot->xAxis->range();
    emit rangeWanted(x - (x - range.lower) * factor, x + (range.upper - x) * factor);
}

// A spike is a pixel wide, so the nearest piece of any curve is meant, not the column under the pointer.
void Chart::choosePointNear(QPointF pixel)
{
    std::tuple<double, const Trace*, const TraceColumn*> nearest{INFINITY, nullptr, nullptr};
    for (const auto& trace : m_content->traces) {
        for (const auto& column : trace.columns) {
            const QPointF top = pixelAt(column.x, column.greatest);
            const double rise =
                std::isnan(column.mean)
                    ? 0
                    : std::max({0.0, top.y() - pixel.y(), pixel.y() - pixelAt(column.x, column.least).y()});
            const double distance = std::abs(top.x() - pixel.x()) + std::min(rise, 100.0) / 10;
            if (column.count > 0 && distance < std::get<0>(nearest))
                nearest = {distance, &trace, &column};
        }
    }
    if (const auto [distance, trace, column] = nearest; trace)
        emit pointChosen(api::CurveAddress(trace->address), TraceColumn(*column));
}

void Chart::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton || event->button() == Qt::MiddleButton)
        m_drag = {event->position().x(), event->position().x(),
                  event->button() == Qt::MiddleButton || event->modifiers().testFlag(Qt::ShiftModifier)};
}

void Chart::mouseMoveEvent(QMouseEvent* event)
{
    const QCPAxis& axis = *m_plot->xAxis;
    const double pixel = event->position().x();
    m_pointer = event->position();
    if (m_drag) {
        const double shift =
            axis.pixelToCoord(std::exchange(m_drag->pixel, pixel)) - axis.pixelToCoord(pixel);
        if (m_drag->pans)
            emit rangeWanted(axis.range().lower + shift, axis.range().upper + shift);
    }
    emit cursorWanted(std::clamp(axis.pixelToCoord(pixel), axis.range().lower, axis.range().upper));
}

void Chart::mouseReleaseEvent(QMouseEvent* event)
{
    const auto drag = std::exchange(m_drag, std::nullopt);
    redrawOverlay();
    if (!drag || drag->pans)
        return;
    const auto [left, right] = std::minmax({drag->startPixel, event->position().x()});
    if (right - left >= kLeastDragPixels) {
        emit rangeWanted(m_plot->xAxis->pixelToCoord(left), m_plot->xAxis->pixelToCoord(right));
    } else if (m_plot->axisRect()->rect().contains(event->pos())) {
        m_clicked = event->position();
        m_click.start(std::min(250, QApplication::doubleClickInterval()));
    }
}

void Chart::mouseDoubleClickEvent(QMouseEvent*)
{
    m_click.stop();
    m_drag.reset();
    emit wholeRangeWanted();
}

// Without Ctrl the wheel scrolls the page.
void Chart::wheelEvent(QWheelEvent* event)
{
    event->setAccepted(event->modifiers().testFlag(Qt::ControlModifier));
    if (event->isAccepted())
        zoomAround(m_plot->xAxis->pixelToCoord(event->position().x()),
                   std::pow(0.997, event->angleDelta().y()));
}

void Chart::keyPressEvent(QKeyEvent* event)
{
    const QCPRange range = m_plot->xAxis->range();
    const double x = m_cursor.value_or(range.center());
    const int key = event->key();
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
        const double stride = range.size() / 50 * (key == Qt::Key_Left ? -1 : 1);
        m_pointer = pixelAt(x, m_plot->yAxis->range().center() * m_look.unit);
        if (event->modifiers().testFlag(Qt::ShiftModifier))
            emit rangeWanted(range.lower + 5 * stride, range.upper + 5 * stride);
        else
            emit cursorWanted(std::clamp(x + stride, range.lower, range.upper));
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoomAround(x, key == Qt::Key_Minus ? 2 : 0.5);
    } else if (key == Qt::Key_0 || key == Qt::Key_Escape) {
        emit wholeRangeWanted();
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        choosePointNear({pixelAt(x, 1).x(), 0});
    } else {
        QWidget::keyPressEvent(event);
    }
}

void Chart::leaveEvent(QEvent*)
{
    m_pointer.reset();
    emit cursorWanted({});
}

} // namespace trainyard
