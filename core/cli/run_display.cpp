#include "cli/run_display.h"

#include "client/run_requests.h"

#include "base/units.h"
#include "cli/terminal.h"
#include "contract/run_labels.h"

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

std::string detailsOf(const Json& step)
{
    const State state = stateOf(step);
    if (state != State::Running && !hasOutputs(state))
        return split(plainText(step.at("reason")), '\n').front();
    std::string details = step.contains("progress") ? progressBar(step.at("progress")) : "";
    if (step.at("attempts") > 1)
        details += phrase("attempt %1  ", plainText(step.at("attempts")));
    for (const auto& output : step.at("outputs")) {
        if (output.contains("value"))
            details += shortened(replaced(plainText(output.at("value")), "\n", " ")) + "  ";
    }
    details += metricsText(step.at("metrics"));
    return details.empty() && state == State::Running ? plainText(step.at("reason")) : details;
}

std::string padded(const std::string& text, std::size_t width)
{
    return text + std::string(width - std::min(width, displayWidth(text)), ' ');
}

std::string describeAlert(const Json& alert)
{
    return phrase("! %1: %2", plainText(alert.at("step")), plainText(alert.at("text")));
}

std::string describeKeptFiles(const Json& run)
{
    constexpr int kMostSteps = 5;
    std::string text;
    int count = 0;
    for (const auto& name : stepsInOrder(run)) {
        const Json& step = run.at("steps").at(name);
        const Json& kept = member(step, "kept");
        // The checkpoints of a built-in step that has its model are no news.
        if (kept.is_null() || (step.at("uses") != "command" && hasOutputs(stateOf(step))) ||
            ++count > kMostSteps)
            continue;
        text += phrase("%1 left %2 %3 (%4) in %5\n", name, plainText(kept.at("count")),
                       kept.at("count") == 1 ? "file" : "files", bytesText(kept.at("size")),
                       plainText(kept.at("folder")));
        if (count == 1)
            text += phrase("  To copy out: trainyard runs files %1 %2 -o FOLDER\n", plainText(run.at("id")),
                           name);
    }
    return count > kMostSteps ? text + phrase("%1 more steps left files.\n", count - kMostSteps) : text;
}

std::string describeOrigin(const Json& run)
{
    if (!run.contains("command"))
        return run.at("source") == "mlflow" ? runTitle(run) : plainText(run.at("file"));
    std::string text =
        phrase("%1\nin %2", join(run.at("command").get<Strings>(), " "), plainText(run.at("folder")));
    if (const Json& git = run.at("git"); !git.is_null())
        text += phrase(" at commit %1%2", plainText(git.at("commit")).substr(0, 10),
                       plainText(git.at("diff")).empty() ? "" : " with uncommitted changes");
    return text;
}

} // namespace

std::string describeRun(const Json& run)
{
    std::vector<Strings> rows{{"STEP", "STATE", "TIME", ""}};
    for (const auto& name : stepsInOrder(run)) {
        const Json& step = run.at("steps").at(name);
        rows.push_back({name, stateLabel(step.at("state")), elapsedText(step), detailsOf(step)});
    }
    std::string text =
        phrase("%1, started %2\n\n%3", describeOrigin(run), timeText(run.at("started")), alignedRows(rows));
    for (const auto& alert : member(run, "alerts"))
        text += "\n" + describeAlert(alert);
    if (const Json& usage = member(run, "usage"); member(usage, "gpu_hours") > 0) {
        text += phrase("\n%1 GPU-hours", roundedText(usage.at("gpu_hours"), 3));
        if (!usage.at("kilowatt_hours").is_null())
            text += phrase(", %1 kWh", roundedText(usage.at("kilowatt_hours"), 3));
        if (!usage.at("cost").is_null())
            text += phrase(", cost %1 %2", roundedText(usage.at("cost"), 3), plainText(usage.at("currency")));
    }
    return text + describeOutcome(run);
}

std::string describeOutcome(const Json& run, bool quotesLogs)
{
    const std::string id = run.at("id");
    std::string text = "\n";
    // A group only repeats why one of its steps failed.
    std::set<std::string> explained;
    for (const auto& [name, step] : run.at("steps").items()) {
        const auto slash = name.rfind('/');
        if (slash == std::string::npos ||
            (stateOf(step) != State::Failed && stateOf(step) != State::Rejected))
            continue;
        const std::string group = name.substr(0, slash);
        explained.insert({group, group.ends_with(']') ? group.substr(0, group.rfind('[')) : group});
    }
    for (const auto& name : stepsInOrder(run)) {
        const Json& step = run.at("steps").at(name);
        for (const auto& warning : member(step, "warnings"))
            text += phrase("%1: warning: %2\n", name, plainText(warning));
        if ((stateOf(step) != State::Failed && stateOf(step) != State::Rejected) || explained.contains(name))
            continue;
        const std::string reason = step.at("reason");
        text += phrase("%1: %2\n", name, reason);
        const Strings tail = quotesLogs ? step.value("log_tail", Strings()) : Strings();
        // A built-in step's reason is the end of its log.
        if (!tail.empty() && !join(tail, "\n").ends_with(reason))
            text += phrase("  | %1\n", join(tail, "\n  | "));
        if (!tail.empty())
            text += phrase("  The whole log: trainyard runs logs %1 %2\n", id, name);
        text += "\n";
    }
    return text + describeKeptFiles(run) +
           phrase("Run %1 of %2: %3 after %4.", id, plainText(run.at("pipeline")), plainText(run.at("state")),
                  elapsedText(run));
}

RunDisplay::RunDisplay(std::FILE* stream) : m_stream(stream), m_live(isTerminal(stream)) {}

RunDisplay::~RunDisplay()
{
    std::fputs(eraseLiveLines().c_str(), m_stream);
}

void RunDisplay::update(const Json& run, const Json& event)
{
    std::string text = eraseLiveLines();
    if (member(event, "type") == "step") {
        text += news(event.at("name"), event.at("step"));
    } else if (member(event, "type") == "alert") {
        text += describeAlert(event) + "\n";
    } else if (member(event, "type") == "hello") {
        const Strings names = stepsInOrder(run);
        for (const auto& name : names)
            m_nameWidth = std::max(m_nameWidth, displayWidth(name));
        for (const auto& name : names)
            text += news(name, run.at("steps").at(name));
    }
    text += m_live ? liveLines(run) : "";
    std::fputs(text.c_str(), m_stream);
    std::fflush(m_stream);
}

std::string RunDisplay::news(const std::string& name, const Json& step)
{
    constexpr std::chrono::seconds kReminderInterval(2);
    if (hasEnded(stateOf(step))) {
        m_running.erase(name);
        return m_ended.insert(name).second ? line(name, step) + "\n" : "";
    }
    if (stateOf(step) != State::Running) {
        const bool newWait = stateOf(step) == State::Queued && m_waits.insert(step.at("reason")).second;
        return m_running.erase(name) > 0 || newWait ? line(name, step) + "\n" : "";
    }
    auto& [attempt, shown] = m_running[name];
    if (m_live || (step.at("attempts") == attempt && Clock::now() - shown < kReminderInterval))
        return {};
    attempt = step.at("attempts");
    shown = Clock::now();
    return line(name, step) + "\n";
}

std::string RunDisplay::line(const std::string& name, const Json& step) const
{
    const std::string text =
        phrase("%1  %2  %3  %4", padded(name, m_nameWidth), padded(stateLabel(step.at("state"), m_stream), 9),
               padded(elapsedText(step), 7), detailsOf(step));
    return std::string(trimmed(text));
}

std::string RunDisplay::liveLines(const Json& run)
{
    winsize size{};
    ::ioctl(::fileno(m_stream), TIOCGWINSZ, &size);
    const auto room = static_cast<std::size_t>(std::max(size.ws_row > 0 ? size.ws_row - 2 : 10, 1));
    // Wrapping is off meanwhile, since a wrapped line could not be erased by counting lines.
    std::string text = "\x1b[?7l";
    for (auto running = m_running.begin(); running != m_running.end() && m_liveLineCount < room;
         ++running, ++m_liveLineCount)
        text += line(running->first, run.at("steps").at(running->first)) + "\n";
    return text + "\x1b[?7h";
}

std::string RunDisplay::eraseLiveLines()
{
    const auto count = std::exchange(m_liveLineCount, 0);
    return count == 0 ? "" : phrase("\r\x1b[%1A\x1b[J", count);
}

} // namespace trainyard
