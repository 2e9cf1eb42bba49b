#include "preview/histogram_painting.h"

#include "kit/text.h"
#include "kit/theme.h"

#include <QCoreApplication>

#include <algorithm>

namespace trainyard {
namespace {

struct HistogramText {
    Q_DECLARE_TR_FUNCTIONS(trainyard::HistogramText)
};

} // namespace

void paintHistogram(QPainter& painter, const QRectF& area, const api::PreviewHistogram& column)
{
    // The mean of fewer rows is mostly chance, and would set the scale.
    constexpr std::int64_t kLeastRowsForMean = 10;
    const double pitch = area.width() / std::max<double>(static_cast<double>(column.counts.size()), 4);
    QPolygonF means;
    for (std::size_t bin = 0; bin < column.counts.size(); ++bin) {
        const double share =
            static_cast<double>(column.counts[bin]) / static_cast<double>(std::ranges::max(column.counts));
        const double height = column.counts[bin] > 0 ? std::max(1.0, area.height() * share) : 0;
        const double left = area.left() + pitch * static_cast<double>(bin);
        painter.fillRect(QRectF(left, area.bottom() - height, pitch - 1, height), Theme::seriesColour(0));
        if (const auto mean = column.relation ? column.relation->means.at(bin) : std::nullopt;
            mean && column.counts[bin] >= kLeastRowsForMean)
            means << QPointF(left + pitch / 2, *mean);
    }
    const QRectF bounds = means.boundingRect();
    if (bounds.height() <= 0)
        return;
    // Shares start at 0, so that a weak relation looks flat.
    const double low = column.relation && !column.relation->label.empty() ? 0 : bounds.top();
    for (QPointF& mean : means)
        mean.setY(area.bottom() - 2 - (area.height() - 4) * (mean.y() - low) / (bounds.bottom() - low));
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(Theme::seriesColour(1), 1.5));
    if (!column.labels)
        painter.drawPolyline(means);
    painter.setPen(QPen(Theme::seriesColour(1), column.labels ? 6 : 3.5, Qt::SolidLine, Qt::RoundCap));
    painter.drawPoints(means);
    painter.restore();
}

QString histogramText(const api::PreviewHistogram& column)
{
    QStringList lines;
    if (column.min && column.max)
        lines << HistogramText::tr("from %1 to %2").arg(qs(*column.min), qs(*column.max));
    for (std::size_t bin = 0; column.labels && bin < column.labels->size(); ++bin) {
        lines << QStringLiteral("%1: %2").arg(qs(column.labels->at(bin)),
                                              QString::number(column.counts.at(bin)));
        if (const auto mean = column.relation ? column.relation->means.at(bin) : std::nullopt)
            lines.last() += HistogramText::tr(", target %1").arg(metricText(*mean));
    }
    return lines.join('\n');
}

} // namespace trainyard
