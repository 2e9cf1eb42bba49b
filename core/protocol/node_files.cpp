#include "protocol/node_files.h"

namespace trainyard {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NodeSpec, version, job, nodes, ports, gpuCount, gpus, networkInterface,
                                   timeout, grace, code, data, libcVersion, salt, inputs, links, folders,
                                   files, processes)

void replaceInTexts(Json& value, const std::vector<std::pair<std::string, std::string>>& replacements)
{
    if (value.is_string()) {
        for (const auto& [from, to] : replacements)
            value = replaced(value.get<std::string>(), from, to);
    } else if (value.is_structured()) {
        for (auto& item : value)
            replaceInTexts(item, replacements);
    }
}

Json toJson(const NodeSpec& spec)
{
    return spec;
}

NodeSpec nodeSpecFrom(const Json& json)
{
    if (member(json, "version") != kNodeSpecVersion)
        throw badInput("its trainyard-agent is of another release than the engine");
    return json.get<NodeSpec>();
}

NodeRecord readNodeRecord(const fs::path& file)
{
    Json facts = Json::object();
    for (const auto& line : split(readRange(file, 0, SIZE_MAX), '\n')) {
        if (const Json news = Json::parse(line, nullptr, false); news.is_object())
            facts.update(news);
    }
    return {member(facts, "hello"),         member(facts, "suspensions"),    member(facts, "lost"),
            facts.value("failure", ""),     facts.value("signalled", false), facts.value("ended", false),
            facts.value("unchanged", false)};
}

} // namespace trainyard
