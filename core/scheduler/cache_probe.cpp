#include "scheduler/cache_probe.h"

#include "pipeline/cache_key.h"
#include "pipeline/tuning/tuning.h"
#include "protocol/inherited_environment.h"
#include "protocol/secrets.h"
#include "qt/background.h"
#include "qt/tr.h"
#include "scheduler/cache_rules.h"
#include "scheduler/extensions.h"
#include "scheduler/forks.h"
#include "scheduler/observed_reads.h"
#include "scheduler/step_environment.h"

#include <algorithm>

namespace trainyard {
namespace {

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
        return summaryOfChanges(changes);
    if (!hasOutputs(last->state))
        return Tr::tr("its last state was %1", stateName(last->state));
    if (!awaited.empty())
        return Tr::tr("may change with %1", join(awaited));
    return Tr::tr("its last result was not cached");
}

// Values may be credentials, so the key has only hashes that cannot be tried out without the workspace's
// token. They are one text, NAME=HASH on each line, since a step's record is often copied.
std::string inheritedParts(const Workspace& workspace, const std::string& signingKey, const Job& job,
                           const Step& step)
{
    const auto hashOf = [&](const std::string& name, const std::string& value) {
        return digestOf(phrase("%1 %2=%3", signingKey, name, value)).substr(0, 16);
    };
    std::call_once(job.hashing, [&] {
        for (const auto& [name, value] : variablesThatMatter(job.submission.environment))
            job.inherited[name] = hashOf(name, value);
    });
    Environment hashes = !step.compute.isRemote() && step.image.empty() ? job.inherited : Environment();
    std::erase_if(hashes, [&](const auto& variable) {
        return std::ranges::all_of(step.compute.pools,
                                   [&](const Pool& pool) { return pool.env.contains(variable.first); });
    });
    if (step.compute.total(&Pool::gpus) > 0)
        hashes.erase("CUDA_VISIBLE_DEVICES");
    const Secrets secrets(workspace.root());
    for (const auto& [variable, name] : step.secrets)
        hashes[variable] = hashOf(variable, contains(secrets.names(), name) ? secrets.value(name) : "");
    std::string lines;
    for (const auto& [name, hash] : hashes)
        lines.append(name).append("=").append(hash) += '\n';
    return lines;
}

Json keyPartsOf(const Storage& storage, const Extensions& extensions, const EngineInfo& engine,
                const Job& job, const Step& step, const Artifacts& inputs)
{
    const auto& identity = extensions.handlerOf(step).identity;
    std::map<std::string, std::string> digests;
    for (const auto& [port, artifact] : inputs)
        digests[port] = artifact.digest;
    Json parts = keyParts(step, job.submission, digests, identity ? identity(job, step) : Json());
    addForkToKey(job, step, parts);
    addLockToKey(storage, job, step, parts);
    if (step.tune)
        parts["tune"] = step.tune->toJson();
    if (step.type->runner != Runner::Command)
        return parts;
    parts["inherited"] = inheritedParts(storage.workspace, engine.signingKey, job, step);
    for (const auto& [port, artifact] : inputs) {
        if (!artifact.name.empty())
            parts["names"][port] = artifact.name;
    }
    if (step.compute.isRemote())
        parts["target"] = callOnMainThread([&] { return extensions.placementOf(step).identity(step); });
    return parts;
}

} // namespace

std::string summaryOfChanges(Strings changes)
{
    constexpr std::size_t kMostShown = 4;
    if (changes.size() > kMostShown + 1) {
        const auto rest = changes.size() - kMostShown;
        changes.resize(kMostShown);
        changes.push_back(Tr::tr("%1 more changes", rest));
    }
    return join(changes, "; ");
}

CacheVerdict probeCache(Storage& storage, const Extensions& extensions, const EngineInfo& engine,
                        const Job& job, const Step& step, const Artifacts& inputs)
{
    CacheVerdict verdict{keyPartsOf(storage, extensions, engine, job, step, inputs)};
    verdict.reason = reasonToBypass(job, step);
    const std::string key = verdict.reason.empty() ? cacheKey(verdict.keyParts) : "";

    std::optional<StepRecord> found;
    std::optional<StepRecord> last;
    callOnMainThread([&] {
        found = storage.runs.cachedResult(key);
        last =
            found ? found : storage.runs.lastResult(job.pipeline.name, job.submission.source.file, step.id);
        if (last && hasOutputs(last->state)) {
            const StepRecord origin = storage.runs.originOf(*last);
            verdict.lastSeconds = origin.ended - origin.started;
        }
    });
    if (verdict.reason.empty())
        verdict.reason =
            found ? reasonNotToReuse(storage, step, *found) : reasonForMiss(step, verdict.keyParts, last);
    if (!found || !verdict.reason.empty())
        return verdict;
    if (step.compute.isRemote() && isObserved(step)) {
        verdict.candidate = found->id;
        verdict.reason = Tr::tr("runs unless %1 finds all that it read unchanged", step.compute.target);
    } else {
        verdict.hit = found;
    }
    return verdict;
}

} // namespace trainyard
