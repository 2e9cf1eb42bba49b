#pragma once

#include "graph/graph_view.h"
#include "graph/run_watch.h"

#include <QTabWidget>

namespace trainyard {

class ArtifactView;
class ChartBoard;
class LogView;

// The dock under a graph: charts, the log and the data of whatever is selected in it.
class StepPanel : public QTabWidget {
    Q_OBJECT

public:
    // What is on an output, as a run or a plan describes it; null when it is not known.
    using OutputLookup = std::function<const api::Output*(const PortRef&)>;

    StepPanel(RunWatch& run, GraphView& view, const Pipeline& pipeline, OutputLookup lookup);

    void showCharts();
    void showLog();
    // Selects the step's next port, for use by keyboard.
    void showNextPort();
    void refreshPreview();
    // Offers this where an output has yet to be made.
    void setRunUpTo(std::function<void(const std::string&)> runUpTo) { m_runUpTo = std::move(runUpTo); }

protected:
    bool event(QEvent* event) override;

private:
    GraphScene& m_graph;
    const Pipeline& m_pipeline;
    OutputLookup m_lookup;
    std::function<void(const std::string&)> m_runUpTo;
    ChartBoard* m_charts;
    LogView* m_log;
    ArtifactView* m_preview;
};

} // namespace trainyard
