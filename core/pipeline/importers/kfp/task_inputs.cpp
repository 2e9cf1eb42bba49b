#include "pipeline/importers/kfp/task_inputs.h"

#include "containers/kfp_conventions.h"
#include "pipeline/importers/kfp/run_facts.h"
#include "qt/tr.h"

namespace trainyard::kfp {
namespace {

template <typename Map>
const Map::mapped_type& lookUp(const Map& map, const Json& key)
{
    const auto found = map.find(plainText(key));
    if (found == map.end())
        throw badInput(Tr::tr("It refers to the input '%1', which is not there.", plainText(key)));
    return found->second;
}

Binding selected(const Binding& binding, std::string_view selector)
{
    constexpr std::string_view kStart = "parseJson(string_value)[";
    const auto quoted = selector.starts_with(kStart) && selector.ends_with(']')
                            ? selector.substr(kStart.size(), selector.size() - kStart.size() - 1)
                            : "";
    if (quoted.size() < 2 || quoted.front() != '"' || quoted.back() != '"')
        throw badInput(Tr::tr("The selector %1 is not one that the SDK writes.", shortened(selector)));
    return binding.field(std::string(quoted.substr(1, quoted.size() - 2)));
}

// For a loop over a field of another loop's item, the SDK also wires the inner item in from outside, where
// it does not exist. The loop's own item takes its place.
bool isLoopItem(const std::string& key)
{
    return key.ends_with("-loop-item");
}

Binding sourceOf(const Json& input, const Json& tasks, const Scope& scope, const Translation& translation)
{
    if (input.contains("componentInputParameter")) {
        const std::string key = plainText(input.at("componentInputParameter"));
        return isLoopItem(key) && !scope.parameters.contains(key) ? Binding::constant(nullptr)
                                                                  : lookUp(scope.parameters, key);
    }
    if (input.contains("taskFinalStatus")) {
        const std::string producer = input.at("taskFinalStatus").at("producerTask");
        return {.value = {{kOutcomeMember, phrase("${{ status.%1 }}", nativeName(producer))},
                          {"task", literal(producer)},
                          {"run", jobResourceName(translation)}}};
    }
    const std::string producer = input.at("taskOutputParameter").at("producerTask");
    const std::string key = input.at("taskOutputParameter").at("outputParameterKey");
    const std::string component = plainText(memberAt(tasks, {producer, "componentRef", "name"}));
    const Json& type = memberAt(translation.file.spec, {"components", component, "outputDefinitions",
                                                        "parameters", key, "parameterType"});
    if (type.is_null() && isLoopItem(key))
        return Binding::constant(nullptr);
    return Binding::to(phrase("steps.%1.%2", nativeName(producer), nativeName(key)), plainText(type));
}

void addLoop(const Task& task, Json& group, Scope& inside)
{
    if (const Json& loop = member(task.spec, "parameterIterator"); loop.is_object()) {
        const Json& items = loop.at("items");
        const Binding list =
            items.contains("raw")
                ? interpolated(parseJson(plainText(items.at("raw")), Tr::tr("Its list of items")),
                               task.given.parameters)
                : lookUp(task.given.parameters, items.at("inputParameter"));
        group["for_each"] = list.isAbsent() ? Json::array() : list.value;
        const std::string key = loop.at("itemInput");
        Binding& item = inside.parameters[key] = Binding::to(
            "item",
            plainText(memberAt(task.component, {"inputDefinitions", "parameters", key, "parameterType"})));
        item.open = list.open;
    } else if (const Json& overArtifacts = member(task.spec, "artifactIterator"); overArtifacts.is_object()) {
        const std::string key = overArtifacts.at("items").at("inputArtifact");
        const bool given = task.given.artifacts.contains(key);
        group["for_each"] = given ? Json(phrase("${{ inputs.%1 }}", nativeName(key))) : Json::array();
        if (given)
            inside.artifacts[overArtifacts.at("itemInput")] = {kGroupInputs, kItemInput};
    }
    if (const Json& limit = memberAt(task.spec, {"iteratorPolicy", "parallelismLimit"});
        group.contains("for_each") && !limit.is_null())
        group["parallelism"] = limit;
}

} // namespace

void bindInputs(Task& task, const Json& tasks, const Scope& scope, const Translation& translation)
{
    for (const auto& [key, input] : memberAt(task.spec, {"inputs", "parameters"}).items()) {
        if (input.contains("runtimeValue")) {
            task.constants[key] = member(input.at("runtimeValue"), "constant");
            continue;
        }
        Binding binding = sourceOf(input, tasks, scope, translation);
        if (input.contains("parameterExpressionSelector"))
            binding = selected(binding, plainText(input.at("parameterExpressionSelector")));
        task.given.parameters[key] = std::move(binding);
    }
    for (const auto& [key, constant] : task.constants.items()) {
        Binding binding = interpolated(constant, task.given.parameters);
        task.given.parameters[key] = std::move(binding);
    }
    for (const auto& [key, input] : memberAt(task.spec, {"inputs", "artifacts"}).items()) {
        if (const Json& output = member(input, "taskOutputArtifact"); output.is_object())
            task.given.artifacts[key] = {nativeName(plainText(output.at("producerTask"))),
                                         nativeName(plainText(output.at("outputArtifactKey")))};
        // An optional artifact that nobody gave is not in the scope.
        else if (const auto outer = scope.artifacts.find(input.at("componentInputArtifact"));
                 outer != scope.artifacts.end())
            task.given.artifacts[key] = outer->second;
    }
}

Scope enterGroup(const Task& task, Json& group)
{
    Scope inside;
    const Json& declarations = memberAt(task.component, {"inputDefinitions", "parameters"});
    Bindings values = task.given.parameters;
    for (const auto& [key, declared] : declarations.items()) {
        if (!values.contains(key) || values.at(key).isAbsent())
            values[key] = Binding::constant(member(declared, "defaultValue"));
        if (const std::string type = declared.value("parameterType", "");
            values.at(key).type.empty() && !key.starts_with(kChannelPrefix))
            values.at(key).type = type;
    }
    for (const auto& [key, binding] : values) {
        std::string name = nativeName(key);
        while (member(group, "with").contains(name))
            name += "_";
        if (!binding.isAbsent())
            group["with"][name] = binding.value;
        inside.parameters[key] = binding.seenAs(name);
    }
    for (const auto& [key, link] : task.given.artifacts) {
        link.connect(group["inputs"], nativeName(key));
        inside.artifacts[key] = {kGroupInputs, nativeName(key)};
    }
    addLoop(task, group, inside);
    return inside;
}

} // namespace trainyard::kfp
