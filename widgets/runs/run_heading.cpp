#include "runs/run_heading.h"

#include "client/project_requests.h"
#include "client/run_requests.h"
#include "contract/run_labels.h"
#include "runs/steering_buttons.h"

#include <QHeaderView>
#include <QRegularExpression>

namespace trainyard {
namespace {

// As it could be typed into a shell.
QString commandLineOf(const Strings& words)
{
    static const QRegularExpression plain(QRegularExpression::anchoredPattern("[\\w@%+=:,./-]+"));
    QStringList quoted;
    for (const auto& word : words) {
        QString text = qs(word);
        quoted << (plain.match(text).hasMatch() ? text : "'" + text.replace("'", "'\\''") + "'");
    }
    return quoted.join(' ');
}

} // namespace

RunHeading::RunHeading(RunWatch& run)
    : m_run(run),
      m_cancel(makeButton(
          tr("Cancel"),
          [this] { m_run.engine().call(this, api::cancelRun, {m_run.id()}, [](const auto&) {}); })),
      m_open(
          makeButton(tr("Open pipeline"), [this] { emit pipelineWanted(kPipelineOfRun + qs(m_run.id())); })),
      m_parent(makeButton(tr("Show the parent"), [this] {
          if (const auto& fork = m_run.run())
              emit runStarted(fork->forkOf.value_or(api::ForkOrigin()).run);
      }))
{
    auto* steering = new SteeringButtons(run);
    connect(steering, &SteeringButtons::runStarted, this, &RunHeading::runStarted);
    connect(steering, &SteeringButtons::failed, this, &RunHeading::failed);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QWidget* top = makeRow({m_title, steering, m_cancel, m_retry, m_open});
    m_facts->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_parent->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_parent->hide();
    m_command->setFont(Theme::codeFont());
    m_command->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_command->setObjectName("command");
    m_alerts->setObjectName("alerts");
    m_alerts->setAccessibleName(tr("Alerts"));
    m_alerts->setSelectionMode(QAbstractItemView::NoSelection);
    m_alerts->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_alerts->hide();
    fillWith(this, makeColumn({makeColumn({top, makeRow({m_facts, m_parent}), m_command, m_note},
                                          Theme::kMargin - 4, 2),
                               m_alerts}));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    for (const auto signal : {&RunWatch::runChanged, &RunWatch::ticked, &RunWatch::detailsChanged})
        connect(&run, signal, this, &RunHeading::present);
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
        connect(m_alerts, signal, this, [this](QTreeWidgetItem* item) {
            const api::RunAlert alert =
                m_shownAlerts.at(static_cast<std::size_t>(m_alerts->indexOfTopLevelItem(item)));
            emit alertOpened(alert.step, alert.time);
        });
    }
}

void RunHeading::present()
{
    if (!m_run.run())
        return;
    const api::Run& run = *m_run.run();
    m_title->setText(qs(shortened(api::titleOf(run), 80)));
    const bool piped = run.source == "pipeline";
    const auto project = m_run.details() ? projectOf(*m_run.details()) : std::nullopt;
    const api::GitState git = (project ? gitStateOf(*project) : std::nullopt).value_or(api::GitState());
    QString commit = qs(git.commit).left(10);
    if (!commit.isEmpty()) {
        commit = (git.diff.empty() ? tr("commit %1") : tr("commit %1 with changes")).arg(commit);
        if (!git.branch.empty())
            commit += QStringLiteral(" (%1)").arg(qs(git.branch));
    }
    const auto parentTag = run.tags.find("mlflow.parentRunId");
    const QString parent = parentTag == run.tags.end() ? QString() : qs(parentTag->second).left(10);
    QString forked;
    if (const auto& origin = run.forkOf) {
        forked = origin->at
                     ? tr("forked from run %1 at %2")
                           .arg(qs(origin->run).left(10), QLocale().toString(qint64{origin->at.value_or(0)}))
                     : tr("forked from run %1").arg(qs(origin->run).left(10));
    }
    m_parent->setVisible(!forked.isEmpty());
    QStringList facts{run.pausing ? tr("Pausing") : Theme::look(api::shownState(run)).word,
                      elapsedText(run),
                      tr("Run %1").arg(qs(m_run.id().substr(0, 10))),
                      run.pipeline == api::titleOf(run) ? QString() : qs(run.pipeline),
                      piped                    ? QString()
                      : run.source == "mlflow" ? tr("logged through MLflow")
                      : run.source == "vertex" ? tr("logged through Vertex AI's SDK")
                      : run.source == "wandb"  ? tr("logged through W&B")
                                               : tr("imported from TensorBoard"),
                      parent.isEmpty() ? parent : tr("part of run %1").arg(parent),
                      forked,
                      commit,
                      usageText(),
                      qs(shortened(join(tagLabels(run.tags)), 120))};
    facts.removeAll({});
    m_facts->setText(
        (facts.join(QStringLiteral("  ·  ")) + '\n' + qs(run.reason).section('\n', 0, 0)).trimmed());
    m_command->setText(
        project ? qs(shortened(commandLineOf(project->command).toStdString(), 400)).replace('\n', ' ')
                : QString());
    m_command->setToolTip(project ? plainTip(qs(project->folder)) : QString());
    m_command->setVisible(project.has_value());
    m_note->setText(qs(shortened(run.note, 400)).section('\n', 0, 3));
    m_note->setVisible(!m_note->text().isEmpty());
    m_cancel->setVisible(m_run.isActive() && piped);
    // A pipeline can be run without having been saved.
    std::error_code error;
    const bool hasFile = piped && !project && fs::is_regular_file(run.file, error);
    m_open->setVisible(piped && fs::path(run.file).filename() != kCommandFile);
    const bool hasFolder = project && fs::exists(project->folder, error);
    m_retry->setVisible((hasFile || hasFolder) && !m_run.isActive() && run.state != State::Succeeded);
    presentAlerts();
}

QString RunHeading::usageText() const
{
    if (!m_run.details() || m_run.details()->usage.gpuHours == 0)
        return {};
    const api::RunUsage& usage = m_run.details()->usage;
    const auto amount = [](double value) { return qs(roundedText(value, 3)); };
    QStringList parts{tr("%1 GPU-hours").arg(amount(usage.gpuHours)),
                      usage.kilowattHours ? tr("%1 kWh").arg(amount(*usage.kilowattHours))
                                          : tr("energy unavailable")};
    if (usage.cost)
        parts << tr("cost %1 %2").arg(QLocale().toString(*usage.cost, 'f', 2), qs(usage.currency)).trimmed();
    return parts.join(", ");
}

void RunHeading::presentAlerts()
{
    constexpr int kMostInView = 3;
    const auto alerts = m_run.details() ? m_run.details()->alerts : std::vector<api::RunAlert>();
    if (std::exchange(m_shownAlerts, alerts) == alerts)
        return;
    m_alerts->clear();
    const auto& run = m_run.run();
    const bool namesStep = run && run->steps.size() > 1;
    for (const auto& alert : alerts) {
        const QString text = namesStep ? tr("%1: %2").arg(qs(alert.step), qs(alert.text)) : qs(alert.text);
        auto* item = new QTreeWidgetItem(m_alerts, {text});
        item->setIcon(0, Theme::icon("problem", Tone::Warning));
        item->setToolTip(0, plainTip(dateTimeText(alert.time) + '\n' + text));
    }
    m_alerts->setVisible(!alerts.empty());
    m_alerts->setFixedHeight(
        std::min(kMostInView, m_alerts->topLevelItemCount()) * std::max(0, m_alerts->sizeHintForRow(0)) + 2);
}

void RunHeading::retry()
{
    m_run.engine().perform(
        this, [id = m_run.id()](EngineClient& client) { return startRun(client, prepareRetry(client, id)); },
        [this](const Result<api::Run>& run) {
            if (run)
                emit runStarted(run->id);
            else
                emit failed(run.error().what());
        });
}

} // namespace trainyard
