#include "kit/field_text.h"

#include "base/error.h"
#include "pipeline/editing/command_line.h"
#include "pipeline/template.h"

#include <QRegularExpression>

#include <algorithm>

namespace trainyard {
namespace {

// What is not valid YAML is kept as text, so that nothing typed is lost and validation points at it.
YamlNode parsed(const std::string& yaml, const std::string& typed)
{
    Problems problems;
    const auto node = parseYaml(yaml, problems);
    return node && problems.empty() ? *node : yamlText(typed);
}

bool looksStructured(std::string_view text)
{
    return text.find_first_of("[{\"") == 0;
}

bool isJsonString(std::string_view line)
{
    return line.starts_with('"') && Json::accept(line);
}

// An item that a line could not hold as it is stands in JSON's quotes.
std::string lineFor(const YamlNode& item)
{
    const std::string& text = item.text;
    if (!item.isScalar())
        return flowYaml(item);
    return text.empty() || trimmed(text) != text || text.find('\n') != std::string::npos ||
                   isJsonString(text) || text.starts_with('[')
               ? jsonText(text)
               : text;
}

std::optional<TemplatePart> solePlaceholder(const std::string& text)
{
    try {
        const Template parts = parseTemplate(text);
        return parts.size() == 1 && !parts[0].scope.empty() ? std::optional(parts[0]) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

// SQL's quotes and colons are not YAML's, so an expression is taken as it stands.
YamlNode namedExpressions(const std::string& text)
{
    static const QRegularExpression named(R"(^("(?:[^"\\]|\\.)*"|[^\s:=][^:=]*?)\s*[:=]\s*(.*)$)");
    YamlEntries entries;
    for (const auto& line : split(text, '\n')) {
        const auto match = named.match(QString::fromStdString(line));
        const std::string written = match.captured(1).toStdString();
        const std::string name = isJsonString(written) ? plainText(Json::parse(written)) : written;
        if (match.hasMatch() && std::ranges::count(entries, name, &YamlEntries::value_type::first) == 0)
            entries.emplace_back(name, yamlText(match.captured(2).toStdString()));
        else if (line.starts_with(' ') && !entries.empty())
            entries.back().second = yamlText(entries.back().second.text + "\n" + line.substr(1));
        else if (!trimmed(line).empty())
            return yamlText(text);
    }
    return yamlMap(entries);
}

} // namespace

FieldForm formOf(OptionKind kind)
{
    using enum OptionKind;
    switch (kind) {
    case Text:
    case Path:
    case Column:
        return FieldForm::Text;
    case Columns:
    case Integers:
        return FieldForm::CommaList;
    case Texts:
        return FieldForm::Lines;
    case ChoiceByColumn:
    case RangeByColumn:
    case TextByColumn:
    case TextsByColumn:
    case NumberByClass:
        return FieldForm::MapLines;
    case Sql:
    case Expression:
        return FieldForm::Sql;
    case ExpressionByColumn:
        return FieldForm::SqlLines;
    case Data:
        return FieldForm::Yaml;
    default:
        return FieldForm::Plain;
    }
}

std::string fieldText(FieldForm form, const YamlNode& value)
{
    if (value.isNull())
        return {};
    if (value.isScalar())
        return form == FieldForm::Yaml &&
                       (looksStructured(value.text) || value.toJson() != yamlPlain(value.text).toJson())
                   ? jsonText(value.text)
                   : value.text;
    Strings parts;
    if (form == FieldForm::CommandLine && value.isList() &&
        std::ranges::all_of(value.items, &YamlNode::isScalar)) {
        std::ranges::transform(value.items, std::back_inserter(parts), &YamlNode::text);
        return commandLineOf(parts);
    }
    if (value.isList() && (form == FieldForm::Lines || form == FieldForm::Arguments))
        std::ranges::transform(value.items, std::back_inserter(parts), lineFor);
    for (const auto& entry : form == FieldForm::MapLines ? value.entries : std::vector<YamlEntry>())
        parts.push_back(phrase("%1:%2", flowYaml(entry.key), blockYaml(entry.value, 0)));
    for (const auto& entry : form == FieldForm::SqlLines ? value.entries : std::vector<YamlEntry>())
        parts.push_back(phrase("%1: %2",
                               entry.key.text.find_first_of(":=") == std::string::npos
                                   ? entry.key.text
                                   : jsonText(entry.key.text),
                               replaced(std::string(trimmed(entry.value.text)), "\n", "\n ")));
    const std::string flow = flowYaml(value);
    return !parts.empty()                                         ? join(parts, "\n")
           : form == FieldForm::CommaList && !value.items.empty() ? flow.substr(1, flow.size() - 2)
                                                                  : flow;
}

YamlNode fieldValue(FieldForm form, const std::string& text)
{
    const std::string content(trimmed(text));
    if (content.empty())
        return {};
    if (form != FieldForm::Arguments && form != FieldForm::CommandLine && solePlaceholder(content))
        return yamlText(content);
    switch (form) {
    case FieldForm::Text:
    case FieldForm::Sql:
        return yamlText(text);
    case FieldForm::Plain:
        return yamlPlain(content);
    case FieldForm::Yaml:
        return looksStructured(content) ? parsed(content, content) : yamlPlain(content);
    case FieldForm::CommaList:
        return parsed(content.starts_with('[') ? content : phrase("[%1]", content), content);
    case FieldForm::MapLines:
        return parsed(content, content);
    case FieldForm::SqlLines:
        return namedExpressions(content);
    default:
        break;
    }
    // The list as a file would have it.
    if (YamlNode bracketed = content.starts_with('[') ? parsed(content, content) : YamlNode();
        bracketed.isList())
        return bracketed;
    if (form == FieldForm::CommandLine)
        return yamlFrom(splitCommandLine(content));
    YamlNode list = yamlList({});
    for (const auto& line : split(content, '\n')) {
        if (const auto item = trimmed(line); !item.empty())
            list.items.push_back(isJsonString(item) ? yamlText(Json::parse(item))
                                                    : yamlText(std::string(item)));
    }
    return list;
}

std::optional<std::string> soleParameter(const YamlNode& value)
{
    const auto part = solePlaceholder(value.text);
    return part && part->scope == "params" && part->fields.empty() ? std::optional(part->text) : std::nullopt;
}

} // namespace trainyard
