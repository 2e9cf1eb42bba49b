#pragma once

#include "comparison/figures/figure.h"

#include <QPolygonF>

namespace trainyard {

class Plot;

// Several versions' curves or points on one pair of axes, under a legend.
class CurveFigure : public Figure {
public:
    enum class Stroke : std::uint8_t { Line, Dashes, LineAndDots, Dots };

    struct Curve {
        QString label; // without one, it is not in the legend
        QString detail;
        int series = 0; // negative for a muted guide
        QPolygonF points;
        Stroke stroke = Stroke::Line;
    };

    struct Axes {
        QString x;
        QString y;
        bool unitSquare = false;
        int height = 230;
    };

    CurveFigure(Axes axes, std::vector<Curve> curves);
    ~CurveFigure() override;

    int heightFor(int width) const override;
    void paint(QCPPainter& painter, QSize size) const override;
    void paintPointer(QPainter& painter, QSize size, QPointF pointer) const override;
    bool followsPointer() const override { return true; }
    QString text() const override;

private:
    // By curve; empty for those that have no entry.
    std::vector<QRectF> legendAreas(int width) const;
    int legendHeight(int width) const;
    void paintCurve(QPainter& painter, const Curve& curve) const;
    QPointF pixelOf(QPointF point) const;

    Axes m_axes;
    std::vector<Curve> m_curves;
    std::unique_ptr<Plot> m_plot; // never shown: it lays out and draws the axes
};

} // namespace trainyard
