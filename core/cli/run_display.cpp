#include "cli/run_display.h"

#include "base/units.h"
#include "cli/terminal.h"
#include "client/project_requests.h"
#include "client/run_requests.h"

#include <sys/ioctl.h>

#include <set>

namespace trainyard {
namespace {

std::string progressBar(double progress)
{
    constexpr int kCells = 20;
    std::string bar;
    for (int cell = 0; cell < kCells; ++cell)
        bar += cell < std::lround(progress * kCells) ? "█" : "░";
    return phrase("%1 %2%  ", bar, std::lround(progress * 100));
}

bool hasFailed(const api::Step& step)
{
    return step.state == State::Failed || step.state == State::Rejected;
}

std::string detailsOf(const api::Step& step)
{
    if (step.state != State::Running && step.state != State::Paused && !hasOutputs(step.state))
        return split(step.reason, '\n').front();
    std::string details = step.progress ? progressBar(*step.progress) : "";
    if (step.attempts > 1)
        details += phrase("attempt %1  ", step.attempts);
    for (const auto& [port, output] : step.outputs) {
        if (output.value)
            details += shortened(replaced(plainText(*output.value), "\n", " ")) + "  ";
    }
    details += metricsText(step.metrics) + (step.metricsFromLog ? "  (read from the log)" : "");
    return details.empty() && step.state == State::Running ? step.reason : details;
}

std::string padded(const std::string& text, std::size_t width)
{
    return text + std::string(width - std::min(width, displayWidth(text)), ' ');
}

std::string describeAlert(const std::string& step, const std::string& text)
{
    return phrase("! %1: %2", step, text);
}

std::string describeKeptFiles(const api::Run& run)
{
    constexpr int kMostSteps = 5;
    std::string text;
    int count = 0;
    for (const auto& name : stepsInOrder(run)) {
        const api::Step& step = run.steps.at(name);
        const auto& kept = step.details.kept;
        // The checkpoints of a built-in step that has its model are no news.
        if (!kept || (step.uses != "command" && hasOutputs(step.state)) || ++count > kMostSteps)
            continue;
        text += phrase("%1 left %2 %3 (%4) in %5\n", name, kept->count, kept->count == 1 ? "file" : "files",
                       bytesText(static_cast<double>(kept->size)), kept->folder);
        if (count == 1)
            text += phrase("  To copy out: trainyard runs files %1 %2 -o FOLDER\n", run.id, name);
    }
    return count > kMostSteps ? text + phrase("%1 more steps left files.\n", count - kMostSteps) : text;
}

std::string describeOrigin(const api::Run& run, const std::optional<Project>& project)
{
    if (!project)
        return run.source == "mlflow" || run.source == "vertex" ? api::titleOf(run) : run.file;
    std::string text = phrase("%1\nin %2", join(project->command, " "), project->folder);
    if (const auto git = gitStateOf(*project))
        text += phrase(" at commit %1%2", git->commit.substr(0, 10),
                       git->diff.empty() ? "" : " with uncommitted changes");
    return text;
}

} // namespace

std::string describeRun(const api::Run& run, const api::RunDetails& details)
{
    std::vector<Strings> rows{{"STEP", "STATE", "TIME", ""}};
    for (const auto& name : stepsInOrder(run)) {
        const api::Step& step = run.steps.at(name);
        rows.push_back({name, stateLabel(step.state), elapsedText(step), detailsOf(step)});
    }
    std::string text = phrase("%1, started %2\n\n%3", describeOrigin(run, projectOf(details)),
                              timeText(run.started), alignedRows(rows));
    if (const auto& parent = run.forkOf)
        text += phrase("\n%1 was forked from run %2%3.", parent->step, parent->run,
                       parent->at ? phrase(" at %1", parent->at.value_or(0)) : "");
    for (const auto& alert : details.alerts)
        text += "\n" + describeAlert(alert.step, alert.text);
    if (const api::RunUsage& usage = details.usage; usage.gpuHours > 0) {
        text += phrase("\n%1 GPU-hours", roundedText(usage.gpuHours, 3));
        if (usage.kilowattHours)
            text += phrase(", %1 kWh", roundedText(*usage.kilowattHours, 3));
        if (usage.cost)
            text += phrase(", cost %1 %2", roundedText(*usage.cost, 3), usage.currency);
    }
    return text + describeOutcome(run);
}

std::string describeOutcome(const api::Run& run, bool quotesLogs)
{
    std::string text = "\n";
    // A group only repeats why one of its steps failed.
    std::set<std::string> explained;
    for (const auto& [name, step] : run.steps) {
        const auto slash = name.rfind('/');
        if (slash == std::string::npos || !hasFailed(step))
            continue;
        const std::string group = name.substr(0, slash);
        explained.insert({group, group.ends_with(']') ? group.substr(0, group.rfind('[')) : group});
    }
    for (const auto& name : stepsInOrder(run)) {
        const api::Step& step = run.steps.at(name);
        for (const auto& warning : step.details.warnings)
            text += phrase("%1: warning: %2\n", name, warning);
        if (!hasFailed(step) || explained.contains(name))
            continue;
        text += phrase("%1: %2\n", name, step.reason);
        const Strings tail = quotesLogs ? step.details.logTail.value_or(Strings()) : Strings();
        // A built-in step's reason is the end of its log.
        if (!tail.empty() && !join(tail, "\n").ends_with(step.reason))
            text += phrase("  | %1\n", join(tail, "\n  | "));
        if (!tail.empty())
            text += phrase("  The whole log: trainyard runs logs %1 %2\n", run.id, name);
        text += "\n";
    }
    return text + describeKeptFiles(run) +
           phrase("Run %1 of %2: %3 after %4.", run.id, run.pipeline, stateName(api::shownState(run)),
                  elapsedText(run));
}

RunDisplay::RunDisplay(std::FILE* stream) : m_stream(stream), m_live(isTerminal(stream)) {}

RunDisplay::~RunDisplay()
{
    std::fputs(eraseLiveLines().c_str(), m_stream);
}

void RunDisplay::update(const api::Run& run, const api::Event& event)
{
    std::string text = eraseLiveLines();
    if (const auto* changed = std::get_if<api::StepEvent>(&event)) {
        text += news(changed->name, changed->step);
    } else if (const auto* alert = std::get_if<api::AlertEvent>(&event)) {
        text += describeAlert(alert->step, alert->text) + "\n";
    } else if (std::holds_alternative<api::HelloEvent>(event)) {
        const Strings names = stepsInOrder(run);
        for (const auto& name : names)
            m_nameWidth = std::max(m_nameWidth, displayWidth(name));
        for (const auto& name : names)
            text += news(name, run.steps.at(name));
    }
    text += m_live ? liveLines(run) : "";
    std::fputs(text.c_str(), m_stream);
    std::fflush(m_stream);
}

std::string RunDisplay::news(const std::string& name, const api::Step& step)
{
    constexpr std::chrono::seconds kReminderInterval(2);
    if (hasEnded(step.state)) {
        m_running.erase(name);
        return m_ended.insert(name).second ? line(name, step) + "\n" : "";
    }
    if (step.state != State::Running) {
        const bool newWait = step.state == State::Queued && m_waits.insert(step.reason).second;
        return m_running.erase(name) > 0 || newWait ? line(name, step) + "\n" : "";
    }
    auto& [attempt, shown] = m_running[name];
    if (m_live || (step.attempts == attempt && Clock::now() - shown < kReminderInterval))
        return {};
    attempt = step.attempts;
    shown = Clock::now();
    return line(name, step) + "\n";
}

std::string RunDisplay::line(const std::string& name, const api::Step& step) const
{
    const std::string text =
        phrase("%1  %2  %3  %4", padded(name, m_nameWidth), padded(stateLabel(step.state, m_stream), 9),
               padded(elapsedText(step), 7), detailsOf(step));
    return std::string(trimmed(text));
}

std::string RunDisplay::liveLines(const api::Run& run)
{
    winsize size{};
    ::ioctl(::fileno(m_stream), TIOCGWINSZ, &size);
    const auto room = static_cast<std::size_t>(std::max(size.ws_row > 0 ? size.ws_row - 2 : 10, 1));
    // Wrapping is off meanwhile, since a wrapped line could not be erased by counting lines.
    std::string text = "\x1b[?7l";
    for (auto running = m_running.begin(); running != m_running.end() && m_liveLineCount < room;
         ++running, ++m_liveLineCount)
        text += line(running->first, run.steps.at(running->first)) + "\n";
    return text + "\x1b[?7h";
}

std::string RunDisplay::eraseLiveLines()
{
    const auto count = std::exchange(m_liveLineCount, 0);
    return count == 0 ? "" : phrase("\r\x1b[%1A\x1b[J", count);
}

} // namespace trainyard
