#include "scheduler/cache_rules.h"

#include "pipeline/cache_key.h"
#include "pipeline/instance_names.h"
#include "qt/background.h"
#include "qt/tr.h"
#include "scheduler/observed_reads.h"

namespace trainyard {
namespace {

// The steps whose processes made a result: itself, or a study's trials.
std::vector<StepRecord> makersOf(Storage& storage, const Step& step, const StepRecord& result)
{
    if (!step.tune)
        return {result};
    return callOnMainThread([&] {
        std::vector<StepRecord> trials;
        for (const auto& other : storage.runs.steps(result.run)) {
            if (other.name.starts_with(result.name + "[") && (other.attempts > 0 || other.origin != 0))
                trials.push_back(storage.runs.originOf(other));
        }
        return trials;
    });
}

} // namespace

std::string reasonToBypass(const Job& job, const Step& step)
{
    if (job.submission.project)
        return Tr::tr("a command of its own always runs");
    if (step.alwaysRuns && step.type->runner == Runner::Command)
        return Tr::tr("has no outputs, so it always runs");
    if (step.alwaysRuns)
        return Tr::tr("always runs");
    // What it reads of a bucket cannot be observed.
    if (job.pipeline.vertex && step.type->runner == Runner::Command)
        return Tr::tr("always runs");
    if (!step.cache)
        return Tr::tr("caching is off for this step");
    if (step.compute.isRemote() && !step.image.empty() && step.image.find("@sha256:") == std::string::npos)
        return Tr::tr("on a target, only an image with its @sha256 digest is cached");
    if (job.submission.noCache || std::ranges::any_of(job.submission.force, [&](const std::string& forced) {
            return liesIn(step.id, forced);
        }))
        return Tr::tr("told to ignore the cache");
    return {};
}

std::string reasonNotToReuse(Storage& storage, const Step& step, const StepRecord& result)
{
    for (const auto& [port, output] : result.outputs) {
        if (!storage.artifacts.holds(output.digest))
            return Tr::tr("its stored output '%1' is missing or damaged", port);
    }
    for (const auto& [model, commit] : member(result.keyParts, kPretrainedPart).items()) {
        if (plainText(commit).empty())
            return Tr::tr("the revision of %1 cannot be looked up", model);
    }
    if (step.tune && step.compute.isRemote() && isObserved(step))
        return Tr::tr("its trials are checked on their target");
    for (const auto& maker : makersOf(storage, step, result)) {
        const Observations seen =
            isObserved(step) ? observationsOf(storage.workspace, maker) : Observations();
        if (const std::string reason = reasonNeverToReuse(storage.workspace, maker, seen); !reason.empty())
            return Tr::tr("is not cached: %1", reason);
        if (const Strings changes = step.compute.isRemote() ? Strings() : seen.changes(); !changes.empty())
            return summaryOfChanges(changes);
    }
    return {};
}

} // namespace trainyard
