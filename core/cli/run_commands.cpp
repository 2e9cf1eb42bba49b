#include "cli/commands.h"
#include "cli/live_output.h"
#include "cli/run_display.h"
#include "cli/terminal.h"
#include "client/project_requests.h"
#include "client/run_requests.h"

#include <algorithm>
#include <csignal>
#include <thread>

namespace trainyard {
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
void showCommandNews(const Json& run, const Json& event, LiveOutput& output, std::string& lastWait)
{
    const Json& step = run.at("steps").at(kProjectStep);
    output.update(step);
    if (member(event, "type") == "alert")
        printLine(phrase("trainyard: %1", plainText(event.at("text"))), stderr);
    const std::string reason = step.at("reason");
    if (stateOf(step) == State::Queued && std::exchange(lastWait, reason) != reason)
        printLine(phrase("trainyard: %1", reason), stderr);
}

// Returns the ended run.
Json follow(const Invocation& call, const std::string& reference, bool showsOutput)
{
    Json run;
    std::FILE* const stream = call.arguments.json ? stderr : stdout;
    RunDisplay display(stream);
    std::optional<LiveOutput> output;
    if (showsOutput)
        output.emplace(call.client, reference, kProjectStep, stream);
    std::string lastWait;
    const auto handle = [&](const Json& event) {
        applyRunEvent(run, event);
        if (output)
            showCommandNews(run, event, *output, lastWait);
        else if (!call.arguments.json || isTerminal(stderr))
            display.update(run, event);
        if (interrupted != 0) {
            interrupted = 0;
            printLine("\nCancelling. Press Ctrl-C again to stop waiting for it.\n\n", stderr);
            call.client.call({"POST", {"runs", run.at("id"), "cancel"}});
        }
        return run.at("ended").is_null();
    };
    call.client.follow(reference, handle);
    return run;
}

Exit awaitOutcome(const Invocation& call, const std::string& reference, bool showsOutput = false)
{
    const Json run = follow(call, reference, showsOutput);
    if (showsOutput && call.arguments.json)
        printLine(describeOutcome(run, false), stderr);
    call.show(run, [&] { return describeOutcome(run, !showsOutput); });
    return run.at("state") == "succeeded"  ? Exit::Success
           : run.at("state") == "rejected" ? Exit::Refused
                                           : Exit::Failed;
}

// Hands on what has been added to a step's logs since the last call.
class LogReader {
public:
    using Sink = std::function<void(const Json& where, const std::string& text)>;

    explicit LogReader(const Invocation& call)
        : m_call(call), m_run(call.client.call({.path = {"runs", call.arguments.run}}).at("id"))
    {
    }

    bool stepHasEnded() const
    {
        const Json run = m_call.client.call({.path = {"runs", m_run}});
        return !run.at("ended").is_null() ||
               !member(member(run.at("steps"), m_call.arguments.step), "ended").is_null();
    }

    void readNews(const Sink& sink)
    {
        const Json attempts = m_call.client.call({.path = pathTo("attempts")});
        // Has the engine explain a step that never ran, or an attempt or rank that does not exist.
        if (!m_call.arguments.follow)
            m_call.client.fetch(
                {.path = pathTo("log"), .query = withOffset(m_call.arguments.query, INT64_MAX)});
        for (const auto& attempt : attempts) {
            const Json& sizes = attempt.at("log_sizes");
            for (std::size_t rank = 0; rank < sizes.size(); ++rank) {
                const QueryValues which{{"attempt", plainText(attempt.at("number"))}, {"rank", toText(rank)}};
                if (!std::ranges::includes(which, m_call.arguments.query))
                    continue;
                const Json where = {{"attempt", attempt.at("number")},
                                    {"rank", rank},
                                    {"only", attempts.size() * sizes.size() == 1}};
                for (auto& offset = m_offsets[which]; sizes[rank] > offset;) {
                    const std::string text =
                        m_call.client.fetch({.path = pathTo("log"), .query = withOffset(which, offset)});
                    offset += text.empty() ? sizes[rank].get<std::int64_t>() : std::ssize(text);
                    sink(where, text);
                }
            }
        }
    }

private:
    Strings pathTo(const std::string& part) const
    {
        return {"runs", m_run, "steps", m_call.arguments.step, part};
    }

    static QueryValues withOffset(QueryValues query, std::int64_t offset)
    {
        query["offset"] = toText(offset);
        return query;
    }

    const Invocation& m_call;
    std::string m_run;
    std::map<QueryValues, std::int64_t> m_offsets;
};

} // namespace

Exit attendRun(const Invocation& call, const Json& run, bool showsOutput)
{
    const std::string id = run.at("id");
    if (call.arguments.detach)
        return call.show(call.client.call({.path = {"runs", id}}), [&] { return plainText(run.at("id")); });
    catchFirstInterrupt();
    return awaitOutcome(call, id, showsOutput);
}

Exit listRunsCommand(const Invocation& call)
{
    QueryValues query = call.arguments.query;
    query["steps"] = call.arguments.json ? "true" : "false";
    const Json runs = call.client.call({.path = {"runs"}, .query = query});
    return call.show(runs, [&] {
        std::vector<Strings> rows{{"RUN", "PIPELINE", "STATE", "STARTED", "TOOK", "NAME"}};
        for (const auto& run : runs) {
            rows.push_back({run.at("id"), run.at("pipeline"), stateLabel(run.at("state")),
                            timeText(run.at("started")), elapsedText(run), run.at("name")});
        }
        return runs.empty() ? "No runs yet. Start one with: trainyard run -- COMMAND, or trainyard run FILE"
                            : alignedRows(rows);
    });
}

Exit showRunCommand(const Invocation& call)
{
    Json run = call.client.call({.path = {"runs", call.arguments.run}});
    const Json details = call.client.call({.path = {"runs", run.at("id"), "details"}});
    run.update({{"alerts", details.at("alerts")},
                {"usage", details.at("usage")},
                {"all_params", details.at("params")}});
    // A loop may have added steps between the two calls.
    for (const auto& [name, step] : details.at("steps").items()) {
        if (run.at("steps").contains(name))
            run["steps"][name].update(
                {{"files", step.at("files")}, {"gpus", step.at("gpus")}, {"packages", step.at("packages")}});
    }
    if (const Json& project = details.at("project"); !project.is_null())
        run.update({{"command", project.at("command")},
                    {"folder", project.at("folder")},
                    {"git", project.at("git")}});
    return call.show(run, [&] { return describeRun(run); });
}

Exit waitCommand(const Invocation& call)
{
    return awaitOutcome(call, call.arguments.run);
}

Exit cancelCommand(const Invocation& call)
{
    awaitOutcome(call, call.client.call({"POST", {"runs", call.arguments.run, "cancel"}}).at("id"));
    return Exit::Success;
}

Exit retryCommand(const Invocation& call)
{
    const Submission again =
        prepareRetry(call.client, call.arguments.run, assignments(call.arguments.params));
    printLine(describeTravel(again), stderr);
    return attendRun(call, startRun(call.client, again), again.project.has_value());
}

Exit logsCommand(const Invocation& call)
{
    Json logs = Json::array();
    Json current;
    const auto take = [&](const Json& where, const std::string& text) {
        if (std::exchange(current, where) != where) {
            logs.push_back({{"attempt", where.at("attempt")}, {"rank", where.at("rank")}, {"text", ""}});
            if (!call.arguments.json && where.at("only") == false && call.arguments.query.empty())
                printLine(phrase("── attempt %1, rank %2 ──", plainText(where.at("attempt")),
                                 plainText(where.at("rank"))));
        }
        if (call.arguments.json)
            logs.back()["text"].get_ref<std::string&>() += text;
        else if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
            throw systemError("write", "the log");
    };
    LogReader reader(call);
    for (bool last = false; !last;) {
        last = !call.arguments.follow || reader.stepHasEnded();
        reader.readNews(take);
        std::this_thread::sleep_for(std::chrono::milliseconds(last ? 0 : 200));
    }
    return call.show(logs, [] { return ""; });
}

Exit metricsCommand(const Invocation& call)
{
    QueryValues query = call.arguments.query;
    query["name"] = call.arguments.name;
    const Json points = call.client.call(
        {.path = {"runs", call.arguments.run, "steps", call.arguments.step, "metrics"}, .query = query});
    return call.show(points, [&] {
        const Strings fields =
            query.contains("buckets") ? Strings{"step", "min", "max"} : Strings{"step", "value"};
        std::vector<Strings> rows{fields};
        for (const auto& point : points) {
            rows.emplace_back();
            for (const auto& field : fields)
                rows.back().push_back(plainText(point.at(field)));
        }
        return alignedRows(rows);
    });
}

} // namespace trainyard
