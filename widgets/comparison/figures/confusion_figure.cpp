#include "comparison/figures/confusion_figure.h"

#include <qcustomplot.h>

#include <numeric>

namespace trainyard {
namespace {

constexpr std::size_t kMostConfusedClasses = 12;
constexpr int kAxisTitle = 16;
constexpr int kTopLabels = 18;

} // namespace

ConfusionFigure::ConfusionFigure(Content content)
    : m_content(std::move(content)), m_shown(m_content.counts.size())
{
    std::iota(m_shown.begin(), m_shown.end(), 0);
    std::vector<qint64> mistakes(m_shown.size());
    for (const std::size_t actual : m_shown) {
        for (const std::size_t predicted : m_shown) {
            const qint64 count = std::abs(m_content.counts[actual][predicted]);
            m_largest = std::max(m_largest, count);
            mistakes[actual] += actual == predicted ? 0 : count;
            mistakes[predicted] += actual == predicted ? 0 : count;
        }
    }
    std::ranges::stable_sort(m_shown, std::greater(), [&](std::size_t index) { return mistakes[index]; });
    m_shown.resize(std::min(m_shown.size(), kMostConfusedClasses));
    std::ranges::sort(m_shown);
    for (const std::size_t index : m_shown)
        m_labelWidth = std::max(m_labelWidth, textWidth(m_content.classes[qsizetype(index)], kSmallInk));
    m_labelWidth = std::min(m_labelWidth, 64.0) + 6;
}

// `cell` counts the shown classes.
QRectF ConfusionFigure::cellArea(int width, Cell cell) const
{
    const double left = kAxisTitle + m_labelWidth;
    const double across = (width - left) / static_cast<double>(std::max<std::size_t>(m_shown.size(), 1));
    const double down = std::clamp(across, 20.0, m_shown.size() > 3 ? 30.0 : 46.0);
    return QRectF(left + across * static_cast<double>(cell.second),
                  kAxisTitle + kTopLabels + down * static_cast<double>(cell.first), across, down)
        .adjusted(1, 1, -1, -1);
}

int ConfusionFigure::heightFor(int width) const
{
    return static_cast<int>(cellArea(width, {m_shown.size(), 0}).top());
}

QString ConfusionFigure::countText(Cell cell) const
{
    const qint64 count = m_content.counts[cell.first][cell.second];
    const QString sign = count < 0 ? QStringLiteral("−") : count > 0 && m_content.series < 0 ? "+" : "";
    return sign + QString::number(std::abs(count));
}

QColor ConfusionFigure::colourOf(Cell cell) const
{
    const auto& row = m_content.counts[cell.first];
    const qint64 count = row[cell.second];
    if (count == 0)
        return Theme::tint(Tone::Muted, 16);
    const auto strength = [&](qint64 whole) {
        return 24 + static_cast<int>(
                        126 * std::sqrt(std::abs(static_cast<double>(count) / static_cast<double>(whole))));
    };
    if (m_content.series >= 0)
        return withAlpha(Theme::seriesColour(m_content.series),
                         strength(std::reduce(row.begin(), row.end())));
    // More on the diagonal is good, and so is less anywhere else.
    return Theme::tint((count > 0) == (cell.first == cell.second) ? Tone::Good : Tone::Bad,
                       strength(m_largest));
}

void ConfusionFigure::paint(QCPPainter& painter, QSize size) const
{
    const QRectF grid(cellArea(size.width(), {0, 0}).topLeft(),
                      QPointF(size.width(), heightFor(size.width())));
    const QString across = m_shown.size() < m_content.counts.size()
                               ? tr("predicted: the %1 most confused of %2 classes")
                                     .arg(m_shown.size())
                                     .arg(m_content.counts.size())
                               : tr("predicted");
    drawLine(painter, {grid.left(), 0, grid.width(), kAxisTitle}, across, kSmallInk, Qt::AlignHCenter);
    painter.save();
    painter.rotate(-90);
    drawLine(painter, {-grid.bottom(), -2, grid.height(), kAxisTitle}, tr("actual"), kSmallInk,
             Qt::AlignHCenter);
    painter.restore();

    constexpr Ink kLabelInk{Tone::Text, Theme::kSmallText};
    for (std::size_t row = 0; row < m_shown.size(); ++row) {
        const QString& label = m_content.classes[qsizetype(m_shown[row])];
        const QRectF diagonal = cellArea(size.width(), {row, row});
        drawLine(painter, {kAxisTitle, diagonal.top(), m_labelWidth - 5, diagonal.height()}, label, kLabelInk,
                 Qt::AlignRight);
        drawLine(painter, {diagonal.left(), kAxisTitle, diagonal.width(), kTopLabels}, label, kLabelInk,
                 Qt::AlignHCenter);
        for (std::size_t column = 0; column < m_shown.size(); ++column) {
            const Cell cell{m_shown[row], m_shown[column]};
            const QRectF area = cellArea(size.width(), {row, column});
            fillRounded(painter, area, colourOf(cell), 4);
            drawLine(painter, area.adjusted(-2, 0, 2, 0), countText(cell),
                     {m_content.counts[cell.first][cell.second] == 0 ? Tone::Muted : Tone::Text,
                      area.width() > 70   ? 15
                      : area.width() > 30 ? Theme::kSmallText
                                          : 9,
                      area.width() > 70},
                     Qt::AlignHCenter);
        }
    }
}

std::vector<Figure::Spot> ConfusionFigure::spots(QSize size) const
{
    std::vector<Spot> found;
    for (std::size_t row = 0; row < m_shown.size(); ++row) {
        for (std::size_t column = 0; column < m_shown.size(); ++column) {
            const Cell cell{m_shown[row], m_shown[column]};
            found.push_back(
                {cellArea(size.width(), {row, column}),
                 tr("actual %1, predicted %2: %3")
                     .arg(m_content.classes[qsizetype(cell.first)], m_content.classes[qsizetype(cell.second)],
                          countText(cell)),
                 m_content.chosen ? std::function<void()>(std::bind_front(m_content.chosen, cell)) : nullptr,
                 m_content.current == cell});
        }
    }
    return found;
}

QString ConfusionFigure::text() const
{
    QStringList lines{'\t' + m_content.classes.join('\t')};
    for (std::size_t actual = 0; actual < m_content.counts.size(); ++actual) {
        lines << m_content.classes[qsizetype(actual)];
        for (const qint64 count : m_content.counts[actual])
            lines.back() += '\t' + QString::number(count);
    }
    return lines.join('\n');
}

} // namespace trainyard
