#include "triggers/trigger_detail.h"

#include "triggers/firing_list.h"
#include "triggers/form_rows.h"
#include "triggers/trigger_looks.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenu>

namespace trainyard {

TriggerDetail::TriggerDetail(EngineLink& engine)
    : m_engine(engine),
      m_pause(makeButton({}, [this] { post(m_trigger.at("paused") == true ? "resume" : "pause"); })),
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
    connect(
        m_history, &FiringList::actionWanted, this,
        [this](const std::string& action, const std::string& firing) { post(action, {{"firing", firing}}); });
}

QMenu* TriggerDetail::makeMenu()
{
    auto* menu = new QMenu(this);
    menu->addAction(tr("Open the pipeline"), this,
                    [this] { emit pipelineWanted(textOf(m_trigger.at("file"))); });
    QAction* retry =
        menu->addAction(tr("Try again all that could not start"), this, [this] { post("retry"); });
    QAction* drop = menu->addAction(tr("Drop all that have not started"), this, [this] { post("drop"); });
    QAction* renew = menu->addAction(tr("Make a new secret…"), this, [this] {
        m_banner->present(tr("Callers that use the present secret will be refused."),
                          {{tr("Make a new secret"), [this] { post("secret"); }}, {tr("Keep"), [] {}}});
    });
    menu->addSeparator();
    menu->addAction(tr("Delete…"), this, [this] {
        m_banner->present(
            tr("Delete %1 and its history? Its runs stay.").arg(m_title->text()),
            {{tr("Delete"), [this] { call({"DELETE", {"triggers", id()}}); }}, {tr("Keep"), [] {}}});
    });
    connect(menu, &QMenu::aboutToShow, this, [=, this] {
        retry->setEnabled(m_trigger.at("failed") != 0);
        drop->setEnabled(m_trigger.at("failed") != 0 || m_trigger.at("waiting") != 0);
        renew->setVisible(m_trigger.contains("url"));
    });
    return menu;
}

void TriggerDetail::present(const Json& trigger)
{
    if (member(m_trigger, "id") != trigger.at("id"))
        m_banner->present({});
    m_trigger = trigger;
    m_title->setText(textOf(trigger.at("name")));
    m_pause->setText(trigger.at("paused") == true ? tr("Resume") : tr("Pause"));
    QStringList problems{textOf(trigger.at("problem"))};
    if (const int failed = trigger.at("failed"); failed > 0)
        problems << (failed == 1
                         ? tr("One event could not start its run. The history says why.")
                         : tr("%1 events could not start their runs. The history says why.").arg(failed));
    m_problem->setText(problems.join('\n').trimmed());
    m_problem->setVisible(!m_problem->text().isEmpty());
    presentFacts();
    m_history->follow(id());
}

void TriggerDetail::presentFacts()
{
    Json facts = m_trigger;
    for (const auto* changing : {"last", "waiting", "failed", "problem"})
        facts.erase(changing);
    if (std::exchange(m_shownFacts, facts) == facts)
        return;
    QStringList parameters;
    for (const auto& [name, value] : facts.at("pass").items())
        parameters << tr("%1 = the event's %2").arg(qs(name), textOf(value));
    for (const auto& [name, value] : facts.at("params").items()) {
        if (!facts.at("pass").contains(name))
            parameters << QStringLiteral("%1 = %2").arg(qs(name), textOf(value).left(100));
    }
    const QHash<QString, QString> overlaps = {{"queue", tr("An event waits for the run before it")},
                                              {"skip", tr("An event is skipped while a run is going")},
                                              {"allow", tr("Runs go on side by side")}};
    const QHash<QString, QString> missed = {{"latest", tr("The latest is made up for")},
                                            {"all", tr("Each is made up for, up to 100")},
                                            {"none", tr("They are passed over")}};
    QList<QWidget*> rows;
    const auto add = [&](const QString& label, const QString& text) {
        if (text.isEmpty())
            return;
        QLabel* value = makeParagraph(text);
        value->setAccessibleName(label);
        rows << makeFormRow(label, value);
    };
    add(tr("Starts on"), triggerSummary(facts));
    add(tr("Address"), textOf(member(facts, "url")));
    add(tr("Pipeline"), textOf(facts.at("file")));
    add(tr("Parameters"), parameters.join(QStringLiteral("  ·  ")));
    add(tr("Overlap"), overlaps.value(textOf(facts.at("overlap"))));
    add(tr("Missed times"), missed.value(textOf(member(facts.at("source"), "missed"))));
    add(tr("Next times"), scheduledLines(facts.at("next")));
    replaceContent(m_facts, makeColumn(rows, 0, 6));
}

void TriggerDetail::revealSecret(const std::string& secret)
{
    m_banner->present(
        tr("Its secret, shown only this once:  %1\nCall the address with POST and the header "
           "Authorization: Bearer SECRET.")
            .arg(qs(secret)),
        {{tr("Copy the secret"), [secret] { QGuiApplication::clipboard()->setText(qs(secret)); }}});
}

void TriggerDetail::runNow()
{
    Json values = Json::object();
    if (textOf(m_trigger.at("kind")) == "folder" && !m_trigger.at("pass").empty()) {
        const QFileInfo file(QFileDialog::getOpenFileName(this, tr("The file to run for"),
                                                          textOf(m_trigger.at("source").at("folder"))));
        if (!file.isFile())
            return;
        values = {{"path", file.filePath().toStdString()}, {"name", file.fileName().toStdString()}};
    }
    post("firings", {{"idempotency_key", randomHex(16)}}, {{"values", values}});
}

void TriggerDetail::post(const std::string& action, const QueryValues& query, const Json& body)
{
    call({"POST", {"triggers", id(), action}, query, body});
}

void TriggerDetail::call(const ApiCall& request)
{
    m_engine.call(this, request, [this](const Result<Json>& answer) {
        if (!answer)
            m_banner->present(answer.error().what());
        else if (answer->contains("secret"))
            revealSecret(answer->at("secret"));
    });
}

} // namespace trainyard
