#pragma once

#include "common/controls.h"
#include "runs/run_watch.h"

#include <QStackedWidget>

namespace trainyard {

class Plot;

// One step's metrics: a curve that moves while the step runs, and each metric's latest value.
class MetricChart : public QStackedWidget {
    Q_OBJECT

public:
    explicit MetricChart(RunWatch& run);

    // For a step without metrics, or none, it shows the run's training step.
    void setStep(const std::string& step);

private:
    std::string chartedStep() const;
    void refresh();
    void fetch();
    void draw(const std::map<std::string, Json>& series);

    RunWatch& m_run;
    std::string m_wanted;
    EmptyState* m_empty = new EmptyState;
    QLabel* m_title = makeLabel({}, "muted");
    QTreeWidget* m_values = makeList({});
    Plot* m_plot;
    Refresher m_curves{[this] { fetch(); }};
};

} // namespace trainyard
