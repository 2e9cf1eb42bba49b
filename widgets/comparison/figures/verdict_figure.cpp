#include "comparison/figures/verdict_figure.h"

#include <qcustomplot.h>

namespace trainyard {
namespace {

constexpr int kSummaryTop = 70;
constexpr int kSummaryText = 12;
constexpr int kWordText = 22;

} // namespace

int VerdictFigure::heightFor(int width) const
{
    return kSummaryTop + QFontMetrics(Theme::font(kSummaryText))
                             .boundingRect(0, 0, width, 0, Qt::TextWordWrap, m_content.summary)
                             .height();
}

void VerdictFigure::paint(QCPPainter& painter, QSize size) const
{
    const Content& shown = m_content;
    QRectF top(0, -2, size.width(), 20);
    top.setRight(top.right() -
                 drawLine(painter, top, shown.broken, {Tone::Bad, kSummaryText, true}, Qt::AlignRight) - 10);
    top.setRight(top.right() -
                 drawLine(painter, top, shown.fixed, {Tone::Good, kSummaryText, true}, Qt::AlignRight) - 10);
    drawDot(painter, {5, top.center().y()}, Theme::seriesColour(shown.series), 5);
    top.setLeft(16);
    top.setLeft(top.left() + drawLine(painter, top, shown.version, {.bold = true}) + 5);
    drawLine(painter, top, shown.against, {.tone = Tone::Muted});

    QRectF middle(0, 26, size.width(), 36);
    Theme::icon(shown.look.icon, shown.look.tone).paint(&painter, QRect(-4, 28, 32, 32));
    middle.setLeft(32);
    const Tone wordTone = shown.look.tone == Tone::Muted ? Tone::Text : shown.look.tone;
    middle.setLeft(middle.left() + drawLine(painter, middle, shown.look.word, {wordTone, kWordText, true}) +
                   20);
    const double numbers =
        std::max(drawLine(painter, middle.adjusted(0, 0, 0, -16), shown.change, {.bold = true}),
                 drawLine(painter, middle.adjusted(0, 20, 0, 0), shown.interval, kSmallInk));
    middle.setLeft(std::max(middle.left() + numbers + 16, middle.right() - 320));
    if (middle.width() > 60)
        paintInterval(painter, middle.adjusted(0, 4, 0, -4), shown.mark, shown.look.tone);

    painter.setFont(Theme::font(kSummaryText));
    painter.setPen(Theme::colours().muted);
    painter.drawText(QRect(0, kSummaryTop, size.width(), size.height()), Qt::TextWordWrap, shown.summary);
}

std::vector<Figure::Spot> VerdictFigure::spots(QSize size) const
{
    const QRectF wholeCard = QRectF(QPointF(), size).adjusted(-13.5, -13.5, 13.5, 13.5);
    return {{wholeCard, m_content.summary, m_content.chosen, m_content.isCurrent}};
}

} // namespace trainyard
