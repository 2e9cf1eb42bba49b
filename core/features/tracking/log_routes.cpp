#include "features/tracking/chosen_attempt.h"
#include "features/tracking/feature.h"
#include "features/tracking/log_index.h"
#include "protocol/growth_marks.h"
#include "store/storage.h"

namespace trainyard {
namespace {

ProcessFiles chosenFiles(const Workspace& workspace, const Request& request)
{
    const StepRecord step = Reader(workspace).workingStep(request.path.at("run"), request.path.at("step"));
    const auto rank = static_cast<int>(request.integer("rank", 0, step.workers - 1).value_or(0));
    return workspace.processFiles(step.run, step.name, chosenAttempt(step, request), rank);
}

Response readBytes(const Workspace& workspace, const Request& request)
{
    constexpr std::int64_t kMaxBytes = std::int64_t{4} * 1024 * 1024;
    return {"text/plain",
            readRange(chosenFiles(workspace, request).log(),
                      static_cast<std::uint64_t>(request.integer("offset", 0, INT64_MAX).value_or(0)),
                      static_cast<std::size_t>(request.integer("limit", 1, kMaxBytes).value_or(kMaxBytes)))};
}

// The last line that had been begun by then, to within the agent's twentieth of a second.
std::int64_t lineAt(LogIndex& log, const ProcessFiles& files, double time)
{
    return log.lineEndingBefore(markBefore(files, time + GrowthRecorder::kIntervalSeconds).logBytes);
}

Response sendLines(const Workspace& workspace, const std::shared_ptr<LogIndices>& logs,
                   const Request& request)
{
    const ProcessFiles files = chosenFiles(workspace, request);
    const auto log = logs->of(files.log());
    const std::int64_t total = log->lineCount();
    const std::int64_t count = request.integer("count", 0, 10'000).value_or(200);
    Json answer = {{"total", total}};
    std::int64_t first =
        request.integer("first", 0, total + INT32_MAX).value_or(std::max<std::int64_t>(0, total - count));
    if (const auto time = parseNumber(request.text("time"))) {
        answer["line"] = lineAt(*log, files, *time);
        first = std::max<std::int64_t>(0, answer["line"].get<std::int64_t>() - count / 2);
    }
    answer.update({{"first", first}, {"lines", log->lines(first, count)}});
    return answer;
}

Response findLines(const Workspace& workspace, const std::shared_ptr<LogIndices>& logs,
                   const Request& request)
{
    constexpr std::size_t kMostLines = 100'000;
    if (request.text("text").empty())
        throw badInput("Give the `text` to look for.");
    const auto matches =
        logs->of(chosenFiles(workspace, request).log())->find(request.text("text"), kMostLines);
    return Json{{"count", matches.count}, {"lines", matches.lines}};
}

} // namespace

Routes logRoutes(const Workspace& workspace)
{
    const auto logs = std::make_shared<LogIndices>();
    return {
        {"GET", "/runs/:run/steps/:step/log", Role::Viewer, std::bind_front(readBytes, workspace)},
        {"GET", "/runs/:run/steps/:step/log/lines", Role::Viewer,
         std::bind_front(sendLines, workspace, logs)},
        {"GET", "/runs/:run/steps/:step/log/matches", Role::Viewer,
         std::bind_front(findLines, workspace, logs)},
    };
}

} // namespace trainyard
