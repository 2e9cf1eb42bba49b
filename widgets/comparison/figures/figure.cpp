#include "comparison/figures/figure.h"

#include <qcustomplot.h>

namespace trainyard {
namespace {

constexpr int kFigurePadding = 14;
constexpr int kFigureTitleHeight = 20;

int noteHeight(const QString& note, int width)
{
    if (note.isEmpty())
        return 0;
    return QFontMetrics(Theme::font(Theme::kSmallText))
               .boundingRect(0, 0, width - 2 * kFigurePadding, 0, Qt::TextWordWrap, note)
               .height() +
           2;
}

int headingHeight(const Card& card, int width)
{
    return card.title.isEmpty() ? kFigurePadding
                                : 10 + kFigureTitleHeight + noteHeight(card.note, width) + Theme::kGap;
}

} // namespace

int Card::heightFor(int width) const
{
    return headingHeight(*this, width) +
           (figure ? figure->heightFor(width - 2 * kFigurePadding) + kFigurePadding : 4);
}

QRect Card::figureArea(QSize size) const
{
    return QRect(QPoint(), size)
        .adjusted(kFigurePadding, headingHeight(*this, size.width()), -kFigurePadding, -kFigurePadding);
}

void Card::paintFrame(QPainter& painter, QSize size) const
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Theme::colours().border);
    painter.setBrush(Theme::colours().panel);
    painter.drawRoundedRect(QRectF(QPointF(), size).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
    const QRect heading(kFigurePadding, 10, size.width() - 2 * kFigurePadding, kFigureTitleHeight);
    drawLine(painter, heading, title, {.bold = true});
    painter.setFont(Theme::font(Theme::kSmallText));
    painter.setPen(Theme::colours().muted);
    painter.drawText(
        QRect(kFigurePadding, heading.bottom() + 2, heading.width(), noteHeight(note, size.width())),
        Qt::TextWordWrap, note);
}

void Card::paintFigure(QCPPainter& painter, QSize size) const
{
    if (!figure)
        return;
    const QRect area = figureArea(size);
    painter.save();
    painter.translate(area.topLeft());
    figure->paint(painter, area.size());
    painter.restore();
}

double textWidth(const QString& text, const Ink& ink)
{
    return std::ceil(QFontMetricsF(Theme::font(ink.pixels, ink.bold)).horizontalAdvance(text)) + 1;
}

double drawLine(QPainter& painter, const QRectF& area, const QString& text, const Ink& ink,
                Qt::Alignment alignment)
{
    constexpr qsizetype kMostThatFit = 400;
    const QFont font = Theme::font(ink.pixels, ink.bold);
    const QString shown = QFontMetricsF(font).elidedText(text.left(kMostThatFit).replace('\n', ' '),
                                                         Qt::ElideRight, area.width() + 1);
    painter.setFont(font);
    painter.setPen(Theme::colour(ink.tone));
    painter.drawText(area, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextDontClip, shown);
    return textWidth(shown, ink);
}

void drawDot(QPainter& painter, QPointF centre, const QColor& colour, double radius)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(centre, radius, radius);
}

void fillRounded(QPainter& painter, const QRectF& area, const QColor& colour, double radius)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(area, radius, radius);
}

QColor withAlpha(QColor colour, int alpha)
{
    colour.setAlpha(alpha);
    return colour;
}

} // namespace trainyard
