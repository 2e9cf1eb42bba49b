#pragma once

#include "graph/breadcrumbs.h"
#include "graph/graph_view.h"

namespace trainyard {

// A run's pipeline as it was submitted, with each step's state, and below it what the selected step made.
class RunGraph : public QWidget {
    Q_OBJECT

public:
    explicit RunGraph(RunWatch& run);

    const Pipeline& pipeline() const { return m_whole; }

signals:
    void pipelineArrived();

private:
    void fetchPipeline();
    void go(const GroupPath& groupPath, const std::string& selected);
    void presentStatuses();

    RunWatch& m_run;
    std::string m_fetchedFor;
    LatestCall m_pipelineCall{m_run.engine()};
    Pipeline m_whole;
    GroupPath m_groupPath;
    Pipeline m_shown;
    GraphView* m_view = new GraphView;
    Breadcrumbs* m_bar;
};

} // namespace trainyard
