#include "runs/run_detail.h"

#include "boards/board_view.h"
#include "charts/chart_board.h"
#include "media/media_view.h"
#include "pipeline/tuning/test_split_check.h"
#include "runs/code_diff_view.h"
#include "runs/gantt_view.h"
#include "runs/health_view.h"
#include "runs/log_view.h"
#include "runs/moment_panel.h"
#include "runs/profile_view.h"
#include "runs/rank_timeline.h"
#include "runs/run_artifacts.h"
#include "runs/run_graph.h"
#include "runs/run_heading.h"
#include "runs/values_view.h"
#include "tuning/study_panel.h"

namespace trainyard {

RunDetail::RunDetail(EngineLink& engine)
    : m_run(engine, true),
      m_heading(new RunHeading(m_run)),
      m_charts(new ChartBoard(engine)),
      m_media(new MediaView(engine)),
      m_board(new BoardView(engine)),
      m_moment(new MomentPanel(engine)),
      m_graph(new RunGraph(m_run)),
      m_log(new LogView(m_run, true)),
      m_values(new ValuesView(engine)),
      m_code(new CodeDiffView(engine)),
      m_study(new StudyPanel(m_run)),
      m_profile(new ProfileView(m_run))
{
    auto* gpus = new GpuGrid(125);
    gpus->setContentsMargins(Theme::kMargin - 4, 4, Theme::kGap, 0);
    auto* health = new HealthView(m_run, gpus);
    auto* artifacts = new RunArtifacts(m_run);
    m_tabs->setAccessibleName(tr("Views of the run"));
    m_tabs->addTab(makeSplitter("moment", Qt::Vertical, {m_charts, m_moment}, {400, 230}, 0), tr("Charts"));
    m_moment->hide();
    m_tabs->addTab(m_media, tr("Media"));
    m_tabs->addTab(m_board, tr("Boards"));
    m_tabs->addTab(m_values, tr("Parameters"));
    m_tabs->addTab(m_code, tr("Code"));
    m_tabs->addTab(m_study, tr("Study"));
    m_tabs->addTab(m_graph, tr("Graph"));
    m_tabs->addTab(makeTimelineTab(), tr("Timeline"));
    m_tabs->addTab(health, tr("Health"));
    m_tabs->addTab(m_profile, tr("Profile"));
    m_tabs->addTab(m_log, tr("Log"));
    m_tabs->addTab(artifacts, tr("Artifacts"));
    m_comparing->setContentsMargins(12, 14, 12, 8);
    m_comparing->setIndent(0);
    fillWith(this, makeColumn({m_heading, m_comparing, m_banner, gpus, m_tabs}));

    const auto complain = [this](const QString& cause) { m_banner->present(cause); };
    connect(m_heading, &RunHeading::failed, this, complain);
    connect(artifacts, &RunArtifacts::failed, this, complain);
    connect(m_heading, &RunHeading::runStarted, this, &RunDetail::runWanted);
    connect(m_moment, &MomentPanel::runStarted, this, &RunDetail::runWanted);
    connect(m_moment, &MomentPanel::failed, this, complain);
    connect(m_media, &MediaView::runWanted, this, &RunDetail::runWanted);
    connect(m_board, &BoardView::runWanted, this, &RunDetail::runWanted);
    connect(m_heading, &RunHeading::pipelineWanted, this, &RunDetail::pipelineWanted);
    connect(m_heading, &RunHeading::alertOpened, this, [this](const std::string& step, double time) {
        m_tabs->setCurrentWidget(m_log);
        m_log->showMoment(step, -1, time);
    });
    connect(gpus, &GpuGrid::runWanted, this, [this, health] { m_tabs->setCurrentWidget(health); });
    connect(m_profile, &ProfileView::tracesChanged, this, &RunDetail::offerTabs);
    connect(m_study, &StudyPanel::trialOpened, this, [this](const std::string& run, const std::string& step) {
        if (run != m_run.id()) {
            emit runWanted(run);
            return;
        }
        m_tabs->setCurrentWidget(m_log);
        m_log->showProcess(step, 0, -1);
    });
    connect(m_charts, &ChartBoard::pointChosen, m_moment, &MomentPanel::present);
    connect(&m_run, &RunWatch::runChanged, this, &RunDetail::offerTabs);
    connect(m_graph, &RunGraph::pipelineArrived, this, &RunDetail::offerTabs);
}

QWidget* RunDetail::makeTimelineTab()
{
    auto* gantt = new GanttView(m_run);
    connect(gantt, &GanttView::attemptOpened, this, [this](const std::string& step, int attempt) {
        m_tabs->setCurrentWidget(m_log);
        m_log->showProcess(step, attempt, -1);
    });
    auto* ranks = new RankTimeline(m_run, gantt);
    QSplitter* splitter = makeSplitter("timeline", Qt::Vertical, {gantt, ranks}, {300, 330}, 0);
    ranks->hide();
    return splitter;
}

void RunDetail::present(const Strings& chosen, const std::vector<ChartedRun>& charted)
{
    const bool one = chosen.size() == 1;
    watch(one ? chosen.front() : "");
    m_heading->setVisible(one);
    m_comparing->setVisible(!one);
    m_comparing->setText(tr("Comparing %1 runs").arg(charted.size()));
    const int code = m_tabs->indexOf(m_code);
    const bool two = charted.size() == 2;
    if ((!one && m_tabs->currentIndex() > code) || (!two && m_tabs->currentIndex() == code))
        m_tabs->setCurrentIndex(0);
    m_tabs->setTabVisible(code, two);
    for (int tab = code + 1; tab < m_tabs->count(); ++tab)
        m_tabs->setTabVisible(tab, one);
    offerTabs();
    m_charts->setRuns(charted);
    m_media->setRuns(charted);
    m_board->setRuns(charted);
    m_values->setRuns(charted);
    m_code->setRuns(charted);
    if (std::ranges::find(charted, m_moment->run(), &ChartedRun::id) == charted.end())
        m_moment->dismiss();
}

void RunDetail::watch(const std::string& id)
{
    if (id == m_run.id())
        return;
    m_banner->hide();
    m_run.watch(id);
}

void RunDetail::offerTabs()
{
    const bool one = !m_run.id().empty();
    m_tabs->setTabVisible(m_tabs->indexOf(m_study), one && hasTunedStep(m_graph->pipeline()));
    m_tabs->setTabVisible(m_tabs->indexOf(m_profile), one && m_profile->hasTraces());
    if (one && m_run.run())
        m_tabs->setTabVisible(m_tabs->indexOf(m_graph), m_run.run()->source == "pipeline");
}

} // namespace trainyard
