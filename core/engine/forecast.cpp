#include "engine/forecast.h"

#include "engine/views.h"
#include "pipeline/plan.h"
#include "pipeline/tr.h"

namespace trainyard {

Json forecast(Services& services, const Job& job)
{
    const Plan plan(job.pipeline, job.submission.until);
    std::map<std::string, std::string> digests; // by "STEP.PORT", where it can be known beforehand
    Json steps = Json::object();
    for (const std::size_t index : job.pipeline.dependencyOrder()) {
        if (!plan.isWanted(index))
            continue;
        const Step& step = job.pipeline.steps[index];
        std::map<std::string, std::string> inputs;
        for (const auto& [port, link] : step.inputs)
            inputs[port] = digests[link.text()];

        const CacheVerdict verdict = probeCache(services, job, step, inputs);
        Json& entry = steps[step.id] = {
            {"cached", verdict.hit.has_value()},
            {"reason", verdict.hit ? Tr::tr("same as in run %1", verdict.hit->run) : verdict.reason},
            {"position", index}};
        if (verdict.lastSeconds)
            entry["last_seconds"] = *verdict.lastSeconds;
        if (verdict.hit) {
            entry["outputs"] = outputsView(services, verdict.hit->outputs);
            entry["cached_from"] = {{"run", verdict.hit->run}, {"step", verdict.hit->name}};
            for (const auto& [port, artifact] : verdict.hit->outputs)
                digests[Link{step.id, port}.text()] = artifact.digest;
        } else if (step.uses == "file") {
            digests[Link{step.id, "file"}.text()] = verdict.keyParts.at("files").at("path");
        }
    }
    return {{"pipeline", job.pipeline.name}, {"steps", steps}};
}

} // namespace trainyard
