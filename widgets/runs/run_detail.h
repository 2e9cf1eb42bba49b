#pragma once

#include "charts/chart_plan.h"
#include "common/controls.h"
#include "graph/graph_view.h"
#include "runs/run_watch.h"

#include <QTabWidget>

namespace trainyard {

class ChartBoard;
class LogView;
class MomentPanel;
class RunHeading;
class StudyPanel;
class ValuesView;

// All about one run, or the comparison of several.
class RunDetail : public QWidget {
    Q_OBJECT

public:
    explicit RunDetail(EngineLink& engine);

    // `charted` may also have the baseline, beside the `chosen` runs.
    void present(const Strings& chosen, const std::vector<ChartedRun>& charted);

signals:
    void runWanted(const std::string& id);
    void pipelineWanted(const QString& file);

private:
    QWidget* makeGraphTab();
    QWidget* makeTimelineTab();
    void watch(const std::string& id);
    void presentStatuses();
    void offerStudy();

    RunWatch m_run;
    Pipeline m_pipeline;
    RunHeading* m_heading;
    QLabel* m_comparing = makeLabel({}, "title");
    Banner* m_banner = new Banner;
    QTabWidget* m_tabs = new QTabWidget;
    ChartBoard* m_charts;
    MomentPanel* m_moment;
    GraphView* m_graph = new GraphView;
    QWidget* m_graphTab = nullptr;
    LogView* m_log;
    ValuesView* m_values;
    StudyPanel* m_study;
};

} // namespace trainyard
