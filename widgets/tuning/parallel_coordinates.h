#pragma once

#include "tuning/trial_view.h"

#include <map>

namespace trainyard {

// An upright axis for each dimension and one for the result, with a line for each trial. A drag along an axis
// filters the trials to that stretch of it.
class ParallelCoordinates : public TrialView {
    Q_OBJECT

public:
    ParallelCoordinates();

    QPolygonF shapeOf(const Trial& trial) const override;
    // `position` runs from 0 at the bottom to 1.
    QPointF pixelAt(std::size_t axis, double position) const;
    std::set<int> filteredOut(const Study& shown) const;
    void clearFilters();

signals:
    void filtersChanged();

protected:
    void paintContent(QPainter& painter) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent*) override { m_drag.reset(); }
    void keyPressEvent(QKeyEvent* event) override;

private:
    bool hasResult() const { return !study().tuning.metric.empty(); }
    std::size_t axisCount() const { return study().tuning.space.dimensions.size() + (hasResult() ? 1 : 0); }
    double spacing() const;
    double positionAt(double y) const;
    void paintAxis(QPainter& painter, std::size_t axis) const;
    void paintKey(QPainter& painter) const;

    std::map<std::size_t, Span> m_filters;                // by axis, in positions
    std::optional<std::pair<std::size_t, double>> m_drag; // the axis, and the position where it began
};

} // namespace trainyard
