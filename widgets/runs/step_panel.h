#pragma once

#include "contract/artifacts.h"
#include "graph/graph_view.h"
#include "graph/run_watch.h"

#include <QTabWidget>

namespace trainyard {

class ArtifactView;
class ChartBoard;
class Leaderboard;
class LogView;

// The column that the pipeline's first trainer predicts; empty if there is none.
std::string targetIn(const Pipeline& pipeline);

// The dock under a graph: charts, the log and the data of whatever is selected in it.
class StepPanel : public QTabWidget {
    Q_OBJECT

public:
    // What is on an output, as a run or a plan describes it; null when it is not known.
    using OutputLookup = std::function<const api::Output*(const PortRef&)>;

    StepPanel(RunWatch& run, GraphView& view, std::function<const Pipeline&()> pipeline, OutputLookup lookup);

    void showCharts();
    void showLog();
    void showData();
    // Selects the step's next port, for use by keyboard.
    void showNextPort();
    void refreshPreview();
    // Offers this where an output has yet to be made.
    void setRunUpTo(std::function<void(const std::string&)> runUpTo) { m_runUpTo = std::move(runUpTo); }
    // Returns a preview of a table that has yet to be made, or null while that is on its way.
    using SampleLookup = std::function<std::shared_ptr<const api::StepPreview>(const PortRef&)>;
    void setSamples(SampleLookup samples) { m_samples = std::move(samples); }

protected:
    bool event(QEvent* event) override;

private:
    void refreshLeaderboard(const RunWatch& run);

    GraphScene& m_graph;
    std::function<const Pipeline&()> m_pipeline;
    OutputLookup m_lookup;
    std::function<void(const std::string&)> m_runUpTo;
    SampleLookup m_samples;
    ChartBoard* m_charts;
    LogView* m_log;
    ArtifactView* m_preview;
    Leaderboard* m_leaderboard;
    bool m_autoIsRunning = false;
};

} // namespace trainyard
