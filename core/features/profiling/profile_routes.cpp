#include "features/profiling/feature.h"
#include "features/profiling/profiler_trace.h"
#include "scheduler/kept_files.h"

namespace trainyard {
namespace {

// Parsing a trace takes seconds, and a timeline asks again at each zoom.
class TraceCache {
public:
    std::shared_ptr<const ProfilerTrace> trace(const fs::path& file)
    {
        const std::string version = versionOf(file);
        const std::scoped_lock lock(m_mutex);
        if (m_version != version) {
            m_trace = nullptr;
            m_version.clear();
            m_trace = std::make_shared<const ProfilerTrace>(readProfilerTrace(file));
            m_version = version;
        }
        return m_trace;
    }

    api::TraceSummary summary(const fs::path& file)
    {
        constexpr std::size_t kMostSummaries = 1000;
        const std::string version = versionOf(file);
        if (const std::scoped_lock lock(m_mutex); m_summaries.contains(version))
            return m_summaries.at(version);
        const api::TraceSummary made = summaryOf(*trace(file));
        const std::scoped_lock lock(m_mutex);
        if (m_summaries.size() >= kMostSummaries)
            m_summaries.clear();
        return m_summaries[version] = made;
    }

private:
    static std::string versionOf(const fs::path& file)
    {
        return phrase("%1 %2 %3", sizeOrZero(file), fs::last_write_time(file).time_since_epoch().count(),
                      file);
    }

    std::mutex m_mutex;
    std::string m_version;
    std::shared_ptr<const ProfilerTrace> m_trace;
    std::map<std::string, api::TraceSummary> m_summaries;
};

// By the path that users know them under.
std::map<std::string, fs::path> traceFilesOf(Storage& storage, const StepRecord& shown)
{
    const StepRecord step = storage.runs.originOf(shown);
    if (step.attempts == 0 || (step.uses != "command" && step.uses != "kfp.component"))
        return {};
    std::vector<KeptFolder> folders = keptFoldersOf(storage.workspace, step);
    for (int rank = 0; rank < step.workers; ++rank)
        folders.push_back(
            {"AIP_TENSORBOARD_LOG_DIR",
             storage.workspace.processFiles(step.run, step.name, step.attempts, rank).events()});
    for (const auto& [port, output] : step.outputs) {
        if (!output.digest.empty())
            folders.push_back({port, storage.artifacts.path(output.digest)});
    }
    std::erase_if(folders, [](const KeptFolder& folder) { return !fs::is_directory(folder.location); });
    auto files = keptFilesIn(folders);
    std::erase_if(files, [](const auto& file) { return !isProfilerTrace(file.second); });
    return files;
}

std::vector<std::pair<api::TraceFile, fs::path>> tracesOf(const Workspace& workspace, const std::string& run)
{
    Reader reader(workspace);
    std::vector<std::pair<api::TraceFile, fs::path>> traces;
    for (const auto& step : reader.runs.steps(reader.runs.run(run).id)) {
        for (const auto& [path, location] : traceFilesOf(reader, step))
            traces.emplace_back(api::TraceFile{step.name, path}, location);
    }
    return traces;
}

std::vector<api::TraceFile> listTraces(const Workspace& workspace, const api::RunRef& asked)
{
    std::vector<api::TraceFile> files;
    std::ranges::transform(tracesOf(workspace, asked.run), std::back_inserter(files),
                           [](const auto& one) { return one.first; });
    return files;
}

std::vector<api::TraceSummary> summariseTraces(TraceCache& cache, const Workspace& workspace,
                                               const api::RunRef& asked)
{
    std::vector<api::TraceSummary> summaries;
    for (const auto& [file, location] : tracesOf(workspace, asked.run))
        summaries.emplace_back(cache.summary(location)).file = file;
    std::ranges::stable_sort(summaries, {},
                             [](const auto& one) { return std::pair(one.file.step, one.rank.value_or(0)); });
    return summaries;
}

api::TraceTimeline readTrace(TraceCache& cache, const Workspace& workspace, const api::ReadTrace& asked)
{
    Reader reader(workspace);
    const auto files = traceFilesOf(reader, reader.runs.step(reader.runs.run(asked.run).id, asked.step));
    if (!files.contains(asked.path))
        throw Error(ErrorCode::NotFound, phrase("The step left no trace '%1'.", shortened(asked.path, 200)));
    const auto trace = cache.trace(files.at(asked.path));
    const double from = static_cast<double>(asked.from.value_or(0)) / 1e9;
    const double to = asked.to ? static_cast<double>(*asked.to) / 1e9 : trace->seconds;
    if (to < from)
        throw badInput("`to` is before `from`.");
    return timelineOf(*trace, from, to, static_cast<int>(asked.columns.value_or(1000)));
}

} // namespace

Routes profileRoutes(const Workspace& workspace)
{
    static TraceCache cache;
    return {serve(api::listTraces, listTraces, workspace),
            serve(api::summariseTraces, summariseTraces, cache, workspace),
            serve(api::readTrace, readTrace, cache, workspace)};
}

} // namespace trainyard
