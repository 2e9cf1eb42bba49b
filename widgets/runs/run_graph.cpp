#include "runs/run_graph.h"

#include "graph/auto_layout.h"
#include "pipeline/importers/importers.h"
#include "pipeline/submission.h"
#include "runs/step_panel.h"

namespace trainyard {

RunGraph::RunGraph(RunWatch& run) : m_run(run), m_bar(new Breadcrumbs(run))
{
    auto* panel = new StepPanel(
        run, *m_view, [this]() -> const Pipeline& { return m_shown; },
        [this](const PortRef& port) {
            const PortRef origin = m_groupPath.origin(m_whole, port);
            const api::Step* step = m_run.step(origin.step);
            return step && step->outputs.contains(origin.port) ? &step->outputs.at(origin.port) : nullptr;
        });
    fillWith(this, makeSplitter("run", Qt::Vertical, {makeColumn({m_bar, m_view}), panel}, {380, 260}, 0));
    connect(&run, &RunWatch::runChanged, this, &RunGraph::fetchPipeline);
    connect(&run, &RunWatch::runChanged, this, &RunGraph::presentStatuses);
    connect(&run, &RunWatch::stepChanged, this, [this](const std::string& name) {
        if (NodeItem* node = m_view->graph().nodeOfRun(name))
            node->setStatus(m_run.statusOf(name));
    });
    connect(m_bar, &Breadcrumbs::groupPathWanted, this, &RunGraph::go);
    connect(m_view, &GraphView::groupOpened, this,
            [this](const std::string& group) { go(m_bar->into(group), {}); });
    connect(m_view, &GraphView::groupLeft, m_bar, &Breadcrumbs::leaveInnermost);
}

void RunGraph::fetchPipeline()
{
    const std::string id = m_run.id();
    if (std::exchange(m_fetchedFor, id) == id)
        return;
    m_pipelineCall.cancel();
    if (id.empty())
        return;
    m_pipelineCall.perform(
        [id](EngineClient& client) {
            return readPipeline(Submission::fromApi(client.call(api::getSubmission, {id})).source).pipeline;
        },
        [this](const Result<Pipeline>& pipeline) {
            m_whole = pipeline ? *pipeline : Pipeline();
            go({}, {});
            m_view->zoomToFit();
            emit pipelineArrived();
        });
}

void RunGraph::go(const GroupPath& groupPath, const std::string& selected)
{
    const Strings before = std::exchange(m_groupPath, groupPath).groups();
    m_groupPath.fit(m_whole);
    m_shown = m_groupPath.stepsIn(m_whole);
    m_view->graph().present(m_shown, completeLayout(m_shown));
    m_view->showPlace(m_groupPath.prefix(), before != m_groupPath.groups(), selected);
    m_bar->present(m_whole, m_groupPath);
    presentStatuses();
}

void RunGraph::presentStatuses()
{
    for (const auto& [id, node] : m_view->graph().nodes())
        node->setStatus(m_run.statusOf(m_groupPath.prefix() + id));
}

} // namespace trainyard
