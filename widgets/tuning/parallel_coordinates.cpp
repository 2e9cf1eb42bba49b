#include "tuning/parallel_coordinates.h"

#include "kit/text.h"

#include <QKeyEvent>
#include <QPainter>

namespace trainyard {
namespace {

constexpr double kSide = 70;
constexpr double kTop = 58;
constexpr double kBottom = 14;
constexpr double kAxisGrip = 6;

// The last is the result's, if the trial has one.
std::vector<double> positionsOf(const Trial& trial, const Study& study)
{
    std::vector<double> positions = trial.positions;
    const auto [least, greatest] = study.results;
    if (!std::isnan(trial.value))
        positions.push_back(std::clamp((trial.value - least) / (greatest - least), 0.0, 1.0));
    return positions;
}

Ticks resultTicks(Span span)
{
    Ticks ticks;
    for (const double position : {0.0, 0.5, 1.0})
        ticks.emplace_back(position, metricText(std::lerp(span.first, span.second, position)));
    return ticks;
}

} // namespace

ParallelCoordinates::ParallelCoordinates() : TrialView(tr("Parallel coordinates")) {}

double ParallelCoordinates::spacing() const
{
    return (width() - 2 * kSide) / static_cast<double>(std::max<std::size_t>(1, axisCount() - 1));
}

QPointF ParallelCoordinates::pixelAt(std::size_t axis, double position) const
{
    return {kSide + static_cast<double>(axis) * spacing(), std::lerp(height() - kBottom, kTop, position)};
}

double ParallelCoordinates::positionAt(double y) const
{
    return std::clamp((height() - kBottom - y) / (height() - kBottom - kTop), 0.0, 1.0);
}

QPolygonF ParallelCoordinates::shapeOf(const Trial& trial) const
{
    QPolygonF line;
    for (const double position : positionsOf(trial, study()))
        line << pixelAt(static_cast<std::size_t>(line.size()), position);
    return line;
}

std::set<int> ParallelCoordinates::filteredOut(const Study& shown) const
{
    std::set<int> numbers;
    for (const auto& trial : shown.trials) {
        const std::vector<double> positions = positionsOf(trial, shown);
        for (const auto& [axis, kept] : m_filters) {
            if (axis >= positions.size() || positions[axis] < kept.first || positions[axis] > kept.second)
                numbers.insert(trial.number);
        }
    }
    return numbers;
}

void ParallelCoordinates::clearFilters()
{
    m_filters.clear();
    emit filtersChanged();
}

void ParallelCoordinates::paintContent(QPainter& painter) const
{
    if (study().tuning.space.dimensions.empty())
        return;
    if (hasResult())
        paintKey(painter);
    for (const Trial* trial : picture().inPaintingOrder()) {
        painter.setPen(picture().penOf(*trial));
        painter.drawPolyline(shapeOf(*trial));
    }
    for (std::size_t axis = 0; axis < axisCount(); ++axis)
        paintAxis(painter, axis);
}

void ParallelCoordinates::paintKey(QPainter& painter) const
{
    const std::initializer_list<std::pair<QString, QColor>> entries = {
        {tr("stopped"), Theme::tint(Tone::Muted, 150)},
        {tr("finished"), Theme::colour(Tone::Accent)},
        {tr("selected"), Theme::seriesColour(1)},
        {tr("best"), Theme::colour(Tone::Good)}};
    constexpr int kRoomForTitle = 190;
    int right = width() - 12;
    for (const auto& [word, colour] : entries) {
        const int left = right - painter.fontMetrics().horizontalAdvance(word);
        if (left < kRoomForTitle)
            break;
        painter.setPen(Theme::colours().muted);
        painter.drawText(QRect(left, 2, right - left + 2, kTitleHeight - 2), Qt::AlignVCenter, word);
        painter.fillRect(QRect(left - 16, kTitleHeight / 2, 12, 2), colour);
        right = left - 28;
    }
}

void ParallelCoordinates::paintAxis(QPainter& painter, std::size_t axis) const
{
    const auto& colours = Theme::colours();
    const auto& dimensions = study().tuning.space.dimensions;
    const bool isResult = axis == dimensions.size();
    const QFontMetricsF font(painter.font());
    const QPointF top = pixelAt(axis, 1);
    const double room = std::min(spacing() - 6, 2 * kSide - 12);

    painter.setPen(colours.muted);
    painter.drawLine(top, pixelAt(axis, 0));
    if (const auto filter = m_filters.find(axis); filter != m_filters.end()) {
        painter.fillRect(QRectF(pixelAt(axis, filter->second.second) - QPointF(kAxisGrip, 0),
                                pixelAt(axis, filter->second.first) + QPointF(kAxisGrip, 0)),
                         Theme::tint(Tone::Accent, 110));
    }
    painter.setPen(colours.text);
    painter.drawText(
        QRectF(top.x() - room / 2, kTitleHeight, room, 18), Qt::AlignCenter,
        font.elidedText(qs(isResult ? study().tuning.metric : dimensions[axis].name), Qt::ElideMiddle, room));

    const auto fitting = static_cast<std::size_t>(std::max(1.0, (height() - kBottom - kTop) / font.height()));
    for (const auto& [position, text] :
         isResult ? resultTicks(study().results) : ticksOf(dimensions[axis], fitting)) {
        const QString shown =
            font.elidedText(text, Qt::ElideRight, std::min(room - 8, axis == 0 ? kSide - 12 : room));
        const QPointF tick = pixelAt(axis, position);
        const double length = font.horizontalAdvance(shown) + 4;
        const QRectF box(tick.x() + (isResult ? 5 : -5 - length), tick.y() - font.height() / 2, length,
                         font.height());
        QColor backing = colours.panel;
        backing.setAlpha(215);
        painter.fillRect(box, backing);
        painter.setPen(colours.muted);
        painter.drawLine(tick, tick + QPointF(isResult ? 3 : -3, 0));
        painter.drawText(box, Qt::AlignCenter, shown);
    }
}

void ParallelCoordinates::mousePressEvent(QMouseEvent* event)
{
    for (std::size_t axis = 0; axis < axisCount(); ++axis) {
        if (std::abs(pixelAt(axis, 0).x() - event->position().x()) > kAxisGrip)
            continue;
        m_drag.emplace(axis, positionAt(event->position().y()));
        m_filters.erase(axis);
        emit filtersChanged();
        return;
    }
    TrialView::mousePressEvent(event);
}

void ParallelCoordinates::mouseMoveEvent(QMouseEvent* event)
{
    constexpr double kShortest = 0.02;
    const double position = positionAt(event->position().y());
    if (!m_drag || std::abs(position - m_drag->second) < kShortest)
        return;
    m_filters[m_drag->first] = std::minmax(position, m_drag->second);
    emit filtersChanged();
}

void ParallelCoordinates::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        clearFilters();
    else
        TrialView::keyPressEvent(event);
}

} // namespace trainyard
