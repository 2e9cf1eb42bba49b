#include "pipeline/step_fields.h"

#include "pipeline/option_values.h"
#include "protocol/bucket.h"
#include "qt/tr.h"

#include <algorithm>

namespace trainyard {
namespace {

fs::path normalised(const fs::path& path)
{
    const fs::path normal = path.lexically_normal();
    return normal.has_filename() || !normal.has_relative_path() ? normal : normal.parent_path();
}

Json boundSql(const YamlNode& written, const Parameters& parameters)
{
    if (!written.isMap())
        return parameters.bindSql(written.text);
    Json columns = Json::array();
    for (const auto& entry : written.entries)
        columns.emplace_back(parameters.bindSql(entry.value.text))["name"] = entry.key.text;
    return columns;
}

} // namespace

Strings optionNames(const std::vector<Option>& options)
{
    Strings names;
    for (const auto& option : options)
        names.push_back(option.name);
    return names;
}

Link linkIn(const YamlNode& node)
{
    const std::string text = node.isNull() ? "" : node.text;
    const auto dot = std::min(text.find('.'), text.size());
    return {text.substr(0, dot), text.substr(std::min(dot + 1, text.size())), {node.line, node.column}};
}

std::string unknownPathFault()
{
    return Tr::tr("A path must be known before the run, which takes a snapshot of it. Pass a file that a "
                  "step makes on a port.");
}

YamlNode StepFields::substitutedPath(const YamlNode& node) const
{
    try {
        return substituted(node);
    } catch (const NotYetKnown&) {
        throw badInput(unknownPathFault());
    }
}

void StepFields::report(const YamlNode& place, const std::string& field, const std::string& message)
{
    const YamlNode& known = place.line > 0 ? place : m_entry.key;
    m_problems.push_back({known.line, known.column, m_step.id, field, message});
}

void StepFields::expectMap(const YamlNode& node, const std::string& field)
{
    if (!node.isMap() && !node.isNull())
        report(node, field, Tr::tr("`%1` must be a map of names to values, not %2.", field, describe(node)));
}

bool StepFields::isMisspelled(const std::string& name, const YamlNode& map, const Strings& known)
{
    return std::ranges::any_of(map.entries, [&](const YamlEntry& entry) {
        return entry.key.text != name && closestName(entry.key.text, known) == name;
    });
}

void StepFields::checkNames(const YamlNode& map, const Strings& known, const std::string& field)
{
    for (const auto& entry : map.entries) {
        if (!contains(known, entry.key.text)) {
            report(entry.key, phrase("%1.%2", field, entry.key.text),
                   Tr::tr("%1 has no parameter '%2'.", field == "with" ? m_step.uses : "`" + field + "`",
                          entry.key.text) +
                       suggestion(entry.key.text, known));
        }
    }
}

Json StepFields::options(const YamlNode& map, const std::vector<Option>& declared,
                         const std::string& fieldPrefix, std::map<std::string, Source>* files)
{
    Json values = Json::object();
    for (const auto& option : declared) {
        if (!option.fallback.is_null())
            values[option.name] = option.fallback;
        const YamlNode& written = map[option.name];
        attempt(written, fieldPrefix + option.name, [&] {
            const YamlNode value = isSql(option.kind)                ? written
                                   : option.kind == OptionKind::Path ? substitutedPath(written)
                                                                     : substituted(written);
            if (value.isNull()) {
                if (option.required && !isMisspelled(option.name, map, optionNames(declared)))
                    throw badInput(Tr::tr("`%1` needs a value. %2", option.name, option.help));
                return;
            }
            const Json converted = optionValue(option, value);
            if (option.kind == OptionKind::Path && files)
                (*files)[option.name] = sourceAt(written, value.text);
            else
                values[option.name] = isSql(option.kind) ? boundSql(value, m_parameters) : converted;
        });
    }
    return values;
}

Source StepFields::sourceAt(const YamlNode& written, const std::string& path) const
{
    if (trimmed(path).empty())
        throw badInput(Tr::tr("The path is empty."));
    if (isBucketUrl(path)) {
        const fs::path url = Bucket(path, {}).url();
        return {url, url.filename(), {written.line, written.column}};
    }
    const fs::path base =
        m_parameters.startsWithOverride(written.text) ? m_source.callerFolder : m_source.file.parent_path();
    const fs::path full = normalised(base / path);
    const fs::path inside = normalised(path);
    return {full,
            inside.is_absolute() || *inside.begin() == ".." ? full.filename() : inside,
            {written.line, written.column}};
}

std::vector<Template> StepFields::command(const YamlNode& run, const std::string& field)
{
    std::vector<Template> words;
    if (run.items.empty()) {
        report(run, field,
               Tr::tr("`run` must be a list of the program and its arguments, such as [python3, train.py]. "
                      "For a shell, write [sh, -c, \"...\"]."));
        return words;
    }
    const auto problemsBefore = problemCount();
    for (const auto& item : run.items)
        attempt(item, field, [&] { std::ranges::move(arguments(item), std::back_inserter(words)); });
    if (problemCount() == problemsBefore && (words.empty() || templateSource(words[0]).empty()))
        report(run, field, Tr::tr("`run` must start with a program."));
    return words;
}

std::map<std::string, Template> StepFields::variables(const YamlNode& env, const std::string& field)
{
    std::map<std::string, Template> values;
    expectMap(env, field);
    for (const auto& entry : env.entries) {
        attempt(entry.value, field, [&] {
            const std::string& name = entry.key.text;
            const auto words = arguments(entry.value);
            if (name.empty() || name.find('=') != std::string::npos || words.size() != 1)
                throw badInput(
                    Tr::tr("The variable '%1' needs a name without '=' and a single value.", name));
            values[name] = words[0];
        });
    }
    return values;
}

std::vector<Template> StepFields::arguments(const YamlNode& node) const
{
    if (!node.isScalar())
        throw badInput(
            Tr::tr("Expected text, not %1. Put quotes around text that holds ': '.", describe(node)));
    auto templates = m_parameters.substituteArgument(node.text);
    for (const auto& parts : templates) {
        for (const auto& [scope, name, fields] : parts) {
            if (scope == "inputs" && !m_step.inputs.contains(name))
                throw badInput(Tr::tr("The step has no input '%1'.", name) +
                               suggestion(name, keysOf(m_step.inputs)));
            if (scope == "outputs" && !findPort(m_step.outputs, name))
                throw badInput(Tr::tr("The step has no output '%1'.", name) +
                               suggestion(name, portNames(m_step.outputs)));
        }
    }
    return templates;
}

} // namespace trainyard
