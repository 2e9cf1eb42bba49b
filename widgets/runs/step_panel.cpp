#include "runs/step_panel.h"

#include "charts/chart_board.h"
#include "pipeline/wiring.h"
#include "preview/artifact_view.h"
#include "runs/leaderboard.h"
#include "runs/log_view.h"

#include <QKeyEvent>

#include <algorithm>

namespace trainyard {

std::string targetIn(const Pipeline& pipeline)
{
    const auto trainer =
        std::ranges::find_if(pipeline.steps, [](const Step& step) { return step.with.contains("target"); });
    return trainer == pipeline.steps.end() ? "" : plainText(trainer->with.at("target"));
}

StepPanel::StepPanel(RunWatch& run, GraphView& view, std::function<const Pipeline&()> pipeline,
                     OutputLookup lookup)
    : m_graph(view.graph()),
      m_pipeline(std::move(pipeline)),
      m_lookup(std::move(lookup)),
      m_charts(new ChartBoard(run.engine())),
      m_log(new LogView(run)),
      m_preview(new ArtifactView(run.engine())),
      m_leaderboard(new Leaderboard)
{
    addTab(m_charts, tr("Charts"));
    addTab(m_log, tr("Log"));
    addTab(m_preview, tr("Data"));
    setTabVisible(addTab(m_leaderboard, tr("Leaderboard")), false);
    const auto refresh = [this, &run] { refreshLeaderboard(run); };
    connect(&m_graph, &QGraphicsScene::selectionChanged, this, refresh);
    connect(&run, &RunWatch::runChanged, this, refresh);
    connect(&run, &RunWatch::stepChanged, this, refresh);
    connect(&m_graph, &QGraphicsScene::selectionChanged, this, [this] {
        m_charts->setStep(m_graph.selectedName());
        m_log->setStep(m_graph.selectedName());
        refreshPreview();
    });
    connect(&run, &RunWatch::runChanged, this, [this, &run] {
        m_charts->setRuns(run.id().empty()
                              ? std::vector<ChartedRun>()
                              : std::vector<ChartedRun>{{.id = run.id(), .isLive = run.isActive()}});
    });
    connect(m_charts, &ChartBoard::pointChosen, this,
            [this](const api::CurveAddress& address, const TraceColumn& column) {
                showLog();
                m_log->showMoment(address.step, address.rank.value_or(0), column.time);
            });
    connect(&m_graph, &GraphScene::portSelected, this, [this] { setCurrentWidget(m_preview); });
    connect(this, &QTabWidget::currentChanged, this, &StepPanel::refreshPreview);
    connect(&run, &RunWatch::runChanged, this, &StepPanel::refreshPreview);
    connect(&run, &RunWatch::stepChanged, this, &StepPanel::refreshPreview);
    connect(&view, &GraphView::stepOpened, this, [this, &run](const std::string& step) {
        if (run.step(m_graph.prefix() + step))
            showLog();
    });
}

bool StepPanel::event(QEvent* event)
{
    // With the focus in here, these keys must not reach the canvas's commands.
    const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
    for (const auto standard : {QKeySequence::Cut, QKeySequence::Copy, QKeySequence::Paste,
                                QKeySequence::SelectAll, QKeySequence::Find}) {
        if (key && (key->matches(standard) || key->key() == Qt::Key_Delete)) {
            event->accept();
            return true;
        }
    }
    return QTabWidget::event(event);
}

void StepPanel::showCharts()
{
    setCurrentWidget(m_charts);
}

void StepPanel::showData()
{
    setCurrentWidget(m_preview);
}

// Of the selected step if that has one, or else of the pipeline's first.
void StepPanel::refreshLeaderboard(const RunWatch& run)
{
    const auto isAuto = [](const Step& step) { return step.uses == "train.auto"; };
    const Step* step = m_pipeline().find(m_graph.selectedStep());
    if (!step || !isAuto(*step)) {
        const auto first = std::ranges::find_if(m_pipeline().steps, isAuto);
        step = first == m_pipeline().steps.end() ? nullptr : &*first;
    }
    const api::Step* ran = step ? run.step(m_graph.prefix() + step->id) : nullptr;
    const int tab = indexOf(m_leaderboard);
    const bool isRunning = ran && ran->state == State::Running;
    const bool begins = !std::exchange(m_autoIsRunning, isRunning) && isRunning;
    if (isTabVisible(tab) != (ran != nullptr))
        setTabVisible(tab, ran != nullptr);
    if (ran)
        m_leaderboard->present(ran->metrics);
    if (begins && currentWidget() == m_charts)
        setCurrentIndex(tab);
}

void StepPanel::showLog()
{
    setCurrentWidget(m_log);
}

void StepPanel::showNextPort()
{
    const NodeItem* node = m_graph.node(m_graph.selectedStep());
    auto ports = node ? node->ports() : std::vector<PortRef>();
    std::erase_if(ports, [](const PortRef& port) { return port.port.empty(); });
    std::ranges::stable_partition(ports, &PortRef::output);
    if (ports.empty())
        return;
    const auto current =
        std::ranges::find_if(ports, [this](const PortRef& port) { return m_graph.selectedPort() == port; });
    m_graph.selectPort(ports.end() - current > 1 ? *(current + 1) : ports.front());
}

void StepPanel::refreshPreview()
{
    if (currentWidget() != m_preview)
        return;
    const Step* step = m_pipeline().find(m_graph.selectedStep());
    std::optional<PortRef> port = m_graph.selectedPort();
    if (step && !port && !step->outputs.empty())
        port = PortRef{step->id, step->outputs.front().name, true};
    if (!step || !port) {
        m_preview->presentNothing(tr("Select a port to see what is on it."));
        return;
    }
    if (!port->output) {
        const auto link = step->inputs.find(port->port);
        if (link == step->inputs.end()) {
            m_preview->presentNothing(tr("This input is not connected."));
            return;
        }
        port = PortRef{link->second.step, link->second.port, true};
    }
    if (const api::Output* output = m_lookup(*port)) {
        m_preview->present(qs(port->text()), *output, targetIn(m_pipeline()));
        return;
    }
    const Choice run{tr("Run up to %1").arg(qs(port->step)),
                     [this, source = port->step] { m_runUpTo(source); }};
    QString why = tr("%1 has not been made yet.").arg(qs(port->text()));
    if (m_samples && typeOfPort(m_pipeline(), *port) == PortType::Table) {
        const auto sample = m_samples(*port);
        if (sample && sample->page) {
            m_preview->presentSample(qs(port->text()), sample, targetIn(m_pipeline()));
            return;
        }
        const auto fault = sample ? sample->fault : std::nullopt;
        why = !fault ? tr("Reading the first rows…")
              : fault->step.empty()
                  ? qs(fault->message)
                  : QStringLiteral("%1: %2").arg(qs(fault->step), qs(fault->message).remove('`'));
    }
    m_preview->presentNothing(why, m_runUpTo ? run : Choice());
}

} // namespace trainyard
