#include "boards/scatter_plot.h"

#include "kit/text.h"

#include <QPainter>

namespace trainyard {

QRectF ScatterPlot::area() const
{
    return QRectF(rect()).adjusted(64, kTitleHeight + 24, -34, -42);
}

QPointF ScatterPlot::pixelAt(double x, double y) const
{
    return {std::lerp(area().left(), area().right(), x), std::lerp(area().bottom(), area().top(), y)};
}

QPolygonF ScatterPlot::shapeOf(const Trial& trial) const
{
    return QPolygonF() << pixelAt(trial.positions.at(0), trial.positions.at(1));
}

void ScatterPlot::paintContent(QPainter& painter) const
{
    const auto& axes = study().tuning.space.dimensions;
    if (axes.size() != 2)
        return;
    const QRectF box = area();
    const QFontMetricsF font(painter.font());
    const auto write = [&](const QRectF& place, Qt::Alignment alignment, const QString& text) {
        painter.setPen(Theme::colours().muted);
        painter.drawText(place, static_cast<int>(alignment | Qt::AlignVCenter),
                         font.elidedText(text, Qt::ElideMiddle, place.width()));
    };
    const auto rule = [&](QPointF from, QPointF to) {
        painter.setPen(Theme::tint(Tone::Muted, 36));
        painter.drawLine(from, to);
    };
    for (const auto& [position, text] :
         ticksOf(axes[0], static_cast<std::size_t>(std::max(1.0, box.width() / 48)), 5)) {
        rule(pixelAt(position, 0), pixelAt(position, 1));
        write({pixelAt(position, 0) + QPointF(-30, 5), QSizeF(60, 16)}, Qt::AlignHCenter, text);
    }
    for (const auto& [position, text] :
         ticksOf(axes[1], static_cast<std::size_t>(std::max(1.0, box.height() / 16)), 5)) {
        rule(pixelAt(0, position), pixelAt(1, position));
        write({pixelAt(0, position) + QPointF(-60, -8), QSizeF(52, 16)}, Qt::AlignRight, text);
    }
    write({box.left(), box.bottom() + 21, box.width(), 16}, Qt::AlignHCenter, qs(axes[0].name));
    write({12, kTitleHeight - 2, box.width(), 16}, Qt::AlignLeft, qs(axes[1].name));
    for (const Trial* trial : picture().inPaintingOrder()) {
        const QPen pen = picture().penOf(*trial);
        painter.setPen(Theme::colours().panel);
        painter.setBrush(pen.color());
        painter.drawEllipse(shapeOf(*trial).front(), 3.5 + pen.widthF(), 3.5 + pen.widthF());
    }
}

} // namespace trainyard
