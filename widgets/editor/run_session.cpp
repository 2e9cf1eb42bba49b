#include "editor/run_session.h"

#include "client/run_requests.h"
#include "contract/steering.h"
#include "kit/text.h"
#include "pipeline/importers/importers.h"
#include "pipeline/instance_names.h"

#include <QGuiApplication>
#include <QWindow>

namespace trainyard {

RunSession::RunSession(PipelineDocument& document, EngineLink& engine) : m_document(document), m_run(engine)
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(120);
    connect(&m_pause, &QTimer::timeout, this, [this] { m_outlook.request(); });
    connect(&document, &PipelineDocument::changed, this, &RunSession::documentChanged);
    connect(&m_run, &RunWatch::runChanged, this, [this] {
        m_planIsCurrent = false;
        if (!m_run.isActive())
            replan();
        emit changed();
    });
    // The files may have been edited while the user was elsewhere.
    connect(qGuiApp, &QGuiApplication::focusWindowChanged, this, [this](const QWindow* window) {
        if (window && window->type() == Qt::Window && m_run.engine().isListening())
            replan();
    });
    connect(&engine, &EngineLink::happened, this, [this](const api::Event& event) {
        if (const auto* ofRun = std::get_if<api::RunEvent>(&event))
            adoptIfOurs(ofRun->run);
    });
    engine.call(this, api::listRuns, {.limit = 50}, [this](const Result<std::vector<api::Run>>& runs) {
        for (const auto& run : runs ? *runs : std::vector<api::Run>())
            adoptIfOurs(run);
    });
    documentChanged(true);
}

// A run of this file that was started elsewhere, or before the window was last closed.
void RunSession::adoptIfOurs(const api::Run& run)
{
    if (isBusy() || run.ended || run.file != m_document.file().native() ||
        (run.state == State::Paused && !m_run.id().empty()))
        return;
    m_runIsCurrent = !m_document.isModified() && !run.forkOf;
    m_run.watch(run.id);
}

void RunSession::documentChanged(bool inMeaning)
{
    if (!inMeaning)
        return;
    std::erase_if(m_overrides,
                  [this](const auto& entry) { return !m_document.pipeline().params.contains(entry.first); });
    m_runIsCurrent = m_planIsCurrent = false;
    setProblems(m_document.reading().problems);
    replan();
    emit changed();
}

void RunSession::setProblems(Problems problems)
{
    m_problems = std::move(problems);
    // An empty canvas is a beginning, not a mistake.
    std::erase_if(m_problems,
                  [](const Problem& problem) { return problem.step.empty() && problem.field == "steps"; });
    m_firstProblems.clear();
    for (std::size_t i = 0; i < m_problems.size(); ++i) {
        // It also shows on the groups around its step.
        m_problems[i].step = withoutNumbers(m_problems[i].step);
        for (Strings ids = split(m_problems[i].step, '/'); !ids.empty(); ids.pop_back())
            m_firstProblems.emplace(join(ids, "/"), i);
    }
}

void RunSession::setOverrides(Overrides overrides)
{
    m_overrides = std::move(overrides);
    documentChanged(true);
}

void RunSession::fetchOutlook()
{
    m_run.engine().perform(
        this,
        [source = m_document.source(m_overrides)](EngineClient& client) {
            const PipelineReading reading = readAndCheckFiles(source);
            Outlook outlook{reading.problems};
            try {
                PipelineSource sound = source;
                sound.text = runnablePart(source, reading);
                if (!sound.text.empty())
                    outlook.plan = requestPlan(client, prepareSubmission(client, sound, source.file));
            } catch (const Error& error) {
                outlook.planError = error.what();
            }
            return outlook;
        },
        [this](const Result<Outlook>& outlook) {
            if (!m_outlook.finished() || m_pause.isActive() || !outlook)
                return;
            Problems problems = outlook->problems;
            if (!outlook->planError.empty())
                problems.push_back({.field = "plan", .message = outlook->planError});
            setProblems(std::move(problems));
            m_plan = outlook->plan.steps;
            m_planIsCurrent = true;
            emit changed();
        });
}

bool RunSession::showsRunOf(const std::string& name, const Step* declared) const
{
    const api::Step* inRun = m_run.step(name);
    // A step that "run up to here" left out was skipped without ever ending.
    if (!inRun || (inRun->state == State::Skipped && !inRun->ended))
        return false;
    if (m_run.isActive())
        return true;
    // What the plan cannot foresee says nothing against the run.
    const bool cacheable = declared && declared->type && declared->cache && !declared->alwaysRuns &&
                           !declared->text && m_plan.contains(name);
    const bool outdated = m_planIsCurrent && cacheable && hasOutputs(inRun->state) && !m_plan.at(name).cached;
    return m_runIsCurrent && !outdated;
}

NodeStatus RunSession::statusOf(const std::string& step) const
{
    const std::string name = wholeName(step);
    const Step* declared = m_document.pipeline().find(step);
    if (const auto problem = m_firstProblems.find(withoutNumbers(name)); problem != m_firstProblems.end())
        return problemStatus(m_problems[problem->second]);
    if (showsRunOf(name, declared))
        return m_run.statusOf(name);
    if (m_plan.contains(name))
        return planStatus(m_plan.at(name));
    if (!m_planIsCurrent || (declared && isBoundary(*declared)))
        return {};
    if (m_plan.contains(outermostStep(name)))
        return {{"pending", tr("Open")}, {}, tr("until its group starts")};
    return {{"pending", tr("Blocked")}, {}, tr("by a problem before it")};
}

const api::Output* RunSession::outputAt(const PortRef& port) const
{
    const PortRef origin = m_document.groupPath().origin(m_document.reading().pipeline, port);
    const api::Outputs* outputs = nullptr;
    if (m_runIsCurrent && showsRunOf(origin.step, m_document.pipeline().find(port.step)))
        outputs = &m_run.step(origin.step)->outputs;
    else if (const auto planned = m_plan.find(origin.step); planned != m_plan.end()) {
        const auto& known = planned->second.outputs;
        outputs = known ? &*known : nullptr;
    }
    return outputs && outputs->contains(origin.port) ? &outputs->at(origin.port) : nullptr;
}

bool RunSession::isPaused() const
{
    const auto& run = m_run.run();
    return run && run->state == State::Paused;
}

void RunSession::startWith(Overrides overrides)
{
    m_run.watch({});
    setOverrides(std::move(overrides));
    submit({}, false);
}

void RunSession::submit(const std::string& until, bool force, const std::string& retryOf)
{
    m_starting = m_runIsCurrent = true;
    emit changed();
    m_run.engine().perform(
        this,
        [source = m_document.source(m_overrides), step = until, force, retryOf](EngineClient& client) {
            const std::string until = outermostStep(step);
            PipelineSource chosen = source;
            if (const PipelineReading reading = readAndCheckFiles(source); !reading.problems.empty()) {
                chosen.text = until.empty() ? "" : runnablePart(source, reading, until);
                if (chosen.text.empty())
                    throw badInput(
                        tr("Nothing was run. %1").arg(qs(reading.problems.front().summary())).toStdString());
            }
            Submission submission = prepareSubmission(client, chosen, source.file);
            submission.until = until;
            submission.retryOf = retryOf;
            if (force)
                submission.force = {step};
            return startRun(client, submission);
        },
        [this](const Result<api::Run>& run) {
            m_starting = false;
            if (run) {
                m_run.watch(run->id);
                return;
            }
            m_runIsCurrent = false;
            replan();
            emit changed();
            emit failedToStart(run.error().what());
        });
}

void RunSession::retry()
{
    m_run.engine().call(this, api::getSubmission, {m_run.id()},
                        [this](const Result<api::Submission>& submission) {
                            if (!submission)
                                emit failedToStart(submission.error().what());
                            else if (!isBusy())
                                submit(submission->until, false, m_run.id());
                        });
}

void RunSession::resume()
{
    m_run.engine().call(this, api::resumeRun, {m_run.id()}, [this](const Result<api::Run>& run) {
        if (!run)
            emit failedToStart(run.error().what());
    });
}

void RunSession::cancel()
{
    if (m_run.isActive())
        m_run.engine().call(this, api::cancelRun, {m_run.id()}, [](const auto&) {});
}

} // namespace trainyard
