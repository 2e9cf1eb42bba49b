#pragma once

#include "tuning/trial_view.h"

namespace trainyard {

class Plot;

// Trials drawn on a pair of axes, with whole numbers along the bottom and the metric upwards.
class TrialPlot : public TrialView {
    Q_OBJECT

public:
    TrialPlot(const QString& title, const QString& xTitle);

    void present(const StudyPicture& picture) override;

protected:
    virtual double lastX() const = 0;
    virtual Span span() const = 0;
    virtual void paintTrials(QPainter& painter) const = 0;
    QPointF pixelAt(double x, double value) const;

private:
    Plot* m_plot;
};

// Each trial's result by its number, and the best so far.
class TrialHistory : public TrialPlot {
    Q_OBJECT

public:
    TrialHistory();
    QPolygonF shapeOf(const Trial& trial) const override;

private:
    double lastX() const override { return study().tuning.trials; }
    Span span() const override { return study().results; }
    void paintTrials(QPainter& painter) const override;
};

class TrialCurves : public TrialPlot {
    Q_OBJECT

public:
    TrialCurves();
    QPolygonF shapeOf(const Trial& trial) const override;

private:
    double lastX() const override;
    Span span() const override { return study().curves; }
    void paintTrials(QPainter& painter) const override;
};

} // namespace trainyard
