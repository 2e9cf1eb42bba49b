#pragma once

#include "tuning/trial_view.h"

namespace trainyard {

// A point for each trial, placed by its first two dimensions.
class ScatterPlot : public TrialView {
    Q_OBJECT

public:
    ScatterPlot() : TrialView({}) {}

    QPolygonF shapeOf(const Trial& trial) const override;

protected:
    void paintContent(QPainter& painter) const override;

private:
    QRectF area() const;
    QPointF pixelAt(double x, double y) const;
};

} // namespace trainyard
