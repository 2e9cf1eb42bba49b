#include "triggers/trigger_detail.h"

#include "triggers/firing_list.h"
#include "triggers/form_rows.h"
#include "triggers/trigger_looks.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenu>

namespace trainyard {
namespace {

// Empty if the trigger's kind has no such setting.
QString settingText(const api::TriggerDefinition& definition, const std::string& name)
{
    return definition.source.contains(name) ? textOf(definition.source.at(name)) : QString();
}

} // namespace

template <typename Params, typename Answer>
void TriggerDetail::send(const api::Route<Params, Answer>& route, const std::type_identity_t<Params>& params)
{
    m_engine.call(this, route, params, [this](const Result<Answer>& answer) {
        if (!answer) {
            m_banner->present(answer.error().what());
        } else if constexpr (std::is_same_v<Answer, api::Trigger>) {
            if (!answer->secret.empty())
                revealSecret(answer->secret);
        }
    });
}

TriggerDetail::TriggerDetail(EngineLink& engine)
    : m_engine(engine),
      m_pause(makeButton(
          {}, [this] { send(m_trigger.paused ? api::resumeTrigger : api::pauseTrigger, {m_trigger.id}); })),
      m_history(new FiringList(engine))
{
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_problem->setObjectName("hint");
    m_problem->setAccessibleName(tr("The trigger's problem"));
    QWidget* heading = makeRow({m_title, makeButton(tr("Run now"), [this] { runNow(); }), m_pause,
                                makeButton(tr("Edit"), [this] { emit editWanted(m_trigger); }),
                                makeMenuButton("more", tr("More for this trigger"), makeMenu())});
    heading->setObjectName("toolbar");
    heading->layout()->setContentsMargins(Theme::kMargin, Theme::kGap, Theme::kMargin, Theme::kGap);
    QWidget* about = makeColumn({m_problem, m_facts, makeLabel(tr("HISTORY"), "section")}, 0, Theme::kGap);
    about->layout()->setContentsMargins(Theme::kMargin, Theme::kMargin, Theme::kMargin, 4);
    QWidget* whole = makeColumn({heading, m_banner, about, m_history});
    static_cast<QBoxLayout*>(whole->layout())->setStretchFactor(m_history, 1);
    fillWith(this, whole);

    connect(m_history, &FiringList::runWanted, this, &TriggerDetail::runWanted);
    connect(m_history, &FiringList::retryWanted, this,
            [this](std::int64_t firing) { send(api::retryFirings, {m_trigger.id, firing}); });
    connect(m_history, &FiringList::dropWanted, this,
            [this](std::int64_t firing) { send(api::dropFirings, {m_trigger.id, firing}); });
}

QMenu* TriggerDetail::makeMenu()
{
    auto* menu = new QMenu(this);
    menu->addAction(tr("Open the pipeline"), this,
                    [this] { emit pipelineWanted(qs(m_trigger.definition.file)); });
    QAction* retry = menu->addAction(tr("Try again all that could not start"), this,
                                     [this] { send(api::retryFirings, {m_trigger.id}); });
    QAction* drop = menu->addAction(tr("Drop all that have not started"), this,
                                    [this] { send(api::dropFirings, {m_trigger.id}); });
    QAction* renew = menu->addAction(tr("Make a new secret…"), this, [this] {
        m_banner->present(
            tr("Callers that use the present secret will be refused."),
            {{tr("Make a new secret"), [this] { send(api::renewTriggerSecret, {m_trigger.id}); }},
             {tr("Keep"), [] {}}});
    });
    menu->addSeparator();
    menu->addAction(tr("Delete…"), this, [this] {
        m_banner->present(
            tr("Delete %1 and its history? Its runs stay.").arg(m_title->text()),
            {{tr("Delete"), [this] { send(api::deleteTrigger, {m_trigger.id}); }}, {tr("Keep"), [] {}}});
    });
    connect(menu, &QMenu::aboutToShow, this, [=, this] {
        retry->setEnabled(m_trigger.failed != 0);
        drop->setEnabled(m_trigger.failed != 0 || m_trigger.waiting != 0);
        renew->setVisible(!m_trigger.url.empty());
    });
    return menu;
}

void TriggerDetail::present(const api::Trigger& trigger)
{
    if (m_trigger.id != trigger.id)
        m_banner->present({});
    m_trigger = trigger;
    m_title->setText(qs(trigger.definition.name));
    m_pause->setText(trigger.paused ? tr("Resume") : tr("Pause"));
    QStringList problems{qs(trigger.problem)};
    if (const std::size_t failed = trigger.failed; failed > 0)
        problems << (failed == 1
                         ? tr("One event could not start its run. The history says why.")
                         : tr("%1 events could not start their runs. The history says why.").arg(failed));
    m_problem->setText(problems.join('\n').trimmed());
    m_problem->setVisible(!m_problem->text().isEmpty());
    presentFacts();
    m_history->follow(trigger.id);
}

void TriggerDetail::presentFacts()
{
    const api::TriggerDefinition& definition = m_trigger.definition;
    QStringList parameters;
    for (const auto& [name, value] : definition.pass)
        parameters << tr("%1 = the event's %2").arg(qs(name), qs(value));
    for (const auto& [name, value] : definition.params) {
        if (!definition.pass.contains(name))
            parameters << QStringLiteral("%1 = %2").arg(qs(name), textOf(value).left(100));
    }
    const QHash<QString, QString> overlaps = {{"queue", tr("An event waits for the run before it")},
                                              {"skip", tr("An event is skipped while a run is going")},
                                              {"allow", tr("Runs go on side by side")}};
    const QHash<QString, QString> missed = {{"latest", tr("The latest is made up for")},
                                            {"all", tr("Each is made up for, up to 100")},
                                            {"none", tr("They are passed over")}};
    const QList<std::pair<QString, QString>> facts = {
        {tr("Starts on"), triggerSummary(m_trigger)},
        {tr("Address"), qs(m_trigger.url)},
        {tr("Pipeline"), qs(definition.file)},
        {tr("Parameters"), parameters.join(QStringLiteral("  ·  "))},
        {tr("Overlap"), overlaps.value(qs(definition.overlap.value_or("")))},
        {tr("Missed times"), missed.value(settingText(definition, "missed"))},
        {tr("Next times"), scheduledLines(m_trigger.next)}};
    if (std::exchange(m_shownFacts, facts) == facts)
        return;

    QList<QWidget*> rows;
    for (const auto& [label, text] : facts) {
        if (text.isEmpty())
            continue;
        QLabel* value = makeParagraph(text);
        value->setAccessibleName(label);
        rows << makeFormRow(label, value);
    }
    replaceContent(m_facts, makeColumn(rows, 0, 6));
}

void TriggerDetail::revealSecret(const std::string& secret)
{
    m_banner->inform(
        tr("Its secret, shown only this once:  %1\nCall the address with POST and the header "
           "Authorization: Bearer SECRET.")
            .arg(qs(secret)),
        {{tr("Copy the secret"), [secret] { QGuiApplication::clipboard()->setText(qs(secret)); }}});
}

void TriggerDetail::runNow()
{
    api::EventByHand event;
    if (m_trigger.definition.kind == "folder" && !m_trigger.definition.pass.empty()) {
        const QFileInfo file(QFileDialog::getOpenFileName(this, tr("The file to run for"),
                                                          settingText(m_trigger.definition, "folder")));
        if (!file.isFile())
            return;
        event.values = {{"path", file.filePath().toStdString()}, {"name", file.fileName().toStdString()}};
    }
    send(api::fireTrigger, {m_trigger.id, randomHex(16), event});
}

} // namespace trainyard
