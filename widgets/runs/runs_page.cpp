#include "runs/runs_page.h"

#include "api/run_requests.h"
#include "graph/auto_layout.h"
#include "runs/step_panel.h"

namespace trainyard {

RunsPage::RunsPage(EngineLink& engine)
    : m_run(engine),
      m_cancel(makeButton(tr("Cancel"),
                          [this] {
                              m_run.engine().call(this, {"POST", {"runs", m_run.id(), "cancel"}},
                                                  [](const auto&) {});
                          })),
      m_retry(makeButton(tr("Retry"), [this] { retry(); }))
{
    auto* empty = new EmptyState;
    empty->present(tr("Nothing has run in this workspace yet."),
                   {tr("Go to Pipelines"), [this] { emit pipelineWanted({}); }});
    addWidget(empty);

    auto* panel = new StepPanel(m_run, *m_view, m_pipeline, [this](const PortRef& port) {
        return member(member(m_run.step(port.step), "outputs"), port.port);
    });
    QWidget* heading = makeColumn({makeRow({m_title, nullptr, m_cancel, m_retry, m_open}), m_details},
                                  Theme::kMargin - 4, 2);
    heading->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    QWidget* detail =
        makeColumn({heading, m_banner, makeSplitter("run", Qt::Vertical, {m_view, panel}, {440, 250}, 0)});
    m_list->setAccessibleName(tr("Runs"));
    addWidget(makeSplitter("runs", Qt::Horizontal, {m_list, detail}, {350, 860}, 1));

    connect(m_list, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item)
            showRun(item->data(0, Qt::UserRole).toString().toStdString());
    });
    connect(&m_run, &RunWatch::runChanged, this, &RunsPage::presentRun);
    connect(&m_run, &RunWatch::ticked, this, &RunsPage::presentRun);
    connect(&m_run, &RunWatch::stepChanged, this,
            [this](const std::string& step) { m_view->graph().setStatus(step, m_run.statusOf(step)); });
    connect(&engine, &EngineLink::happened, this, [this](const Json& event) {
        if (isVisible() && event.at("type") == "run")
            m_listing.request();
    });
    connect(&engine, &EngineLink::connected, this, [this] {
        if (isVisible())
            m_listing.request();
    });
}

void RunsPage::showRun(const std::string& id)
{
    if (id == m_run.id())
        return;
    m_banner->hide();
    m_run.watch(id);
    m_run.engine().perform(
        this,
        [id](EngineClient& client) {
            return readPipeline(
                       Submission::fromJson(client.call({.path = {"runs", id, "submission"}})).source)
                .pipeline;
        },
        [this, id](const Result<Pipeline>& pipeline) {
            if (id != m_run.id())
                return;
            m_pipeline = pipeline ? *pipeline : Pipeline();
            m_view->graph().present(m_pipeline, completeLayout(m_pipeline));
            m_view->zoomToFit();
            presentRun();
        });
}

void RunsPage::fetchList()
{
    m_run.engine().call(this, {.path = {"runs"}, .query = {{"limit", "500"}}},
                        [this](const Result<Json>& runs) {
                            if (m_listing.finished() && runs)
                                presentList(*runs);
                        });
}

void RunsPage::presentList(const Json& runs)
{
    setCurrentIndex(runs.empty() ? 0 : 1);
    if (m_run.id().empty() && !runs.empty())
        showRun(runs.front().at("id"));
    const QSignalBlocker quiet(m_list);
    m_list->clear();
    for (const auto& run : runs) {
        const StateLook look = Theme::look(run);
        auto* item = new QTreeWidgetItem(m_list, {qs(shortened(plainText(run.at("pipeline")), 24)), look.word,
                                                  dateTimeText(run.at("started"))});
        item->setIcon(1, Theme::icon(look.icon, look.tone));
        item->setData(0, Qt::UserRole, textOf(run.at("id")));
        if (run.at("id") == m_run.id())
            m_list->setCurrentItem(item);
    }
}

void RunsPage::presentRun()
{
    const Json& run = m_run.run();
    if (run.is_null())
        return;
    m_title->setText(qs(shortened(plainText(run.at("pipeline")), 40)));
    QStringList details{tr("Run %1").arg(qs(m_run.id())), Theme::look(run).word, elapsedText(run)};
    for (const auto& [name, value] : run.at("params").items())
        details << QStringLiteral("%1 = %2").arg(qs(name), qs(shortened(plainText(value))));
    m_details->setText(
        (details.join(QStringLiteral("  ·  ")) + '\n' + textOf(run.at("reason")).section('\n', 0, 0))
            .trimmed());
    m_cancel->setVisible(m_run.isActive());
    // A pipeline can be run without having been saved.
    std::error_code error;
    const bool hasFile = fs::exists(plainText(run.at("file")), error);
    m_open->setVisible(hasFile);
    m_retry->setVisible(hasFile && !m_run.isActive() && run.at("state") != "succeeded");
    for (const auto& [name, step] : run.at("steps").items())
        m_view->graph().setStatus(name, m_run.statusOf(name));
}

void RunsPage::retry()
{
    m_run.engine().perform(
        this, [id = m_run.id()](EngineClient& client) { return startRun(client, prepareRetry(client, id)); },
        [this](const Result<Json>& run) {
            if (run)
                showRun(run->at("id"));
            else
                m_banner->present(run.error().what());
            m_listing.request();
        });
}

} // namespace trainyard
