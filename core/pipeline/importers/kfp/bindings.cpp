#include "pipeline/importers/kfp/bindings.h"

#include "base/content/digest.h"
#include "containers/kfp_conventions.h"

#include <QString>

#include <algorithm>

namespace trainyard::kfp {
namespace {

constexpr std::string_view kMentionStart = "{{$.inputs.parameters['";
constexpr std::string_view kMentionEnd = "']}}";

std::string escaped(const std::string& text)
{
    return replaced(text, "${{", "$${{");
}

bool hasPlaceholders(const std::string& text)
{
    return text.find("{{$") != std::string::npos;
}

std::string boundText(const Binding& binding)
{
    const Json value = binding.known.value_or(Json());
    return value.is_number() && binding.type == "NUMBER_DOUBLE" ? jsonText(value.get<double>())
                                                                : plainText(value);
}

Binding interpolatedText(std::string_view text, const Bindings& inputs)
{
    const std::string_view whole = text;
    Binding result;
    std::string native;
    std::string plain; // since the last reference
    for (std::size_t start = 0; (start = text.find(kMentionStart)) != std::string_view::npos;) {
        const auto keyStart = start + kMentionStart.size();
        const auto keyEnd = text.find(kMentionEnd, keyStart);
        const auto input = keyEnd == std::string_view::npos
                               ? inputs.end()
                               : inputs.find(std::string(text.substr(keyStart, keyEnd - keyStart)));
        plain += text.substr(0, input == inputs.end() ? keyStart : start);
        const bool first = text.size() == whole.size() && start == 0;
        text.remove_prefix(input == inputs.end() ? keyStart : keyEnd + kMentionEnd.size());
        if (input == inputs.end())
            continue;
        const Binding& given = input->second;
        if (first && text.empty())
            return given;
        result.open += given.open;
        result.typedByCaller = result.typedByCaller || (first && given.typedByCaller);
        if (given.known) {
            plain += boundText(given);
            continue;
        }
        const auto dollars = plain.size() - (plain.find_last_not_of('$') + 1);
        native += escaped(plain.substr(0, plain.size() - dollars));
        for (std::size_t i = 0; i < dollars; ++i)
            native += phrase("${{ params.%1 }}", kDollarParameter);
        native += plainText(given.value);
        plain.clear();
    }
    plain += text;
    if (native.empty())
        result.known = plain;
    result.value = native + escaped(plain);
    return result;
}

Binding interpolatedValue(const Json& constant, const Bindings& inputs)
{
    if (constant.is_string())
        return interpolatedText(constant.get_ref<const std::string&>(), inputs);
    Binding result;
    result.value = constant;
    Json known = constant;
    bool allKnown = true;
    for (const auto& [key, item] : (constant.is_structured() ? constant : member(constant, "")).items()) {
        const Binding part = interpolatedValue(item, inputs);
        const auto at = [&, &name = key](Json& container) -> Json& {
            return container.is_array() ? container[std::stoul(name)] : container[name];
        };
        at(result.value) = part.value;
        at(known) = part.known.value_or(Json());
        allKnown = allKnown && part.known;
        result.open += part.open;
    }
    if (allKnown)
        result.known = std::move(known);
    return result;
}

} // namespace

std::string nativeName(std::string_view key)
{
    constexpr std::size_t kLongest = 90;
    std::string name(key.substr(key.starts_with(kChannelPrefix) ? kChannelPrefix.size() : 0));
    const std::string written = name;
    std::ranges::replace_if(
        name, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0 && c != '-'; }, '_');
    // Those with an underscore in front are hidden, and the other two have a meaning.
    if (name.empty() || name[0] == '_' || name[0] == '-' || name == "item" || name == "inputs")
        name = "the_" + name;
    if (name.size() > kLongest || !name.ends_with(written))
        name =
            QString::fromStdString(name).left(kLongest / 4).toStdString() + "-" + digestOf(key).substr(0, 8);
    return name;
}

Json literal(const Json& value)
{
    if (value.is_string())
        return escaped(value);
    Json copy = value;
    if (copy.is_structured()) {
        for (auto& item : copy)
            item = literal(item);
    }
    return copy;
}

const Json& memberAt(const Json& root, std::initializer_list<std::string_view> path)
{
    const Json* value = &root;
    for (const auto key : path)
        value = &member(*value, key);
    return *value;
}

Binding Binding::to(const std::string& reference, const std::string& type)
{
    return {.value = phrase("${{ %1 }}", reference), .reference = reference, .type = type};
}

Binding Binding::constant(const Json& value)
{
    return interpolated(value, {});
}

Binding Binding::seenAs(const std::string& name) const
{
    if (isAbsent())
        return *this;
    Binding inside = to("params." + name, type);
    std::tie(inside.known, inside.open, inside.typedByCaller) = std::tie(known, open, typedByCaller);
    return inside;
}

Binding Binding::field(const std::string& name) const
{
    if (reference.empty())
        return constant(member(known.value_or(Json()), name));
    Binding part = to(phrase("%1[%2]", reference, jsonText(name)));
    part.open = open;
    return part;
}

Binding interpolated(const Json& constant, const Bindings& inputs)
{
    Binding result = interpolatedValue(constant, inputs);
    if (const std::string rest = replaced(jsonText(constant), kMentionStart, ""); hasPlaceholders(rest))
        result.open += rest;
    return result;
}

void ArtifactLink::connect(Json& inputs, const std::string& name) const
{
    inputs[name] = phrase("%1.%2", step, port);
    inputs[companionOf(name)] = phrase("%1.%2", step, companionOf(port));
}

} // namespace trainyard::kfp
