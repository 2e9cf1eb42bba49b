#include "engine/triggers/trigger_job.h"

#include <thread>

namespace trainyard {
namespace {

Submission snapshot(const Workspace& workspace, const PipelineSource& source, const Pipeline& pipeline)
{
    const ArtifactStore artifacts(workspace);
    Submission submission =
        makeSubmission(source, pipeline, FileHasher(workspace.digestMemo()), workspace.root());
    for (const auto& stored : submission.localFiles()) {
        const fs::path& file = stored.second;
        try {
            if (!artifacts.holds(stored.first))
                artifacts.receive(stored.first, [&](const ByteSink& sink) { streamFile(file, sink); });
        } catch (const Error& error) {
            throw Error(error.code(), phrase("%1: %2", file, error.what()));
        }
    }
    return submission;
}

// In a watched folder, the next file may be arriving just now.
Submission steadySnapshot(const Workspace& workspace, const PipelineSource& source)
{
    constexpr int kTries = 4;
    const Pipeline pipeline = requireValid(readAndCheckFiles(source), source.file);
    for (int attempt = 1;; ++attempt) {
        try {
            return snapshot(workspace, source, pipeline);
        } catch (const std::exception&) {
            if (attempt == kTries)
                throw;
            std::this_thread::sleep_for(std::chrono::milliseconds(500 * attempt));
        }
    }
}

} // namespace

std::shared_ptr<const Job> prepareTriggeredJob(const Workspace& workspace, const Trigger& trigger,
                                               const Json& values)
{
    Submission submission = steadySnapshot(workspace, trigger.loadPipeline(trigger.paramsFor(values)));
    // The engine's other variables depend on who happened to start it.
    submission.environment = {
        {"PATH", trigger.searchPath}, {"HOME", environmentValue("HOME")}, {"LANG", "C.UTF-8"}};
    return std::make_shared<Job>(std::move(submission), workspace);
}

} // namespace trainyard
