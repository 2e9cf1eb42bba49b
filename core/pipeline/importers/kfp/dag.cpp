#include "pipeline/importers/kfp/dag.h"

#include "containers/kfp_conventions.h"
#include "pipeline/importers/kfp/condition.h"
#include "pipeline/importers/kfp/task_inputs.h"
#include "pipeline/yaml_writer.h"
#include "qt/tr.h"

#include <algorithm>

namespace trainyard::kfp {
namespace {

constexpr int kDeepestNesting = 24;

bool isExitHandler(const Json& spec)
{
    const Json& awaited = member(spec, "dependentTasks");
    return memberAt(spec, {"triggerPolicy", "strategy"}) == "ALL_UPSTREAM_TASKS_COMPLETED" &&
           awaited.size() == 1 && plainText(awaited.front()).starts_with("exit-handler-");
}

InheritedSettings inheritedBy(const Json& spec, InheritedSettings outer)
{
    if (spec.contains("retryPolicy"))
        outer.retryPolicy = spec.at("retryPolicy");
    // The DAGs of conditions and loops have no such options.
    if (isExitHandler(spec) ||
        (spec.contains("cachingOptions") && memberAt(spec, {"cachingOptions", "enableCache"}) != true))
        outer.cache = false;
    outer.conditional = outer.conditional || member(spec, "triggerPolicy").contains("condition");
    ++outer.depth;
    return outer;
}

void addRetries(const Json& policy, Json& step)
{
    if (!policy.contains("maxRetryCount"))
        return;
    step["retries"] = policy.at("maxRetryCount");
    if (const std::string delay = policy.value("backoffDuration", "0s"); delay != "0s")
        step.update({{"retry_delay", literal(delay)},
                     {"retry_factor", policy.value("backoffFactor", 2.0)},
                     {"retry_max_delay", literal(policy.value("backoffMaxDuration", "3600s"))}});
}

bool takesFrom(const Task& task, const Json& producer)
{
    for (const auto& inputs : member(task.spec, "inputs")) {
        for (const auto& input : inputs) {
            if (std::ranges::any_of(
                    input, [&](const Json& source) { return member(source, "producerTask") == producer; }))
                return true;
        }
    }
    return false;
}

void addTrigger(const Task& task, Json& step)
{
    if (const Json& condition = memberAt(task.spec, {"triggerPolicy", "condition"}); condition.is_string())
        step["if"] = nativeCondition(plainText(condition), task.given.parameters);
    const Json& awaited = member(task.spec, "dependentTasks");
    for (const auto& other : awaited) {
        if (!takesFrom(task, other))
            step["after"].push_back(nativeName(plainText(other)));
    }
    if (!awaited.empty() &&
        memberAt(task.spec, {"triggerPolicy", "strategy"}) == "ALL_UPSTREAM_TASKS_COMPLETED")
        step["always"] = true;
}

// Several selectors are a OneOf: the branch that ran gives the output.
void addOutput(const std::string& key, const Json& selectors, bool artifact, Json& group, YamlNode& steps)
{
    const auto connect = [&](Json& ports, const std::string& name, const ArtifactLink& link) {
        if (artifact)
            link.connect(ports, name);
        else
            ports[name] = phrase("%1.%2", link.step, link.port);
    };
    std::vector<ArtifactLink> sources;
    for (const auto& selector : selectors)
        sources.push_back(
            {nativeName(plainText(selector.at("producerSubtask"))),
             nativeName(plainText(selector.at(artifact ? "outputArtifactKey" : "outputParameterKey")))});
    if (sources.size() > 1) {
        Json choice = {{"uses", "one_of"}};
        for (const auto& source : sources)
            connect(choice["inputs"], source.step, source);
        std::string id = "one_of";
        for (int number = 2; steps.entry(id); ++number)
            id = phrase("one_of_%1", number);
        steps.entries.push_back({yamlText(id), yamlFrom(choice)});
        sources = {{id, "chosen"}};
    }
    if (!sources.empty())
        connect(group["outputs"], nativeName(key), sources.front());
}

class DagTranslator {
public:
    explicit DagTranslator(Translation& translation) : m_translation(translation) {}

    YamlNode stepsOf(const Json& component, const YamlNode& written, const Scope& scope,
                     const InheritedSettings& inherited)
    {
        YamlNode steps = yamlMap({});
        const Json& tasks = memberAt(component, {"dag", "tasks"});
        for (const auto& [key, spec] : tasks.items()) {
            const YamlEntry* entry = written["dag"]["tasks"].entry(key);
            YamlNode id = yamlText(nativeName(key));
            std::tie(id.line, id.column) =
                entry ? std::pair(entry->key.line, entry->key.column) : std::pair(1, 1);
            const auto report = [&](const std::string& message) {
                const Problem problem{id.line, id.column, id.text, {}, message};
                if (!contains(m_translation.problems, problem))
                    m_translation.problems.push_back(problem);
            };
            if (++m_count > kMaxSteps) {
                if (m_count == kMaxSteps + 1)
                    report(Tr::tr(
                        "A pipeline may have %1 steps at most, those inside its sub-pipelines included.",
                        kMaxSteps));
                break;
            }
            try {
                Task task{key, spec, componentOf(spec), inheritedBy(spec, inherited)};
                bindInputs(task, tasks, scope, m_translation);
                steps.entries.push_back(
                    {id, task.component.contains("dag") ? groupOf(task) : yamlFrom(stepOf(task))});
            } catch (const Error& error) {
                report(error.what());
            } catch (const Json::exception& error) {
                report(Tr::tr("The task is not as the SDK writes them: %1", error.what()));
            }
        }
        return steps;
    }

private:
    const Json& componentOf(const Json& spec) const
    {
        const std::string name = plainText(memberAt(spec, {"componentRef", "name"}));
        const Json& component = memberAt(m_translation.file.spec, {"components", name});
        if (!component.is_object())
            throw badInput(Tr::tr("The file has no component '%1'.", name));
        return component;
    }

    Json stepOf(const Task& task)
    {
        const std::string label = plainText(member(task.component, "executorLabel"));
        const Json& executor = memberAt(m_translation.file.spec, {"deploymentSpec", "executors", label});
        if (!executor.is_object() || executor.empty())
            throw badInput(Tr::tr("The file has no executor '%1'.", label));
        if (!executor.contains("container") && !executor.contains("importer"))
            throw badInput(
                Tr::tr("Its executor is a %1, which needs a service of Google Cloud or of Kubeflow.",
                       executor.begin().key()));
        if (task.spec.contains("parameterIterator") || task.spec.contains("artifactIterator"))
            throw badInput(Tr::tr("Only a task with a DAG can loop."));
        Json step = executor.contains("container")
                        ? componentStep(task, executor.at("container"), m_translation)
                        : importerStep(task, executor.at("importer"), m_translation);
        step.emplace("cache", task.inherited.cache && task.spec.contains("cachingOptions"));
        addRetries(task.inherited.retryPolicy, step);
        addTrigger(task, step);
        describe(task, step);
        return step;
    }

    YamlNode groupOf(const Task& task)
    {
        if (task.inherited.depth > kDeepestNesting)
            throw badInput(Tr::tr("DAGs may be nested %1 levels deep at most, and none inside itself.",
                                  kDeepestNesting));
        Json group = {{"uses", "group"}};
        const Scope inside = enterGroup(task, group);
        addTrigger(task, group);
        describe(task, group);
        const YamlNode& written =
            (*m_translation.file.written)["components"][plainText(task.spec.at("componentRef").at("name"))];
        YamlNode steps = stepsOf(task.component, written, inside, task.inherited);

        for (const auto& [key, output] : memberAt(task.component, {"dag", "outputs", "parameters"}).items())
            addOutput(key,
                      output.contains("valueFromOneof") ? output.at("valueFromOneof").at("parameterSelectors")
                                                        : Json::array({output.at("valueFromParameter")}),
                      false, group, steps);
        for (const auto& [key, output] : memberAt(task.component, {"dag", "outputs", "artifacts"}).items())
            addOutput(key, output.at("artifactSelectors"), true, group, steps);
        YamlNode node = yamlFrom(group);
        node.entries.push_back({yamlText("steps"), std::move(steps)});
        return node;
    }

    static void describe(const Task& task, Json& step)
    {
        if (const Json& name = memberAt(task.spec, {"taskInfo", "name"});
            name.is_string() && name != task.key)
            step["description"] = literal(name);
    }

    Translation& m_translation;
    std::size_t m_count = 0;
};

} // namespace

YamlNode rootSteps(const Scope& scope, Translation& translation)
{
    return DagTranslator(translation)
        .stepsOf(translation.file.spec.at("root"), (*translation.file.written)["root"], scope, {});
}

} // namespace trainyard::kfp
