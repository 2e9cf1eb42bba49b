#include "runs/run_heading.h"

#include "client/run_requests.h"
#include "contract/run_labels.h"

#include <QHeaderView>
#include <QRegularExpression>

namespace trainyard {
namespace {

// As it could be typed into a shell.
QString commandLineOf(const Json& words)
{
    static const QRegularExpression plain(QRegularExpression::anchoredPattern("[\\w@%+=:,./-]+"));
    QStringList quoted;
    for (const auto& word : words) {
        QString text = textOf(word);
        quoted << (plain.match(text).hasMatch() ? text : "'" + text.replace("'", "'\\''") + "'");
    }
    return quoted.join(' ');
}

} // namespace

RunHeading::RunHeading(RunWatch& run)
    : m_run(run),
      m_cancel(makeButton(tr("Cancel"),
                          [this] {
                              m_run.engine().call(this, {"POST", {"runs", m_run.id(), "cancel"}},
                                                  [](const auto&) {});
                          })),
      m_open(makeButton(tr("Open pipeline"),
                        [this] { emit pipelineWanted(textOf(member(m_run.run(), "file"))); }))
{
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QWidget* top = makeRow({m_title, m_cancel, m_retry, m_open});
    m_command->setFont(Theme::codeFont());
    m_command->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_command->setObjectName("command");
    m_alerts->setObjectName("alerts");
    m_alerts->setAccessibleName(tr("Alerts"));
    m_alerts->setSelectionMode(QAbstractItemView::NoSelection);
    m_alerts->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_alerts->hide();
    fillWith(this,
             makeColumn({makeColumn({top, m_facts, m_command, m_note}, Theme::kMargin - 4, 2), m_alerts}));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    for (const auto signal : {&RunWatch::runChanged, &RunWatch::ticked, &RunWatch::detailsChanged})
        connect(&run, signal, this, &RunHeading::present);
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
        connect(m_alerts, signal, this, [this](QTreeWidgetItem* item) {
            const Json& alert =
                m_shownAlerts.at(static_cast<std::size_t>(m_alerts->indexOfTopLevelItem(item)));
            emit alertOpened(alert.at("step"), alert.at("time"));
        });
    }
}

void RunHeading::present()
{
    const Json& run = m_run.run();
    if (run.is_null())
        return;
    m_title->setText(qs(shortened(runTitle(run), 80)));
    const bool piped = run.at("source") == "pipeline";
    fetchProject();
    const Json& git = member(m_project, "git");
    QString commit = textOf(member(git, "commit")).left(10);
    if (!commit.isEmpty()) {
        commit = (textOf(member(git, "diff")).isEmpty() ? tr("commit %1") : tr("commit %1 with changes"))
                     .arg(commit);
        if (const QString branch = textOf(member(git, "branch")); !branch.isEmpty())
            commit += QStringLiteral(" (%1)").arg(branch);
    }
    const QString parent = textOf(member(run.at("tags"), "mlflow.parentRunId")).left(10);
    QStringList facts{Theme::look(run).word,
                      elapsedText(run),
                      tr("Run %1").arg(qs(m_run.id().substr(0, 10))),
                      run.at("pipeline") == runTitle(run) ? QString() : textOf(run.at("pipeline")),
                      piped                          ? QString()
                      : run.at("source") == "mlflow" ? tr("logged through MLflow")
                                                     : tr("imported from TensorBoard"),
                      parent.isEmpty() ? parent : tr("part of run %1").arg(parent),
                      commit,
                      usageText(),
                      qs(shortened(join(tagLabels(run.at("tags"))), 120))};
    facts.removeAll({});
    m_facts->setText(
        (facts.join(QStringLiteral("  ·  ")) + '\n' + textOf(run.at("reason")).section('\n', 0, 0))
            .trimmed());
    m_command->setText(
        qs(shortened(commandLineOf(member(m_project, "command")).toStdString(), 400)).replace('\n', ' '));
    m_command->setToolTip(plainTip(textOf(member(m_project, "folder"))));
    m_command->setVisible(!m_project.is_null());
    m_note->setText(qs(shortened(plainText(run.at("note")), 400)).section('\n', 0, 3));
    m_note->setVisible(!m_note->text().isEmpty());
    m_cancel->setVisible(m_run.isActive() && piped);
    // A pipeline can be run without having been saved.
    std::error_code error;
    const bool hasFile =
        piped && m_project.is_null() && fs::is_regular_file(plainText(run.at("file")), error);
    m_open->setVisible(hasFile);
    const bool hasFolder = !m_project.is_null() && fs::exists(plainText(m_project.at("folder")), error);
    m_retry->setVisible((hasFile || hasFolder) && !m_run.isActive() && run.at("state") != "succeeded");
    presentAlerts();
}

void RunHeading::fetchProject()
{
    const std::string id = m_run.id();
    if (std::exchange(m_projectRun, id) == id)
        return;
    m_project = nullptr;
    if (m_run.run().at("source") != "pipeline")
        return;
    m_run.engine().perform(
        this,
        [id](EngineClient& client) {
            return Json(member(client.call({.path = {"runs", id, "submission"}}), "project"));
        },
        [this, id](const Result<Json>& project) {
            if (project && id == m_projectRun) {
                m_project = *project;
                present();
            }
        });
}

QString RunHeading::usageText() const
{
    const Json& usage = member(m_run.details(), "usage");
    if (usage.is_null() || usage.at("gpu_hours") == 0)
        return {};
    const auto amount = [&](const char* name) { return qs(roundedText(usage.at(name), 3)); };
    QStringList parts{tr("%1 GPU-hours").arg(amount("gpu_hours")),
                      usage.at("kilowatt_hours").is_null() ? tr("energy unavailable")
                                                           : tr("%1 kWh").arg(amount("kilowatt_hours"))};
    if (!usage.at("cost").is_null())
        parts << tr("cost %1 %2")
                     .arg(QLocale().toString(usage.at("cost").get<double>(), 'f', 2),
                          textOf(usage.at("currency")))
                     .trimmed();
    return parts.join(", ");
}

void RunHeading::presentAlerts()
{
    constexpr int kMostInView = 3;
    const Json& alerts = member(m_run.details(), "alerts");
    if (std::exchange(m_shownAlerts, alerts) == alerts)
        return;
    m_alerts->clear();
    for (const auto& alert : alerts) {
        const QString text = m_run.run().at("steps").size() > 1
                                 ? tr("%1: %2").arg(textOf(alert.at("step")), textOf(alert.at("text")))
                                 : textOf(alert.at("text"));
        auto* item = new QTreeWidgetItem(m_alerts, {text});
        item->setIcon(0, Theme::icon("problem", Tone::Warning));
        item->setToolTip(0, plainTip(dateTimeText(alert.at("time")) + '\n' + text));
    }
    m_alerts->setVisible(!alerts.empty());
    m_alerts->setFixedHeight(
        std::min(kMostInView, m_alerts->topLevelItemCount()) * std::max(0, m_alerts->sizeHintForRow(0)) + 2);
}

void RunHeading::retry()
{
    m_run.engine().perform(
        this, [id = m_run.id()](EngineClient& client) { return startRun(client, prepareRetry(client, id)); },
        [this](const Result<Json>& run) {
            if (run)
                emit runStarted(run->at("id"));
            else
                emit failed(run.error().what());
        });
}

} // namespace trainyard
