#include "engine/cache_probe.h"

#include "pipeline/cache_key.h"
#include "pipeline/instance_names.h"
#include "pipeline/tr.h"
#include "pipeline/tuning/tuning.h"
#include "tasks/background.h"

#include <algorithm>

namespace trainyard {
namespace {

std::string summary(Strings changes)
{
    constexpr std::size_t kMostShown = 4;
    if (changes.size() > kMostShown + 1) {
        const auto rest = changes.size() - kMostShown;
        changes.resize(kMostShown);
        changes.push_back(Tr::tr("%1 more changes", rest));
    }
    return join(changes, "; ");
}

std::string reasonForMiss(const Step& step, Json parts, const std::optional<StepRecord>& last)
{
    if (!last)
        return Tr::tr("has not run before");
    Strings awaited;
    for (const auto& [port, link] : step.inputs) {
        if (!plainText(parts["inputs"][port]).empty())
            continue;
        parts["inputs"][port] = member(last->keyParts.at("inputs"), port);
        if (!contains(awaited, link.step))
            awaited.push_back(link.step);
    }
    if (const Strings changes = describeChanges(last->keyParts, parts); !changes.empty())
        return summary(changes);
    if (!hasOutputs(last->state))
        return Tr::tr("its last state was %1", stateName(last->state));
    if (!awaited.empty())
        return Tr::tr("may change with %1", join(awaited));
    return Tr::tr("its last result was not cached");
}

} // namespace

Job::Job(Submission submitted, const Workspace& workspace)
    : submission(std::move(submitted)),
      pipeline(requireValid(readPipeline(submission.source), submission.source.file)),
      programs(FileHasher(workspace.digestMemo()))
{
}

std::string reasonToBypass(const Job& job, const Step& step)
{
    if (step.alwaysRuns)
        return Tr::tr("always runs");
    if (!step.cache)
        return Tr::tr("caching is off for this step");
    if (job.submission.noCache || std::ranges::any_of(job.submission.force, [&](const std::string& forced) {
            return liesIn(step.id, forced);
        }))
        return Tr::tr("told to ignore the cache");
    return {};
}

CacheVerdict probeCache(Services& services, const Job& job, const Step& step,
                        const std::map<std::string, std::string>& inputs)
{
    CacheVerdict verdict{keyParts(step, job.submission, inputs, job.programs.of(step, job.submission))};
    if (step.tune)
        verdict.keyParts["tune"] = step.tune->toJson();
    verdict.reason = reasonToBypass(job, step);
    const std::string key = verdict.reason.empty() ? cacheKey(verdict.keyParts) : "";

    std::optional<StepRecord> last;
    callOnMainThread([&] {
        verdict.hit = services.runs.cachedResult(key);
        last = verdict.hit ? verdict.hit
                           : services.runs.lastResult(job.pipeline.name, job.submission.source.file, step.id);
        if (last && hasOutputs(last->state)) {
            const StepRecord origin = services.runs.originOf(*last);
            verdict.lastSeconds = origin.ended - origin.started;
        }
    });
    if (verdict.hit) {
        const Artifacts& outputs = verdict.hit->outputs;
        const auto lost = std::ranges::find_if(
            outputs, [&](const auto& output) { return !services.artifacts.holds(output.second.digest); });
        if (lost != outputs.end()) {
            verdict.reason = Tr::tr("its stored output '%1' is missing or damaged", lost->first);
            verdict.hit.reset();
        }
    } else if (verdict.reason.empty()) {
        verdict.reason = reasonForMiss(step, verdict.keyParts, last);
    }
    return verdict;
}

} // namespace trainyard
