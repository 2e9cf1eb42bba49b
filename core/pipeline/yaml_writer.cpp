#include "pipeline/yaml_writer.h"

#include <algorithm>

namespace trainyard {
namespace {

bool hasControlCharacters(std::string_view text, std::string_view except = {})
{
    const auto isControl = [&](char c) {
        return (static_cast<unsigned char>(c) < 0x20 || c == 0x7F) &&
               except.find(c) == std::string_view::npos;
    };
    // YAML also counts these three as line breaks.
    return std::ranges::any_of(text, isControl) ||
           std::ranges::any_of(Strings{"\u0085", "\u2028", "\u2029"},
                               [&](const auto& mark) { return text.find(mark) != std::string_view::npos; });
}

bool canBePlain(const YamlNode& node, bool inFlow)
{
    const std::string& text = node.text;
    const Json unquoted = YamlNode{.text = text}.toJson();
    if (!unquoted.is_string())
        return !node.quoted && !text.empty();
    // Other YAML readers take these for booleans.
    const bool misleading = contains(Strings{"yes", "no", "on", "off", "<<", "-"}, lowered(text));
    return !misleading && trimmed(text) == text && !hasControlCharacters(text) && !text.ends_with(':') &&
           !text.starts_with("- ") && text.find_first_of("?:,[]{}#&*!|>'\"%@`") != 0 &&
           text.find(": ") == std::string::npos && text.find(" #") == std::string::npos &&
           !(inFlow && text.find_first_of(",[]{}?:") != std::string::npos);
}

std::string scalarYaml(const YamlNode& node, bool inFlow, bool json)
{
    if (node.isNull())
        return "null";
    if (canBePlain(node, inFlow) && !(json && node.toJson().is_string()))
        return node.text;
    std::string quoted = jsonText(node.text);
    for (const auto& [mark, escape] :
         {std::pair("\u0085", "\\u0085"), {"\u2028", "\\u2028"}, {"\u2029", "\\u2029"}, {"\x7F", "\\u007F"}})
        quoted = replaced(quoted, mark, escape);
    return quoted;
}

bool suitsLiteralBlock(const std::string& text)
{
    return text.find('\n') != std::string::npos && !hasControlCharacters(text, "\n") &&
           text.find_first_of(" \n") != 0 &&
           trimmed(text).size() + (text.ends_with('\n') ? 1 : 0) == text.size();
}

} // namespace

YamlNode yamlText(std::string text)
{
    return {.quoted = true, .text = std::move(text)};
}

YamlNode yamlPlain(std::string text)
{
    return {.text = std::move(text)};
}

YamlNode yamlList(std::vector<YamlNode> items)
{
    return {.kind = YamlNode::Kind::List, .flow = true, .items = std::move(items)};
}

YamlNode yamlMap(const YamlEntries& entries, bool flow)
{
    YamlNode map{.kind = YamlNode::Kind::Map, .flow = flow};
    for (const auto& [key, value] : entries)
        map.entries.push_back({yamlText(key), value});
    return map;
}

YamlNode yamlFrom(const Json& value)
{
    if (value.is_primitive())
        return value.is_string() ? yamlText(value) : yamlPlain(plainText(value));
    YamlNode node = value.is_array() ? yamlList({}) : yamlMap({}, true);
    for (const auto& [key, item] : value.items()) {
        if (value.is_array())
            node.items.push_back(yamlFrom(item));
        else
            node.entries.push_back({yamlText(key), yamlFrom(item)});
    }
    return node;
}

std::string flowYaml(const YamlNode& node, bool json)
{
    if (node.isScalar())
        return scalarYaml(node, true, json);
    Strings parts;
    for (const auto& item : node.items)
        parts.push_back(flowYaml(item, json));
    for (const auto& entry : node.entries)
        parts.push_back(
            phrase("%1: %2", flowYaml(yamlText(entry.key.text), json), flowYaml(entry.value, json)));
    return phrase(node.isList() ? "[%1]" : "{%1}", join(parts));
}

std::string blockYaml(const YamlNode& node, std::size_t indent)
{
    const std::string newLine = "\n" + std::string(indent + 2, ' ');
    std::string text;
    if (node.isScalar() && suitsLiteralBlock(node.text)) {
        text = node.text.ends_with('\n') ? " |" : " |-";
        for (const auto& line : split(trimmed(node.text), '\n'))
            text += line.empty() ? "\n" : newLine + line;
        return text;
    }
    if (node.isScalar())
        return " " + scalarYaml(node, false, false);
    if (node.flow || (node.items.empty() && node.entries.empty()))
        return " " + flowYaml(node);
    for (const auto& item : node.items)
        text += phrase("%1- %2", newLine, item.isScalar() ? scalarYaml(item, false, false) : flowYaml(item));
    for (const auto& entry : node.entries)
        text += phrase("%1%2:%3", newLine, flowYaml(yamlText(entry.key.text)),
                       blockYaml(entry.value, indent + 2));
    return text;
}

} // namespace trainyard
