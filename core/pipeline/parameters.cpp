#include "pipeline/parameters.h"

#include "base/error.h"
#include "pipeline/names.h"
#include "pipeline/yaml_writer.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

// The default's type decides how the typed text is read.
YamlNode overrideValue(const std::string& name, const YamlNode& fallback, const std::string& text)
{
    const Json expected = fallback.toJson();
    if (expected.is_string())
        return {.quoted = true, .text = text};
    YamlNode plain{.text = std::string(trimmed(text))};
    if (expected.is_number() && !plain.toJson().is_number())
        throw badInput(Tr::tr("Parameter '%1' must be a number, not '%2'.", name, shortened(text)));
    if (expected.is_boolean() && !plain.toJson().is_boolean())
        throw badInput(Tr::tr("Parameter '%1' must be true or false, not '%2'.", name, shortened(text)));
    const bool bracketed = plain.text.starts_with('[') || plain.text.starts_with('{');
    if (fallback.isScalar() && !bracketed)
        return plain;

    Problems ignored;
    const auto parsed =
        parseYaml(bracketed ? text : phrase(fallback.isList() ? "[%1]" : "{%1}", text), ignored);
    if (!parsed || (!fallback.isNull() && parsed->kind != fallback.kind))
        throw badInput(Tr::tr("Parameter '%1' must be written like %2, not '%3'.", name,
                              fallback.isMap() ? "{a: 1}" : "[1, 2]", shortened(text)));
    return *parsed;
}

struct SqlScan {
    char open = 0; // the quote or comment that the text ends inside: ', ", - or *
    bool severalStatements = false;
};

SqlScan scanSql(std::string_view sql)
{
    SqlScan scan;
    char& open = scan.open;
    bool ended = false;
    for (std::size_t i = 0; i < sql.size(); ++i) {
        const auto rest = sql.substr(i);
        if (open == '*' && rest.starts_with("*/")) {
            open = 0;
            ++i;
        } else if (open != 0) {
            open = open != '*' && sql[i] == (open == '-' ? '\n' : open) ? '\0' : open;
        } else if (rest.starts_with("--") || rest.starts_with("/*")) {
            open = sql[++i];
        } else if (sql[i] == ';') {
            ended = true;
        } else if (!trimmed(rest.substr(0, 1)).empty()) {
            scan.severalStatements = scan.severalStatements || ended;
            open = sql[i] == '\'' || sql[i] == '"' ? sql[i] : '\0';
        }
    }
    return scan;
}

std::shared_ptr<const YamlNode> fieldOf(std::shared_ptr<const YamlNode> holder, const std::string& field,
                                        const TemplatePart& part)
{
    holder = unpacked(std::move(holder));
    if (const YamlEntry* entry = holder->entry(field))
        return {holder, &entry->value};
    if (const auto index = parseInteger(field); index && *index >= 0 && *index < std::ssize(holder->items))
        return {holder, &holder->items[static_cast<std::size_t>(*index)]};
    throw badInput(
        Tr::tr("In %1, there is no '%2' in %3.", referenceText(part), field, shortened(flowYaml(*holder))));
}

void checkFixedField(const TemplatePart& part)
{
    const bool ofRun = part.scope == "run";
    if (!ofRun && (part.scope != "status" || part.fields.empty()))
        return;
    const Strings known = ofRun ? Strings{"id", "pipeline", "started", "state"} : Strings{"state", "reason"};
    if (const std::string& field = ofRun ? part.text : part.fields.front(); !contains(known, field))
        throw badInput(Tr::tr("`%1` has no field '%2'.", part.scope, field) + suggestion(field, known));
}

bool isPort(const TemplatePart& part)
{
    return part.scope == "inputs" || part.scope == "outputs";
}

} // namespace

std::shared_ptr<const YamlNode> unpacked(std::shared_ptr<const YamlNode> node)
{
    if (!node->isScalar() || trimmed(node->text).find_first_of("[{") != 0 || !Json::accept(node->text))
        return node;
    return std::make_shared<YamlNode>(yamlFrom(parseJson(node->text, "A value")));
}

Parameters::Parameters(const YamlNode& declared, const Overrides& overrides, Problems& problems)
{
    for (const auto& entry : declared.entries) {
        if (const auto fault = identifierFault(entry.key.text))
            problems.push_back({entry.key.line, entry.key.column, {}, "params", *fault});
        m_values[entry.key.text] = std::make_shared<YamlNode>(entry.value);
    }
    for (const auto& [name, text] : overrides) {
        const YamlEntry* entry = declared.entry(name);
        try {
            if (!entry)
                throw badInput(Tr::tr("The pipeline has no parameter '%1'.", name) +
                               suggestion(name, keysOf(m_values)));
            m_values[name] = std::make_shared<YamlNode>(overrideValue(name, entry->value, text));
            m_overridden.insert(name);
        } catch (const Error& error) {
            const YamlNode& place = entry ? entry->key : declared;
            problems.push_back({place.line, place.column, {}, "params." + name, error.what()});
        }
    }
}

Json Parameters::toJson() const
{
    Json values = Json::object();
    for (const auto& [name, value] : m_values)
        values[name] = value ? value->toJson() : Json();
    return values;
}

Parameters Parameters::binding(const std::string& scope, std::optional<YamlNode> value) const
{
    Parameters bound = *this;
    bound.m_scopes[scope] = value ? std::make_shared<YamlNode>(std::move(*value)) : nullptr;
    return bound;
}

Parameters Parameters::inside(const YamlNode& groupParameters) const
{
    Parameters inner = binding("steps", {}).binding("status", {}).binding("run", {});
    for (const auto& [key, value, merged] : groupParameters.entries) {
        inner.m_overridden.erase(key.text);
        try {
            inner.m_values[key.text] = std::make_shared<YamlNode>(substitute(value));
            if (startsWithOverride(value.text))
                inner.m_overridden.insert(key.text);
        } catch (const std::exception&) {
            // Either a run will know it, or the group's reader has reported it.
            inner.m_values[key.text] = nullptr;
        }
    }
    return inner;
}

std::shared_ptr<const YamlNode> Parameters::valueOf(const TemplatePart& part) const
{
    if (isPort(part))
        throw badInput(
            Tr::tr("${{ %1.%2 }} can be used only in a command's `run` and `env`.", part.scope, part.text));
    const bool isParameter = part.scope == "params";
    const Values& values = isParameter ? m_values : m_scopes;
    const auto found = values.find(isParameter ? part.text : part.scope);
    if (found == values.end())
        throw badInput(isParameter ? Tr::tr("Unknown pipeline parameter '%1'.", part.text) +
                                         suggestion(part.text, keysOf(m_values))
                                   : Tr::tr("`item` exists only inside a group that has `for_each`."));
    checkFixedField(part);
    auto value = found->second;
    if (!value)
        throw NotYetKnown();
    if (!isParameter && !part.text.empty())
        value = fieldOf(value, part.text, part);
    for (const auto& field : part.fields)
        value = fieldOf(value, field, part);
    return value;
}

std::string Parameters::textOf(const TemplatePart& part) const
{
    const auto value = valueOf(part);
    if (value->isNull() && part.scope == "params" && part.fields.empty())
        throw badInput(Tr::tr("Parameter '%1' has no value. Give it one with -p %1=VALUE.", part.text));
    return value->isNull() ? "" : value->isScalar() ? value->text : jsonText(value->toJson());
}

YamlNode Parameters::substitute(const YamlNode& node) const
{
    YamlNode result = node;
    for (auto& item : result.items)
        item = substitute(item);
    for (auto& entry : result.entries)
        entry.value = substitute(entry.value);
    if (node.text.find("${{") == std::string::npos)
        return result;
    const Template parts = parseTemplate(node.text);
    if (parts.size() == 1 && !parts[0].scope.empty())
        return *valueOf(parts[0]);
    result.text = expandTemplate(parts, [&](const TemplatePart& part) { return textOf(part); });
    result.quoted = true;
    return result;
}

std::vector<Template> Parameters::substituteArgument(const std::string& text) const
{
    Template parts = parseTemplate(text);
    if (parts.size() == 1 && !parts[0].scope.empty() && !isPort(parts[0]) && valueOf(parts[0])->isList()) {
        std::vector<Template> arguments;
        for (const auto list = valueOf(parts[0]); const auto& item : list->items)
            arguments.push_back({{{}, item.isScalar() ? item.text : jsonText(item.toJson())}});
        return arguments;
    }
    for (auto& part : parts) {
        if (!part.scope.empty() && !isPort(part))
            part = {{}, textOf(part)};
    }
    return {parts};
}

Json Parameters::bindSql(const std::string& text) const
{
    Template parts = parseTemplate(text);
    std::string sql;
    Json values = Json::array();
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const char quote = parts[i].scope.empty() ? '\0' : scanSql(sql).open;
        if (parts[i].scope.empty() || quote == '-' || quote == '*') {
            sql += parts[i].text;
            continue;
        }
        const std::string asText = textOf(parts[i]);
        const bool wholeLiteral = quote == '\'' && sql.ends_with('\'') && !sql.ends_with("''") &&
                                  i + 1 < parts.size() && parts[i + 1].text.starts_with('\'');
        if (wholeLiteral) {
            sql.pop_back();
            parts[i + 1].text.erase(0, 1);
        } else if (quote != 0) {
            throw badInput(Tr::tr("${{ %1 }} is bound as a value, so it cannot be a name or a part of quoted "
                                  "text. Join text with ||.",
                                  referenceText(parts[i])));
        }
        values.push_back(wholeLiteral ? Json(asText) : valueOf(parts[i])->toJson());
        sql += phrase("$%1", values.size());
    }
    if (scanSql(sql).severalStatements)
        throw badInput(Tr::tr("A query is one SELECT statement. Use WITH for the steps that lead up to it."));
    return {{"text", trimmed(sql)}, {"values", values}};
}

bool Parameters::startsWithOverride(const std::string& text) const
{
    const Template parts = parseTemplate(text);
    return !parts.empty() && parts[0].scope == "params" && m_overridden.contains(parts[0].text);
}

} // namespace trainyard
