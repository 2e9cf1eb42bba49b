#include "features/registry/lineage.h"

#include "pipeline/submission.h"
#include "scheduler/run_views.h"

#include <set>

namespace trainyard {
namespace {

Json stepsBehind(Storage& storage, const StepRecord& step)
{
    static const std::map<std::string, std::string> shownParts = {
        {"with", "parameters"}, {"files", "files"},     {"code", "code"},        {"run", "command"},
        {"env", "env"},         {"program", "program"}, {"package", "packages"}, {"compute", "compute"}};
    Json entries = Json::array();
    std::set<std::string> seen{step.name};
    for (std::vector<StepRecord> queue{step}; entries.size() < queue.size();) {
        const StepRecord current = queue[entries.size()];
        const StepRecord origin = storage.runs.originOf(current);
        Json entry = {{"step", current.name},
                      {"uses", current.uses},
                      {"run", origin.run},
                      {"ended", origin.ended},
                      {"inputs", Json::object()},
                      {"outputs", api::encode(outputsView(storage.artifacts, current.outputs))}};
        for (const auto& [part, name] : shownParts) {
            if (const Json& value = member(current.keyParts, part); !value.is_null())
                entry[name] = value;
        }
        for (const auto& [port, link] : current.links.items()) {
            StepRecord source = storage.runs.step(current.run, split(plainText(link), '.').front());
            entry["inputs"][port] = {{"from", link},
                                     {"step", source.name},
                                     {"digest", member(member(current.keyParts, "inputs"), port)}};
            if (source.state != State::Skipped && seen.insert(source.name).second)
                queue.push_back(std::move(source));
        }
        entries.push_back(std::move(entry));
    }
    return entries;
}

Json stepsBehind(Storage& storage, const ModelVersion& version)
{
    if (version.step != 0)
        return stepsBehind(storage, storage.runs.step(version.step));
    const std::string& record = version.origin.pipeline;
    if (record.empty() || !fs::exists(storage.artifacts.path(record) / kLineageFile))
        return Json::array();
    return parseJson(readFile(storage.artifacts.path(record) / kLineageFile), kLineageFile);
}

bool fitsStep(const Json& fields)
{
    try {
        api::decode<api::LineageStep>(fields);
        return true;
    } catch (const Error&) {
        return false;
    }
}

} // namespace

Json lineageOf(Storage& storage, const StepRecord& step)
{
    return stepsBehind(storage, step);
}

Json lineageOf(Storage& storage, const std::string& digest)
{
    const auto maker = storage.runs.firstMakerOf(digest);
    if (!maker)
        throw Error(ErrorCode::NotFound,
                    phrase("No step has made an artifact with the digest %1.", shortened(digest, 64)));
    return lineageOf(storage, *maker);
}

Json lineageOf(Storage& storage, const ModelVersion& version)
{
    return stepsBehind(storage, version);
}

Json lineageWithPaths(Storage& storage, const ModelVersion& version)
{
    Json steps = stepsBehind(storage, version);
    const Json submission = storage.runs.submission(version.run);
    if (submission.is_null())
        return steps;
    std::map<std::string, std::string> paths; // by digest
    for (const auto& [key, tree] : Submission::fromJson(submission).snapshots)
        paths[tree.digest()] = key.substr(key.find(':') + 1);
    for (auto& step : steps) {
        for (const auto& [option, digest] : member(step, "files").items()) {
            if (const auto path = paths.find(digest); path != paths.end())
                step["paths"][option] = path->second;
        }
    }
    return steps;
}

api::Lineage lineageView(const Json& lineage)
{
    api::Lineage steps;
    for (const auto& step : lineage) {
        Json fitting = Json::object();
        for (const auto& [name, value] : step.items()) {
            if (fitsStep({{name, value}}))
                fitting[name] = value;
        }
        steps.push_back(api::decode<api::LineageStep>(fitting));
    }
    return steps;
}

} // namespace trainyard
