#pragma once

#include "kit/theme.h"

#include <QRectF>

#include <functional>
#include <memory>
#include <vector>

class QCPPainter;
class QPainter;

namespace trainyard {

// A drawing that does not depend on a widget, so that the window and the PDF report show the same thing.
class Figure {
public:
    // A part that can be pointed at, and reached with the arrow keys.
    struct Spot {
        QRectF area;
        QString text;
        std::function<void()> chosen;
        bool isCurrent = false;
    };

    Figure() = default;
    Figure(const Figure&) = delete;
    Figure& operator=(const Figure&) = delete;
    virtual ~Figure() = default;

    virtual int heightFor(int width) const = 0;
    virtual void paint(QCPPainter& painter, QSize size) const = 0;
    virtual std::vector<Spot> spots(QSize) const { return {}; }
    // Drawn on top while the pointer is there.
    virtual void paintPointer(QPainter&, QSize, QPointF) const {}
    virtual bool followsPointer() const { return false; }
    // Its content as lines of tab-separated text, for the clipboard and for screen readers.
    virtual QString text() const = 0;
    // Parts of at most that height, for pages; none if it cannot be cut.
    virtual std::vector<std::shared_ptr<Figure>> pieces(int) const { return {}; }
};

// A figure in a titled box. Without a figure, the note says why there is none.
struct Card {
    QString title;
    QString note;
    std::shared_ptr<Figure> figure;
    int stretch = 1; // its share of a row's width

    int heightFor(int width) const;
    QRect figureArea(QSize size) const;
    void paintFrame(QPainter& painter, QSize size) const;
    void paintFigure(QCPPainter& painter, QSize size) const;
};

using CardRow = std::vector<Card>;
using CardRows = std::vector<CardRow>;

inline void append(CardRows& rows, const CardRows& more)
{
    rows.insert(rows.end(), more.begin(), more.end());
}

constexpr int kCardGap = 12;

struct Ink {
    Tone tone = Tone::Text;
    int pixels = Theme::kBodyText;
    bool bold = false;
};

constexpr Ink kSmallInk{Tone::Muted, Theme::kSmallText};

double textWidth(const QString& text, const Ink& ink);
// One line, cut short where it does not fit. Returns its width.
double drawLine(QPainter& painter, const QRectF& area, const QString& text, const Ink& ink,
                Qt::Alignment alignment = Qt::AlignLeft);
void drawDot(QPainter& painter, QPointF centre, const QColor& colour, double radius = 4);
void fillRounded(QPainter& painter, const QRectF& area, const QColor& colour, double radius);
QColor withAlpha(QColor colour, int alpha);

} // namespace trainyard
