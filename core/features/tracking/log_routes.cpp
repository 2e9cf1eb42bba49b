#include "contract/logs.h"
#include "features/tracking/chosen_attempt.h"
#include "features/tracking/feature.h"
#include "features/tracking/log_index.h"
#include "protocol/growth_marks.h"
#include "store/storage.h"

namespace trainyard {
namespace {

// `asked` is any of the requests in contract/logs.h.
ProcessFiles chosenFiles(const Workspace& workspace, const auto& asked)
{
    const StepRecord step = Reader(workspace).workingStep(asked.run, asked.step);
    api::requireRange("rank", asked.rank, 0, step.workers - 1);
    return workspace.processFiles(step.run, step.name, chosenAttempt(step, asked.attempt),
                                  static_cast<int>(asked.rank.value_or(0)));
}

Response readLogBytes(const Workspace& workspace, const api::ReadLog& asked)
{
    return {api::TextAnswer::kMediaType,
            readRange(chosenFiles(workspace, asked).log(),
                      static_cast<std::uint64_t>(asked.offset.value_or(0)),
                      static_cast<std::size_t>(asked.limit.value_or(api::kMostLogBytes)))};
}

// The last line that had been begun by then, to within the agent's twentieth of a second.
std::int64_t lineAt(LogIndex& log, const ProcessFiles& files, double time)
{
    return log.lineEndingBefore(markBefore(files, time + GrowthRecorder::kIntervalSeconds).logBytes);
}

api::LogPage readLogLines(const Workspace& workspace, LogIndices& logs, const api::ReadLogLines& asked)
{
    const ProcessFiles files = chosenFiles(workspace, asked);
    const auto log = logs.of(files.log());
    const std::int64_t count = asked.count.value_or(200);
    api::LogPage page{.total = log->lineCount()};
    api::requireRange("first", asked.first, 0, page.total + INT32_MAX);
    page.first = asked.first.value_or(std::max<std::int64_t>(0, page.total - count));
    if (asked.time) {
        page.line = lineAt(*log, files, *asked.time);
        page.first = std::max<std::int64_t>(0, *page.line - count / 2);
    }
    page.lines = log->lines(page.first, count);
    return page;
}

api::LogMatches searchLog(const Workspace& workspace, LogIndices& logs, const api::SearchLog& asked)
{
    constexpr std::size_t kMostLines = 100'000;
    return logs.of(chosenFiles(workspace, asked).log())->find(asked.text, kMostLines);
}

} // namespace

Routes logRoutes(const Workspace& workspace)
{
    const auto logs = std::make_shared<LogIndices>();
    return {
        serve(api::readLog, readLogBytes, workspace),
        serve(api::readLogLines,
              [&workspace, logs](const api::ReadLogLines& asked) {
                  return readLogLines(workspace, *logs, asked);
              }),
        serve(api::searchLog,
              [&workspace, logs](const api::SearchLog& asked) { return searchLog(workspace, *logs, asked); }),
    };
}

} // namespace trainyard
