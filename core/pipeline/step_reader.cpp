#include "pipeline/step_reader.h"

#include "pipeline/names.h"
#include "pipeline/option_values.h"
#include "pipeline/tr.h"

#include <algorithm>

namespace trainyard {
namespace {

Strings optionNames(const std::vector<Option>& options)
{
    Strings names;
    for (const auto& option : options)
        names.push_back(option.name);
    return names;
}

fs::path normalised(const fs::path& path)
{
    const fs::path normal = path.lexically_normal();
    return normal.has_filename() || !normal.has_relative_path() ? normal : normal.parent_path();
}

class StepReader {
public:
    StepReader(const YamlEntry& entry, const Parameters& parameters, const PipelineSource& source,
               Problems& problems)
        : m_key(entry.key),
          m_body(entry.value),
          m_parameters(parameters),
          m_source(source),
          m_problems(problems)
    {
        m_step.id = m_key.text;
        m_step.place = {m_key.line, m_key.column};
    }

    Step read()
    {
        if (const auto fault = identifierFault(m_step.id))
            report(m_key, {}, *fault);
        readType();
        readInputs();
        if (m_step.type) {
            m_step.outputs = m_step.type->outputs;
            checkKeys();
            readWith();
            readPolicy();
            if (m_step.type->runner == Runner::Command)
                readCommand();
        }
        return std::move(m_step);
    }

private:
    void report(const YamlNode& place, const std::string& field, const std::string& message)
    {
        const YamlNode& known = place.line > 0 ? place : m_key;
        m_problems.push_back({known.line, known.column, m_step.id, field, message});
    }

    // Turns the action's error into a problem, so that reading goes on.
    template <typename Action>
    void attempt(const YamlNode& place, const std::string& field, Action action)
    {
        try {
            action();
        } catch (const Error& error) {
            report(place, field, error.what());
        }
    }

    const YamlNode& section(const std::string& key)
    {
        const YamlNode& node = m_body[key];
        if (!node.isMap() && !node.isNull())
            report(node, key, Tr::tr("`%1` must be a map of names to values, not %2.", key, describe(node)));
        return node;
    }

    void readType()
    {
        const YamlNode& uses = m_body["uses"];
        m_step.uses = uses.text;
        m_step.type = findStepType(uses.text);
        if (m_step.type)
            return;
        Strings names;
        for (const auto& type : stepTypes())
            names.push_back(type.name);
        report(uses, "uses",
               uses.isNull()
                   ? Tr::tr("The step needs `uses`, with one of: %1.", join(names))
                   : Tr::tr("Unknown step type %1.", describe(uses)) + suggestion(uses.text, names));
    }

    void checkKeys()
    {
        const Strings commandKeys{"run", "code", "outputs", "env"};
        Strings known = optionNames(policyOptions());
        known.insert(known.end(), {"uses", "inputs", "with", "compute", "description"});
        if (m_step.type->runner == Runner::Command)
            known.insert(known.end(), commandKeys.begin(), commandKeys.end());
        for (const auto& entry : m_body.entries) {
            const std::string& key = entry.key.text;
            if (contains(known, key))
                continue;
            const std::string hint = m_step.type->option(key) ? Tr::tr(" It belongs under `with`.")
                                     : contains(optionNames(computeOptions()), key)
                                         ? Tr::tr(" It belongs under `compute`.")
                                     : contains(commandKeys, key) ? Tr::tr(" Only a command step has it.")
                                                                  : suggestion(key, known);
            report(entry.key, key, Tr::tr("Unknown key '%1'.", key) + hint);
        }
    }

    void readInputs()
    {
        const YamlNode& inputs = section("inputs");
        const bool declared = m_step.type && !m_step.type->namedInputs;
        for (const auto& [key, value, merged] : inputs.entries) {
            const std::string field = "inputs." + key.text;
            if (declared && !findPort(m_step.type->inputs, key.text)) {
                report(key, field,
                       Tr::tr("%1 has no input '%2'.", m_step.uses, key.text) +
                           suggestion(key.text, portNames(m_step.type->inputs)));
                continue;
            }
            if (const auto fault = identifierFault(key.text))
                report(key, field, *fault);
            const auto dot = std::min(value.text.find('.'), value.text.size());
            m_step.inputs[key.text] = {value.text.substr(0, dot),
                                       value.text.substr(std::min(dot + 1, value.text.size())),
                                       {value.line, value.column}};
        }
        for (const auto& port : declared ? m_step.type->inputs : std::vector<Port>()) {
            if (!port.optional && !m_step.inputs.contains(port.name) &&
                !isMisspelled(port.name, inputs, portNames(m_step.type->inputs)))
                report(m_key, "inputs." + port.name, Tr::tr("The input '%1' is not connected.", port.name));
        }
    }

    // One mistake should give one problem, not also "it is missing".
    static bool isMisspelled(const std::string& name, const YamlNode& map, const Strings& known)
    {
        return std::ranges::any_of(map.entries, [&](const YamlEntry& entry) {
            return entry.key.text != name && closestName(entry.key.text, known) == name;
        });
    }

    void checkOptionNames(const YamlNode& map, const std::vector<Option>& options,
                          const std::string& sectionName)
    {
        const Strings known = optionNames(options);
        for (const auto& entry : map.entries) {
            if (!contains(known, entry.key.text)) {
                report(entry.key, phrase("%1.%2", sectionName, entry.key.text),
                       Tr::tr("%1 has no parameter '%2'.",
                              sectionName == "with" ? m_step.uses : "`" + sectionName + "`", entry.key.text) +
                           suggestion(entry.key.text, known));
            }
        }
    }

    Json readOptions(const YamlNode& map, const std::vector<Option>& options, const std::string& fieldPrefix)
    {
        Json values = Json::object();
        for (const auto& option : options) {
            if (!option.fallback.is_null())
                values[option.name] = option.fallback;
            const YamlNode& written = map[option.name];
            attempt(written, fieldPrefix + option.name, [&] {
                const YamlNode value =
                    option.kind == OptionKind::Sql ? written : m_parameters.substitute(written);
                if (value.isNull()) {
                    if (option.required && !isMisspelled(option.name, map, optionNames(options)))
                        throw badInput(Tr::tr("`%1` needs a value. %2", option.name, option.help));
                    return;
                }
                const Json converted = optionValue(option, value);
                if (option.kind == OptionKind::Path)
                    m_step.files[option.name] = sourceAt(written, value.text);
                else
                    values[option.name] =
                        option.kind == OptionKind::Sql ? m_parameters.bindSql(value.text) : converted;
            });
        }
        return values;
    }

    Source sourceAt(const YamlNode& written, const std::string& path) const
    {
        if (trimmed(path).empty())
            throw badInput(Tr::tr("The path is empty."));
        const fs::path base = m_parameters.startsWithOverride(written.text) ? m_source.callerFolder
                                                                            : m_source.file.parent_path();
        const fs::path full = normalised(base / path);
        const fs::path inside = normalised(path);
        return {full,
                inside.is_absolute() || *inside.begin() == ".." ? full.filename() : inside,
                {written.line, written.column}};
    }

    void readWith()
    {
        const auto problemsBefore = m_problems.size();
        const YamlNode& with = section("with");
        checkOptionNames(with, m_step.type->options, "with");
        m_step.with = readOptions(with, m_step.type->options, "with.");
        if (m_step.type->finish && m_problems.size() == problemsBefore)
            m_step.type->finish(m_step, [&](const auto& option, const auto& message) {
                report(with[option], "with." + option, message);
            });
    }

    void readPolicy()
    {
        const Json policy = readOptions(m_body, policyOptions(), {});
        m_step.retries = policy.at("retries");
        m_step.timeout = policy.value("timeout", 0.0);
        m_step.grace = policy.at("grace");
        m_step.cache = policy.at("cache");

        const YamlNode& written = section("compute");
        checkOptionNames(written, computeOptions(), "compute");
        const Json compute = readOptions(written, computeOptions(), "compute.");
        m_step.workers = compute.at("workers");
        m_step.cpus = compute.at("cpus");
        m_step.gpus = compute.at("gpus");
        if (m_step.gpus > 0 && m_step.type->runner != Runner::Command)
            report(written["gpus"], "compute.gpus", Tr::tr("%1 computes on the CPU only.", m_step.uses));
        if (m_step.workers > 1 && !m_step.type->distributed)
            report(written["workers"], "compute.workers",
                   Tr::tr("%1 runs as one worker. Give it more `cpus` instead.", m_step.uses));
    }

    void readCommand()
    {
        for (const auto& [key, value, merged] : section("outputs").entries) {
            const auto type = outputTypeNamed(value.text);
            if (const auto fault = identifierFault(key.text))
                report(key, "outputs", *fault);
            if (!type)
                report(value, "outputs",
                       Tr::tr("Unknown output type %1.", describe(value)) +
                           suggestion(value.text, outputTypeNames()));
            m_step.outputs.push_back({key.text, type.value_or(PortType::Any)});
        }
        readRun();
        readCode();
        for (const auto& entry : section("env").entries) {
            attempt(entry.value, "env", [&] {
                const std::string& name = entry.key.text;
                const auto values = arguments(entry.value);
                if (name.empty() || name.find('=') != std::string::npos || values.size() != 1)
                    throw badInput(
                        Tr::tr("The variable '%1' needs a name without '=' and a single value.", name));
                m_step.env[name] = values[0];
            });
        }
    }

    void readRun()
    {
        const YamlNode& run = m_body["run"];
        if (run.items.empty()) {
            report(
                run, "run",
                Tr::tr("`run` must be a list of the program and its arguments, such as [python3, train.py]. "
                       "For a shell, write [sh, -c, \"...\"]."));
            return;
        }
        const auto problemsBefore = m_problems.size();
        for (const auto& item : run.items)
            attempt(item, "run", [&] { std::ranges::move(arguments(item), std::back_inserter(m_step.run)); });
        if (m_problems.size() == problemsBefore &&
            (m_step.run.empty() || templateSource(m_step.run[0]).empty()))
            report(run, "run", Tr::tr("`run` must start with a program."));
    }

    std::vector<Template> arguments(const YamlNode& node) const
    {
        if (!node.isScalar())
            throw badInput(
                Tr::tr("Expected text, not %1. Put quotes around text that holds ': '.", describe(node)));
        auto templates = m_parameters.substituteArgument(node.text);
        for (const auto& parts : templates) {
            for (const auto& [scope, name] : parts) {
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

    void readCode()
    {
        const YamlNode& code = m_body["code"];
        if (code.isNull())
            return;
        for (const auto& written : code.isList() ? code.items : std::vector{code}) {
            attempt(written, "code", [&] {
                Source source = sourceAt(
                    written, optionValue({"code", OptionKind::Path}, m_parameters.substitute(written)));
                const auto clash = std::ranges::find(m_step.code, source.name, &Source::name);
                if (clash != m_step.code.end() && clash->path != source.path)
                    throw badInput(Tr::tr("%1 and %2 would both be '%3' in the scratch folder.", clash->path,
                                          source.path, source.name));
                m_step.code.push_back(std::move(source));
            });
        }
    }

    const YamlNode& m_key;
    const YamlNode& m_body;
    const Parameters& m_parameters;
    const PipelineSource& m_source;
    Problems& m_problems;
    Step m_step;
};

} // namespace

Step readStep(const YamlEntry& entry, const Parameters& parameters, const PipelineSource& source,
              Problems& problems)
{
    return StepReader(entry, parameters, source, problems).read();
}

} // namespace trainyard
