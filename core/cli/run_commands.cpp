#include "cli/board_commands.h"
#include "cli/grammar.h"
#include "cli/live_output.h"
#include "cli/run_display.h"
#include "cli/steering_commands.h"
#include "cli/terminal.h"
#include "client/board_requests.h"
#include "client/project_requests.h"
#include "client/run_requests.h"
#include "contract/charts.h"
#include "contract/logs.h"

#include <algorithm>
#include <csignal>
#include <thread>

namespace trainyard {

// What `runs show --json` and `runs logs --json` print.
struct ShownStep {
    api::Inline<api::Step> step;
    api::Outputs files;
    std::vector<api::UsedGpu> gpus;
    std::optional<api::PackageVersions> packages;
};

struct ShownRun {
    api::Inline<api::Run> run; // without its steps
    std::map<std::string, ShownStep> steps;
    std::vector<api::RunAlert> alerts;
    api::RunUsage usage;
    std::map<std::string, Json> allParams;
    // These three only for a command.
    api::IfSet<Strings> command;
    api::IfSet<std::string> folder;
    api::IfSet<std::optional<api::GitState>> git;
};

struct ShownLog {
    int attempt = 0;
    int rank = 0;
    std::string text;
};

namespace {

volatile std::sig_atomic_t interrupted = 0;

// The first Ctrl-C is noted; the second has its usual effect.
void catchFirstInterrupt()
{
    struct sigaction action{};
    action.sa_handler = [](int) { interrupted = 1; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    ::sigaction(SIGINT, &action, nullptr);
}

// In place of the table of steps, which would tear the command's own lines.
void showCommandNews(const api::Run& run, const api::Event& event, LiveOutput& output, std::string& lastWait)
{
    const api::Step& step = run.steps.at(kProjectStep);
    output.update(step);
    if (const auto* alert = std::get_if<api::AlertEvent>(&event))
        printLine(phrase("trainyard: %1", alert->text), stderr);
    if (step.state == State::Queued && std::exchange(lastWait, step.reason) != step.reason)
        printLine(phrase("trainyard: %1", step.reason), stderr);
}

// Returns the ended run.
api::Run follow(const Invocation& call, const std::string& reference, bool showsOutput)
{
    api::Run run;
    std::FILE* const stream = call.arguments.json ? stderr : stdout;
    RunDisplay display(stream);
    std::optional<LiveOutput> output;
    if (showsOutput)
        output.emplace(call.client, reference, kProjectStep, stream);
    std::string lastWait;
    const auto handle = [&](const api::Event& event) {
        const State before = run.state;
        applyRunEvent(run, event);
        if (output)
            showCommandNews(run, event, *output, lastWait);
        else if (!call.arguments.json || isTerminal(stderr))
            display.update(run, event);
        if (run.state == State::Paused && before != State::Paused)
            printLine(phrase("trainyard: the run is paused, until: trainyard runs resume %1", run.id),
                      stderr);
        if (interrupted != 0) {
            interrupted = 0;
            printLine("\nCancelling. Press Ctrl-C again to stop waiting for it.\n\n", stderr);
            call.client.call(api::cancelRun, {run.id});
        }
        return !run.ended;
    };
    call.client.follow(reference, handle);
    return run;
}

Exit awaitOutcome(const Invocation& call, const std::string& reference, bool showsOutput = false)
{
    const api::Run run = follow(call, reference, showsOutput);
    if (showsOutput && call.arguments.json)
        printLine(describeOutcome(run, false), stderr);
    call.show(run, [&] { return describeOutcome(run, !showsOutput); });
    return run.state == State::Succeeded  ? Exit::Success
           : run.state == State::Rejected ? Exit::Refused
                                          : Exit::Failed;
}

// Hands on what has been added to a step's logs since the last call.
class LogReader {
public:
    // `only` says that the step has no other log.
    using Sink = std::function<void(const ShownLog& piece, bool only)>;

    explicit LogReader(const Invocation& call)
        : m_call(call),
          m_step{call.client.call(api::getRun, {call.arguments.text("RUN")}).id, call.arguments.text("STEP")},
          m_attempt(call.arguments.whole("--attempt")),
          m_rank(call.arguments.whole("--rank"))
    {
    }

    bool stepHasEnded() const
    {
        const api::Run run = m_call.client.call(api::getRun, {m_step.run});
        const auto step = run.steps.find(m_step.step);
        return run.ended || (step != run.steps.end() && step->second.ended);
    }

    void readNews(const Sink& sink)
    {
        const auto attempts = m_call.client.call(api::listAttempts, m_step);
        // Has the engine explain a step that never ran, or an attempt or rank that does not exist.
        if (!m_call.arguments.has("--follow"))
            read(m_attempt, m_rank, INT64_MAX);
        for (const auto& attempt : attempts) {
            const auto& sizes = attempt.logSizes;
            for (int rank = 0; rank < std::ssize(sizes); ++rank) {
                if (m_attempt.value_or(attempt.number) != attempt.number || m_rank.value_or(rank) != rank)
                    continue;
                const auto size = static_cast<std::int64_t>(sizes[static_cast<std::size_t>(rank)]);
                for (auto& offset = m_offsets[{attempt.number, rank}]; offset < size;) {
                    const ShownLog piece{attempt.number, rank, read(attempt.number, rank, offset)};
                    offset += piece.text.empty() ? size : std::ssize(piece.text);
                    sink(piece, attempts.size() * sizes.size() == 1);
                }
            }
        }
    }

private:
    std::string read(std::optional<std::int64_t> attempt, std::optional<std::int64_t> rank,
                     std::int64_t offset) const
    {
        return m_call.client.fetch(callOf(api::readLog, {m_step.run, m_step.step, attempt, rank, offset}));
    }

    const Invocation& m_call;
    api::StepRef m_step;
    std::optional<std::int64_t> m_attempt;
    std::optional<std::int64_t> m_rank;
    std::map<std::pair<int, int>, std::int64_t> m_offsets; // by attempt and rank
};

ShownRun shownRun(const api::Run& run, const api::RunDetails& details)
{
    ShownRun shown{.run = run, .alerts = details.alerts, .usage = details.usage, .allParams = details.params};
    shown.run.steps.clear();
    // The details were fetched later, so they also have the steps that a loop added meanwhile.
    for (const auto& [name, activity] : details.steps) {
        if (const auto step = run.steps.find(name); step != run.steps.end())
            shown.steps[name] = {step->second, activity.files, activity.gpus, activity.packages};
    }
    if (const auto project = projectOf(details)) {
        shown.command = project->command;
        shown.folder = project->folder;
        shown.git.emplace(gitStateOf(*project));
    }
    return shown;
}

Exit showMetricBuckets(const Invocation& call, std::int64_t count)
{
    const Arguments& arguments = call.arguments;
    const auto buckets = call.client.call(api::readMetricBuckets, {.run = arguments.text("RUN"),
                                                                   .step = arguments.text("STEP"),
                                                                   .name = arguments.text("NAME"),
                                                                   .attempt = arguments.whole("--attempt"),
                                                                   .rank = arguments.whole("--rank"),
                                                                   .buckets = count});
    return call.show(buckets, [&] {
        std::vector<Strings> rows{{"step", "min", "max"}};
        for (const auto& bucket : buckets)
            rows.push_back({toText(bucket.step), numberText(bucket.min), numberText(bucket.max)});
        return alignedRows(rows);
    });
}

} // namespace

Exit attendRun(const Invocation& call, const api::Run& run, bool showsOutput)
{
    if (call.arguments.has("--detach"))
        return call.show(call.client.call(api::getRun, {run.id}), [&] { return run.id; });
    catchFirstInterrupt();
    return awaitOutcome(call, run.id, showsOutput);
}

Exit listRunsCommand(const Invocation& call)
{
    const api::ListRuns query{.limit = call.arguments.whole("--limit"), .steps = call.arguments.json};
    const auto project = chosenProject(call);
    const auto runs =
        project ? runsOfProject(call.client, project->name, query) : call.client.call(api::listRuns, query);
    return call.show(runs, [&] {
        std::vector<Strings> rows{{"RUN", "PIPELINE", "STATE", "STARTED", "TOOK", "NAME"}};
        for (const auto& run : runs) {
            rows.push_back({run.id, run.pipeline, stateLabel(api::shownState(run)), timeText(run.started),
                            elapsedText(run), run.name});
        }
        return runs.empty() ? "No runs yet. Start one with: trainyard run -- COMMAND, or trainyard run FILE"
                            : alignedRows(rows);
    });
}

Exit showRunCommand(const Invocation& call)
{
    const api::Run run = call.client.call(api::getRun, {call.arguments.text("RUN")});
    const api::RunDetails details = call.client.call(api::getRunDetails, {run.id});
    return call.show(shownRun(run, details), [&] { return describeRun(run, details); });
}

Exit waitCommand(const Invocation& call)
{
    return awaitOutcome(call, call.arguments.text("RUN"));
}

Exit cancelCommand(const Invocation& call)
{
    awaitOutcome(call, call.client.call(api::cancelRun, {call.arguments.text("RUN")}).id);
    return Exit::Success;
}

Exit retryCommand(const Invocation& call)
{
    const Submission again =
        prepareRetry(call.client, call.arguments.text("RUN"), assignments(call.arguments.all("--param")));
    printLine(describeTravel(again), stderr);
    return attendRun(call, startRun(call.client, again), again.project.has_value());
}

Exit logsCommand(const Invocation& call)
{
    std::vector<ShownLog> logs;
    const auto take = [&](const ShownLog& piece, bool only) {
        const std::string& text = piece.text;
        if (logs.empty() || logs.back().attempt != piece.attempt || logs.back().rank != piece.rank) {
            logs.push_back({piece.attempt, piece.rank});
            if (!call.arguments.json && !only && !call.arguments.has("--attempt") &&
                !call.arguments.has("--rank"))
                printLine(phrase("── attempt %1, rank %2 ──", piece.attempt, piece.rank));
        }
        if (call.arguments.json)
            logs.back().text += text;
        else if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
            throw systemError("write", "the log");
    };
    LogReader reader(call);
    for (bool last = false; !last;) {
        last = !call.arguments.has("--follow") || reader.stepHasEnded();
        reader.readNews(take);
        std::this_thread::sleep_for(std::chrono::milliseconds(last ? 0 : 200));
    }
    return call.show(logs, [] { return ""; });
}

Exit metricsCommand(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    if (const auto buckets = arguments.whole("--buckets"))
        return showMetricBuckets(call, *buckets);
    const auto points = call.client.call(api::readMetric, {.run = arguments.text("RUN"),
                                                           .step = arguments.text("STEP"),
                                                           .name = arguments.text("NAME"),
                                                           .attempt = arguments.whole("--attempt"),
                                                           .rank = arguments.whole("--rank"),
                                                           .abandoned = arguments.has("--abandoned")});
    return call.show(points, [&] {
        std::vector<Strings> rows{{"step", "value"}};
        for (const auto& point : points)
            rows.push_back({toText(point.step), numberText(point.value)});
        return alignedRows(rows);
    });
}

void addRunCommands(const Grammar& root)
{
    const Grammar runs = root.group("runs", "Look at and control runs");
    runs.command("list", "List runs, newest first", listRunsCommand)
        .takes("--project", kProjectHelp)
        .takes("--limit", "At most this many")
        .valueIs("INT");
    commandOnRun(runs, "show", "Show a run's steps", showRunCommand);
    commandOnRun(runs, "wait", "Follow a run to its end", waitCommand);
    commandOnRun(runs, "cancel", "Stop a run and wait until it has stopped", cancelCommand);
    commandOnRun(runs, "retry",
                 "Run the file again as it is now; what succeeded is cached, and training resumes",
                 retryCommand)
        .flag("--detach", "Print the run's id and return at once")
        .takesMany("-p,--param", "Change one of the run's parameters")
        .valueIs("NAME=VALUE");
    addSteeringCommands(runs);
    const Grammar logs = commandOnRun(runs, "logs", "Print a step's logs", logsCommand)
                             .takes("STEP", "The step")
                             .flag("-f,--follow", "Go on until the step ends");
    commandOnRun(runs, "files", "List the files that a step left, or copy them out", filesCommand)
        .takes("STEP", "The step")
        .takes("-o,--output", "Copy them into this folder")
        .valueIs("FOLDER");
    const Grammar metrics = commandOnRun(root, "metrics", "Print one metric of a step", metricsCommand)
                                .takes("STEP", "The step")
                                .takes("NAME", "The metric")
                                .flag("--abandoned", "The points that a resume replaced")
                                .takes("--buckets", "Reduce to this many minima and maxima")
                                .valueIs("INT");
    for (const Grammar& command : {logs, metrics})
        command.takes("--attempt", "Only this attempt, from 1")
            .valueIs("INT")
            .takes("--rank", "Only this worker, from 0")
            .valueIs("INT");
}

} // namespace trainyard
