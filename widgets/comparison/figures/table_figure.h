#pragma once

#include "comparison/figures/figure.h"

#include <optional>

namespace trainyard {

// A difference and its interval, drawn around a line at zero. `reach` is the distance to the cell's edge.
struct IntervalMark {
    double value = 0;
    double low = 0;
    double high = 0;
    double reach = 1;
};

void paintInterval(QPainter& painter, const QRectF& area, const IntervalMark& mark, Tone tone);

// Rows of numbers, with bars and intervals among them.
class TableFigure : public Figure {
public:
    struct Cell {
        QString text;
        QString detail; // smaller, behind the text
        Tone tone = Tone::Text;
        bool bold = false;
        QString icon;
        int series = -1;           // the version whose colour the dot or the bar has
        std::optional<double> bar; // its share of the full length
        std::optional<IntervalMark> interval;
    };

    struct Column {
        QString title;
        double weight = 1;
        int series = -1;
        int barStart = 56; // the room for the text in front of a bar
    };

    struct Row {
        std::vector<Cell> cells;
        std::function<void()> chosen;
        bool isCurrent = false;
        QString code; // in place of cells, a line of a diff
    };

    TableFigure(std::vector<Column> columns, std::vector<Row> rows);

    int heightFor(int width) const override;
    void paint(QCPPainter& painter, QSize size) const override;
    std::vector<Spot> spots(QSize size) const override;
    QString text() const override;
    std::vector<std::shared_ptr<Figure>> pieces(int height) const override;

private:
    int headerHeight() const;
    // The left edge of each column, and the right edge of the last.
    std::vector<double> edges(int width) const;

    std::vector<Column> m_columns;
    std::vector<Row> m_rows;
};

} // namespace trainyard
