#pragma once

#include "charts/chart_layout.h"
#include "graph/run_watch.h"
#include "kit/controls.h"

#include <QTabWidget>

namespace trainyard {

class BoardView;
class ChartBoard;
class CodeDiffView;
class LogView;
class MediaView;
class MomentPanel;
class ProfileView;
class RunGraph;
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
    QWidget* makeTimelineTab();
    void watch(const std::string& id);
    void offerTabs();

    RunWatch m_run;
    RunHeading* m_heading;
    QLabel* m_comparing = makeLabel({}, "title");
    Banner* m_banner = new Banner;
    QTabWidget* m_tabs = new QTabWidget;
    ChartBoard* m_charts;
    MediaView* m_media;
    BoardView* m_board;
    MomentPanel* m_moment;
    RunGraph* m_graph;
    LogView* m_log;
    ValuesView* m_values;
    CodeDiffView* m_code;
    StudyPanel* m_study;
    ProfileView* m_profile;
};

} // namespace trainyard
