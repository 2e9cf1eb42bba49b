#include "engine/triggers/trigger_job.h"

#include "store/upkeep/artifact_use.h"

#include <thread>

namespace trainyard {
namespace {

void storeTree(const ArtifactStore& artifacts, const LocalTree& local, const std::string& hold)
{
    Strings digests{local.tree->digest()};
    for (const auto& entry : local.tree->entries)
        digests.push_back(entry.digest);
    holdArtifacts(hold, digests);
    if (local.whole && artifacts.holds(digests.front()))
        return;
    for (const auto& entry : local.tree->entries) {
        const fs::path file = pathOf(local.root, entry);
        try {
            if (!artifacts.holds(entry.digest))
                artifacts.receive(entry.digest, [&](const ByteSink& sink) { streamFile(file, sink); });
        } catch (const Error& error) {
            throw Error(error.code(), phrase("%1: %2", file, error.what()));
        }
    }
    if (local.whole)
        artifacts.assemble(*local.tree);
}

Submission snapshot(const Workspace& workspace, const PipelineSource& source, const Pipeline& pipeline,
                    const std::string& hold)
{
    Submission submission =
        makeSubmission(source, pipeline, FileHasher(workspace.digestMemo()), workspace.root());
    for (const auto& local : submission.localTrees())
        storeTree(ArtifactStore(workspace), local, hold);
    return submission;
}

// In a watched folder, the next file may be arriving just now.
Submission steadySnapshot(const Workspace& workspace, const PipelineSource& source, const std::string& hold)
{
    constexpr int kTries = 4;
    const Pipeline pipeline = requireValid(readAndCheckFiles(source), source.file);
    for (int attempt = 1;; ++attempt) {
        try {
            return snapshot(workspace, source, pipeline, hold);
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
    const std::string hold = randomHex(16);
    const auto release = std::make_shared<HoldRelease>(hold);
    Submission submission = steadySnapshot(workspace, trigger.loadPipeline(trigger.paramsFor(values)), hold);
    // The engine's other variables depend on who happened to start it.
    submission.environment = {
        {"PATH", trigger.searchPath}, {"HOME", environmentValue("HOME")}, {"LANG", "C.UTF-8"}};
    // The hold lasts as long as the job does.
    return {new Job(std::move(submission), workspace), [release](const Job* job) { delete job; }};
}

} // namespace trainyard
