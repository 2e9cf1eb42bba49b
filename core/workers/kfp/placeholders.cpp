#include "workers/kfp/placeholders.h"

#include "workers/kfp/values.h"

#include <algorithm>

namespace trainyard::kfp {
namespace {

constexpr std::string_view kOpen = "{{$";
constexpr std::string_view kClose = "}}";

// .inputs.parameters['a.b'] as its three words. Empty when the text is no such path.
std::optional<Strings> pathOf(std::string_view text)
{
    Strings path;
    while (!text.empty()) {
        const bool quoted = text.starts_with("['") || text.starts_with("[\"");
        const std::size_t start = quoted ? 2 : 1;
        const std::string closer = quoted ? std::string{text[1], ']'} : text[0] == '[' ? "]" : "";
        const auto end =
            closer.empty() ? std::min(text.find_first_of(".[", 1), text.size()) : text.find(closer, start);
        if (end == std::string_view::npos || (closer.empty() && text[0] != '.'))
            return std::nullopt;
        path.emplace_back(text.substr(start, end - start));
        text.remove_prefix(end + closer.size());
    }
    return path;
}

// What Kubeflow's `.path` makes of an address in a bucket.
std::string mountedPath(const std::string& uri)
{
    for (const auto& [scheme, mount] : {std::pair<std::string, std::string>("gs://", "/gcs/"),
                                        {"s3://", "/s3/"},
                                        {"minio://", "/minio/"}}) {
        if (uri.starts_with(scheme))
            return mount + uri.substr(scheme.size());
    }
    return uri;
}

std::optional<Json> aboutArtifacts(const Json& list, const Strings& rest)
{
    if (rest.empty())
        return list.is_array() ? list : Json::array();
    const Json artifact = list.empty() ? Json{{"uri", ""}, {"name", ""}} : list.front();
    if (rest[0] == "metadata") {
        const Json* value = &member(artifact, "metadata");
        for (std::size_t i = 1; i < rest.size(); ++i)
            value = &member(*value, rest[i]);
        return *value;
    }
    if (rest.size() > 1 || !contains(Strings{"path", "uri", "name"}, rest[0]))
        return std::nullopt;
    return rest[0] == "path" ? Json(mountedPath(artifact.at("uri"))) : artifact.at(rest[0]);
}

} // namespace

std::optional<Json> Placeholders::valueAt(const Strings& path) const
{
    if (path.empty())
        return m_facts.contains("$") ? m_facts.at("$") : m_input;
    if (path.size() == 1)
        return m_facts.contains(path[0]) ? std::optional<Json>(std::in_place, m_facts.at(path[0]))
                                         : std::nullopt;
    const Json& side = member(m_input, path[0]);
    if (path == Strings{"outputs", "output_file"})
        return member(side, "outputFile");
    if (path.size() < 3 || side.is_null())
        return std::nullopt;
    const Strings rest(path.begin() + 3, path.end());
    if (path[1] == "artifacts")
        return aboutArtifacts(member(member(member(side, "artifacts"), path[2]), "artifacts"), rest);
    if (path[1] == "parameters" && path[0] == "inputs" && rest.empty())
        return member(member(side, "parameterValues"), path[2]);
    if (path[1] == "parameters" && rest == Strings{"output_file"})
        return member(member(member(side, "parameters"), path[2]), "outputFile");
    return std::nullopt;
}

std::optional<Json> Placeholders::valueOf(std::string_view placeholder) const
{
    auto path = pathOf(placeholder);
    if (!path)
        return std::nullopt;
    if (path->size() < 2 || path->at(path->size() - 2) != "json_escape")
        return valueAt(*path);
    const auto rounds = std::clamp<std::int64_t>(parseInteger(path->back()).value_or(1), 1, 4);
    path->resize(path->size() - 2);
    auto value = valueAt(*path);
    for (std::int64_t round = 0; value && round < rounds; ++round) {
        const std::string quoted = jsonText(argumentText(*value));
        value = Json(quoted.substr(1, quoted.size() - 2));
    }
    return value;
}

std::string Placeholders::expand(std::string_view text) const
{
    std::string expanded;
    for (std::size_t open = 0; (open = text.find(kOpen)) != std::string_view::npos;) {
        const auto start = open + kOpen.size();
        const auto close = text.find(kClose, start);
        const auto value =
            close == std::string_view::npos ? std::nullopt : valueOf(text.substr(start, close - start));
        expanded += text.substr(0, value ? open : start);
        expanded += value ? argumentText(*value) : "";
        text.remove_prefix(value ? close + kClose.size() : start);
    }
    return expanded.append(text);
}

Json Placeholders::expandInside(const Json& value) const
{
    if (value.is_string()) {
        const std::string_view text = value.get_ref<const std::string&>();
        const bool whole =
            text.starts_with("{{$.inputs.parameters[") && text.find(kClose) + kClose.size() == text.size();
        const auto kept = whole
                              ? valueOf(text.substr(kOpen.size(), text.size() - kOpen.size() - kClose.size()))
                              : std::nullopt;
        return kept ? *kept : Json(expand(text));
    }
    if (!value.is_structured())
        return value;
    Json expanded = value.is_array() ? Json::array() : Json::object();
    for (const auto& [key, item] : value.items()) {
        if (value.is_array())
            expanded.push_back(expandInside(item));
        else
            expanded[expand(key)] = expandInside(item);
    }
    return expanded;
}

bool Placeholders::isPresent(const std::string& input) const
{
    const Json& inputs = member(m_input, "inputs");
    return !member(member(inputs, "parameterValues"), input).is_null() ||
           member(inputs, "artifacts").contains(input);
}

void Placeholders::addWords(const Json& element, Strings& words) const
{
    if (element.is_array()) {
        for (const auto& item : element)
            addWords(item, words);
    } else if (element.contains("Concat")) {
        Strings parts;
        addWords(element.at("Concat"), parts);
        words.push_back(join(parts, ""));
    } else if (element.contains("IfPresent")) {
        const Json& choice = element.at("IfPresent");
        addWords(member(choice, isPresent(plainText(member(choice, "InputName"))) ? "Then" : "Else"), words);
    } else if (!element.is_null()) {
        const std::string text = plainText(element);
        if ((text.starts_with(R"({"Concat":)") || text.starts_with(R"({"IfPresent":)")) && Json::accept(text))
            addWords(parseJson(text, "A placeholder"), words);
        else
            words.push_back(expand(text));
    }
}

Strings Placeholders::expandWords(const Json& words) const
{
    Strings expanded;
    addWords(words, expanded);
    return expanded;
}

} // namespace trainyard::kfp
