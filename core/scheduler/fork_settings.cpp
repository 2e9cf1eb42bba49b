#include "scheduler/fork_settings.h"

#include "pipeline/command_words.h"
#include "pipeline/editing/pipeline_editor.h"
#include "pipeline/importers/importers.h"
#include "pipeline/yaml_writer.h"
#include "qt/tr.h"
#include "scheduler/saved_checkpoints.h"

namespace trainyard {
namespace {

// The others decide what the weights, the optimiser's state, the step number or the best loss mean.
const Strings kChangeableOptions = {"learning_rate",
                                    "weight_decay",
                                    "clip_norm",
                                    "epochs",
                                    "max_steps",
                                    "patience",
                                    "schedule",
                                    "warmup_steps",
                                    "momentum",
                                    "dropout",
                                    "flip",
                                    "shift",
                                    "seed",
                                    "accumulation",
                                    "precision",
                                    "sharding",
                                    "repeatable",
                                    "checkpoint_every",
                                    "probe_batch_size"};

Strings changeableOptionsOf(const StepType& type)
{
    Strings names = kChangeableOptions;
    std::erase_if(names, [&](const std::string& name) { return !type.option(name); });
    return names;
}

// The parameter that stands for this value and for nothing else; empty if there is none.
std::string ownParameterOf(const YamlNode& value, const std::string& pipelineText)
{
    const Template parts = value.isScalar() ? parseTemplate(value.text) : Template();
    if (parts.size() != 1 || parts[0].scope != "params" || !parts[0].fields.empty())
        return {};
    const std::string reference = "params." + parts[0].text;
    return pipelineText.find(reference) == pipelineText.rfind(reference) ? parts[0].text : "";
}

class ForkEditor {
public:
    ForkEditor(Submission& submission, const std::string& step, bool overrides)
        : m_submission(submission), m_groups(split(step, '/')), m_id(m_groups.back()), m_overrides(overrides)
    {
        m_groups.pop_back();
    }

    void set(const std::string& name, const std::string& value)
    {
        const PipelineSource& source = m_submission.source;
        const PipelineReading reading = readPipeline(source);
        const YamlNode root = reading.tree.value_or(YamlNode());
        const YamlNode* holder = &root;
        for (const auto& group : m_groups)
            holder = &(*holder)["steps"][group];
        const YamlNode& step = (*holder)["steps"][m_id];
        const StepType* type = findStepType(step["uses"].text);
        if (!type)
            throw badInput(Tr::tr("The pipeline has no step '%1'.", m_id));

        if (type->option(name)) {
            const std::string own = m_groups.empty() ? ownParameterOf(step["with"][name], source.text) : "";
            own.empty() ? patch({"steps", m_id, "with", name}, yamlPlain(value)) : setParameter(own, value);
        } else if (reading.pipeline.params.contains(name)) {
            setParameter(name, value);
        } else if (auto& project = m_submission.project) {
            setProjectFlag(*project, name, value);
        } else if (step["run"].isList() && !reading.pipeline.translated) {
            setStepFlag(step["run"], name, value);
        } else {
            Strings known = changeableOptionsOf(*type);
            for (const auto& [parameter, unused] : reading.pipeline.params.items())
                known.push_back(parameter);
            throw badInput(
                Tr::tr("'%1' is neither a setting of %2 nor a parameter of the pipeline.", name, m_id) +
                suggestion(name, known));
        }
    }

private:
    void setParameter(const std::string& name, const std::string& value)
    {
        if (m_overrides || !m_submission.source.overrides.contains(name))
            m_submission.source.overrides[name] = value;
    }

    void patch(const Strings& path, const YamlNode& value)
    {
        PipelineEditor editor(m_submission.source.text, m_submission.source.file, {}, m_groups);
        editor.setValue(path, value);
        m_submission.source.text = editor.text();
    }

    void setStepFlag(const YamlNode& run, const std::string& name, const std::string& value)
    {
        Strings words;
        words.reserve(run.items.size());
        for (const auto& word : run.items)
            words.push_back(word.text);
        patch({"steps", m_id, "run"}, yamlFrom(withFlagSet(words, name, replaced(value, "${{", "$${{"))));
    }

    void setProjectFlag(Project& project, const std::string& name, const std::string& value)
    {
        project.command = withFlagSet(project.command, name, value);
        const Json flags = flagsOf(project.command);
        project.params[name] = flags.contains(name) ? flags.at(name) : Json(value);
        // The parent's name holds its flags, with any credential hidden.
        project.name = shortened(join(withFlagSet(split(project.name, ' '), name, value), " "), 80);
        Json pipeline = parseJson(m_submission.source.text, "The run's pipeline");
        Json& run = pipeline["steps"][m_id]["run"];
        run = withFlagSet(run.get<Strings>(), name, replaced(value, "${{", "$${{"));
        m_submission.source.text = jsonText(pipeline, 2);
    }

    Submission& m_submission;
    Strings m_groups;
    std::string m_id;
    bool m_overrides;
};

} // namespace

api::Texts forkableSettings(const StepRecord& step, const Json& params, const std::optional<Project>& project)
{
    api::Texts settings;
    const auto textOf = [](const Json& value) { return value.is_null() ? "" : plainText(value); };
    if (const StepType* type = findStepType(step.uses); type && trainsNetwork(step.uses)) {
        for (const auto& name : changeableOptionsOf(*type))
            settings[name] = textOf(member(member(step.keyParts, "with"), name));
        return settings;
    }
    for (const auto& [name, value] : params.items())
        settings[name] = textOf(value);
    const Json& run = member(step.keyParts, "run");
    const Json flags = project || !run.is_array() ? Json::object() : flagsOf(run.get<Strings>());
    for (const auto& [name, value] : flags.items()) {
        if (textOf(value).find("${{") == std::string::npos)
            settings.emplace(name, textOf(value));
    }
    return settings;
}

void applyForkSettings(Submission& submission, const api::Fork& fork, bool overrides)
{
    ForkEditor editor(submission, fork.of.step, overrides);
    for (const auto& [name, value] : fork.settings) {
        if (name.empty() || trimmed(value).empty() || value.find('\n') != std::string::npos)
            throw badInput(Tr::tr("A setting is NAME=VALUE, on one line."));
        editor.set(name, value);
    }
}

void requireSameNetwork(const api::Fork& fork, const Json& with)
{
    Json all = with;
    all.update(fork.options);
    for (const auto& [name, unused] : all.items()) {
        if (member(with, name) != member(fork.options, name) && !contains(kChangeableOptions, name))
            throw badInput(
                Tr::tr("A fork cannot change `%1`, because the checkpoint was made for its old value. "
                       "It can change: %2.",
                       name, join(kChangeableOptions)));
    }
}

Strings withFlagSet(Strings command, const std::string& name, const std::string& value)
{
    const auto isFlag = [](const std::string& word) { return word.starts_with('-') && !parseNumber(word); };
    // The last one counts, and a launcher's own flags come first.
    for (std::size_t i = command.size(); i-- > 1;) {
        std::string& word = command[i];
        const std::string before = word.substr(0, word.find('='));
        if (before.substr(std::min(before.find_first_not_of("-+"), before.size())) != name)
            continue;
        if (before != word) {
            word = phrase("%1=%2", before, value);
            return command;
        }
        if (!isFlag(word))
            continue;
        if (i + 1 < command.size() && !isFlag(command[i + 1]))
            command[i + 1] = value;
        else
            word += "=" + value;
        return command;
    }
    // A shell or an interpreter would swallow it without a word.
    if (command.size() >= 3 && command[command.size() - 2] == "-c")
        throw badInput(Tr::tr("The command has no flag '%1', and its script would not see a new one.", name));
    command.push_back(phrase("--%1=%2", name, value));
    return command;
}

} // namespace trainyard
