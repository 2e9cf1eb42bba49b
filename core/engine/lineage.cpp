#include "engine/lineage.h"

#include "engine/views.h"

#include <set>

namespace trainyard {

Json lineageOf(Services& services, const StepRecord& step)
{
    static const std::map<std::string, std::string> shownParts = {
        {"with", "parameters"}, {"files", "files"},     {"code", "code"},        {"run", "command"},
        {"env", "env"},         {"program", "program"}, {"package", "packages"}, {"compute", "compute"}};
    Json entries = Json::array();
    std::set<std::string> seen{step.name};
    for (std::vector<StepRecord> queue{step}; entries.size() < queue.size();) {
        const StepRecord current = queue[entries.size()];
        const StepRecord origin = services.runs.originOf(current);
        Json entry = {{"step", current.name},     {"uses", current.uses},
                      {"run", origin.run},        {"ended", origin.ended},
                      {"inputs", Json::object()}, {"outputs", outputsView(services, current.outputs)}};
        for (const auto& [part, name] : shownParts) {
            if (const Json& value = member(current.keyParts, part); !value.is_null())
                entry[name] = value;
        }
        for (const auto& [port, link] : current.links.items()) {
            entry["inputs"][port] = {{"from", link},
                                     {"digest", member(member(current.keyParts, "inputs"), port)}};
            if (const std::string source = split(plainText(link), '.').front(); seen.insert(source).second)
                queue.push_back(services.runs.step(current.run, source));
        }
        entries.push_back(std::move(entry));
    }
    return entries;
}

Json lineageOf(Services& services, const std::string& digest)
{
    const auto maker = services.runs.firstMakerOf(digest);
    if (!maker)
        throw Error(ErrorCode::NotFound,
                    phrase("No step has made an artifact with the digest %1.", shortened(digest, 64)));
    return lineageOf(services, *maker);
}

} // namespace trainyard
