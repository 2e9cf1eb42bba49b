#include "runs/runs_page.h"

#include "runs/run_detail.h"
#include "runs/run_list.h"

#include <QStackedWidget>

namespace trainyard {

RunsPage::RunsPage(EngineLink& engine) : m_list(new RunList(engine))
{
    auto* detail = new RunDetail(engine);
    auto* empty = new EmptyState;
    auto* right = new QStackedWidget;

    right->addWidget(empty);
    right->addWidget(detail);
    auto* banner = new Banner;
    fillWith(this,
             makeColumn({banner, makeSplitter("run table", Qt::Horizontal, {m_list, right}, {372, 840}, 1)}));

    connect(m_list, &RunList::chosen, this, [=](const Strings& ids, const std::vector<ChartedRun>& charted) {
        right->setCurrentIndex(ids.empty() ? 0 : 1);
        detail->present(ids, charted);
    });
    connect(m_list, &RunList::counted, this, [=, this](int runs) {
        if (runs > 0)
            empty->present(tr("No run is selected."));
        else
            empty->present(tr("Nothing has run in this workspace yet.\n\nRun a pipeline, let your own script "
                              "log here through MLflow "
                              "(trainyard engine env), or bring in earlier runs."),
                           {tr("Import runs…"), [this] { m_list->askForImport(); }});
    });
    connect(m_list, &RunList::allProjectsWanted, this, &RunsPage::allProjectsWanted);
    connect(m_list, &RunList::widthWanted, right, &QWidget::setHidden);
    connect(m_list, &RunList::informed, banner, [=](const QString& news) { banner->inform(news); });
    connect(m_list, &RunList::noticed, banner, &Banner::present);
    connect(detail, &RunDetail::runWanted, this, &RunsPage::showRun);
    connect(detail, &RunDetail::pipelineWanted, this, &RunsPage::pipelineWanted);
}

void RunsPage::setProject(const std::string& project)
{
    m_list->setProject(project);
}

void RunsPage::showRun(const std::string& id)
{
    m_list->select(id);
}

} // namespace trainyard
