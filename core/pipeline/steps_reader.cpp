#include "pipeline/steps_reader.h"

#include "pipeline/graph_check.h"
#include "pipeline/step_fields.h"
#include "pipeline/step_reader.h"
#include "pipeline/wiring.h"
#include "pipeline/yaml_writer.h"
#include "qt/tr.h"

#include <algorithm>
#include <ranges>

namespace trainyard {
namespace {

// Only the window reads positions, so an entry with a flaw is passed over and cannot stop a run.
template <std::size_t Count>
std::optional<std::array<double, Count>> coordinatesIn(const YamlNode& list)
{
    constexpr double kFarthest = 1e7;
    std::array<double, Count> numbers{};
    if (list.items.size() != Count)
        return std::nullopt;
    for (std::size_t place = 0; place < Count; ++place) {
        const Json value = list.items[place].toJson();
        if (!value.is_number() || !(std::abs(value.get_to(numbers[place])) < kFarthest))
            return std::nullopt;
    }
    return numbers;
}

PortType typeAt(const Pipeline& pipeline, const std::vector<Port>* inputs, const Link& link)
{
    const Step* source = pipeline.find(link.step);
    const auto* ports = source ? &source->outputs : link.step == kGroupInputs ? inputs : nullptr;
    const Port* port = ports ? findPort(*ports, link.port) : nullptr;
    return port ? port->type : PortType::Any;
}

// The item as it is written, so that 1.10 stays 1.10. Over artifacts, it is their number.
YamlNode itemAt(const Step& loop, std::size_t index)
{
    if (!loop.group->listInput.empty())
        return yamlFrom(index);
    const YamlNode& written = loop.text->entry.value["for_each"];
    const Parameters& parameters = loop.text->parameters;
    if (written.isList())
        return parameters.substitute(written.items.at(index));
    const Template parts = parseTemplate(written.text);
    if (parts.size() == 1 && !parts[0].scope.empty() && parameters.valueOf(parts[0])->isList())
        return parameters.valueOf(parts[0])->items.at(index);
    return yamlFrom(loop.group->items.at(index));
}

// Reads the steps inside `step`, and gives it the outputs that follow from them.
void readBody(Step& step, Group group, const std::optional<YamlNode>& item, Problems& problems)
{
    const StepText& text = *step.text;
    Parameters parameters = text.parameters.inside(text.entry.value["with"]);
    if (item || group.loops)
        parameters = parameters.binding("item", item);
    Problems inside;
    group.body = {};
    readSteps(text.entry.value, parameters, text.source, &group.inputs, group.body, inside);
    for (Problem& problem : inside) {
        problem.step = step.id + "/" + problem.step;
        // A loop without items never reads a path that it would take from them.
        if (group.items != Json::array() || !problem.message.starts_with(unknownPathFault()))
            problems.push_back(std::move(problem));
    }
    step.outputs.clear();
    for (const auto& entry : text.entry.value["outputs"].entries) {
        const Link& link = group.outputs.at(entry.key.text);
        if (const auto fault = linkFault(group.body, &group.inputs, {entry.key.text}, link))
            problems.push_back({link.place.line, link.place.column, step.id, "outputs", *fault});
        const PortType type = typeAt(group.body, &group.inputs, link);
        step.outputs.push_back(
            {entry.key.text, group.loops && type != PortType::Value ? PortType::List : type});
    }
    step.group = std::make_shared<Group>(std::move(group));
}

void readGroup(Step& step, std::vector<Port> inputs, Problems& problems)
{
    Group group = *step.group;
    group.inputs = std::move(inputs);
    if (const Port* list = findPort(group.inputs, group.listInput)) {
        if (list->type != PortType::List && list->type != PortType::Any)
            problems.push_back(
                {step.place.line, step.place.column, step.id, "for_each",
                 Tr::tr(
                     "The input '%1' is a %2, not a list of artifacts. For a value, write ${{ steps.%3 }}.",
                     list->name, portTypeName(list->type), step.inputs.at(list->name).text())});
        for (const std::string mark : {"", "_"}) {
            if (findPort(group.inputs, mark + group.listInput) && !findPort(group.inputs, mark + kItemInput))
                group.inputs.push_back({mark + kItemInput});
        }
    }
    const auto first = group.items.empty() ? std::nullopt : std::optional(itemAt(step, 0));
    readBody(step, std::move(group), first, problems);
}

void typeChoice(Step& step, std::vector<Port> inputs, Problems& problems)
{
    if (std::erase_if(inputs, [](const Port& input) { return isCompanion(input.name); }) > 0)
        step.outputs.push_back({"_" + step.outputs.at(0).name});
    PortType& chosen = step.outputs.at(0).type;
    if (inputs.empty())
        problems.push_back({step.place.line, step.place.column, step.id, "inputs",
                            Tr::tr("Connect the outputs to choose from.")});
    for (const auto& input : inputs) {
        if (chosen == PortType::Any || (input.type != PortType::Any && accepts(input.type, chosen)))
            chosen = input.type;
        else if (input.type != PortType::Any && !accepts(chosen, input.type))
            problems.push_back({step.place.line, step.place.column, step.id, "inputs." + input.name,
                                Tr::tr("The inputs must be of one type, not %1 and %2.", portTypeName(chosen),
                                       portTypeName(input.type))});
    }
}

// A step that always runs comes after all the steps that do not follow from it, if it names nothing to wait
// for or tells how the run has fared.
void orderFinalSteps(Pipeline& pipeline)
{
    Strings last;
    for (const auto& step : pipeline.steps) {
        if (step.always && (step.readsRunState || (step.inputs.empty() && step.awaited.empty())))
            last.push_back(step.id);
    }
    const auto follows = last.empty() ? std::vector<bool>() : reachableFrom(pipeline, last, false);
    for (const auto& id : last) {
        for (std::size_t other = 0; other < follows.size(); ++other) {
            if (!follows[other])
                pipeline.steps[pipeline.indices.at(id)].awaited.push_back({pipeline.steps[other].id});
        }
    }
}

Step withoutProblems(Step step, const Problems& problems)
{
    if (!problems.empty())
        throw badInput(problems.front().summary());
    return step;
}

// Only the built-in steps know a table that names image files. Any other code gets one file with the pixels.
void decodeImagesForOwnCode(Pipeline& pipeline)
{
    if (!contains(pipeline.steps | std::views::transform(&Step::uses), "images.read"))
        return;
    std::set<std::string> reachesOwnCode;
    const auto order = pipeline.dependencyOrder();
    for (const std::size_t index : order | std::views::reverse) {
        Step& step = pipeline.steps[index];
        if (step.uses == "images.read" && reachesOwnCode.contains(step.id))
            step.with.emplace("pixels", true);
        if (!step.type || step.type->runner == Runner::Engine || step.type->runner == Runner::ModelWorker ||
            (step.type->runner == Runner::TableWorker && !reachesOwnCode.contains(step.id)))
            continue;
        for (const auto& [port, link] : step.inputs)
            reachesOwnCode.insert(link.step);
    }
}

} // namespace

void readSteps(const YamlNode& holder, const Parameters& parameters, const PipelineSource& source,
               const std::vector<Port>* inputs, Pipeline& pipeline, Problems& problems,
               const KnownSteps& known)
{
    pipeline.steps.reserve(holder["steps"].entries.size());
    for (const auto& entry : holder["steps"].entries) {
        if (inputs && (entry.key.text == kGroupInputs || entry.key.text == kGroupOutputs))
            problems.push_back({entry.key.line,
                                entry.key.column,
                                entry.key.text,
                                {},
                                Tr::tr("In a group, that name stands for the group's own ports.")});
        pipeline.indices[entry.key.text] = pipeline.steps.size();
        if (auto step = known ? known(entry) : std::nullopt)
            pipeline.steps.push_back(std::move(*step));
        else
            pipeline.steps.push_back(readStep(entry, parameters, source, problems));
    }
    orderFinalSteps(pipeline);

    // The types that pass through groups and choices follow from those before them.
    const auto isFlow = [](const Step& step) { return step.type && step.type->runner == Runner::Flow; };
    if (std::ranges::any_of(pipeline.steps, isFlow)) {
        auto order = pipeline.dependencyOrder();
        const std::set<std::size_t> sound(order.begin(), order.end());
        for (std::size_t index = 0; index < pipeline.steps.size(); ++index) {
            if (!sound.contains(index))
                order.push_back(index);
        }
        for (const std::size_t index : order) {
            Step& step = pipeline.steps[index];
            if (!isFlow(step))
                continue;
            std::vector<Port> given;
            given.reserve(step.inputs.size());
            for (const auto& [port, link] : step.inputs)
                given.push_back({port, typeAt(pipeline, inputs, link)});
            if (step.group)
                readGroup(step, std::move(given), problems);
            else
                typeChoice(step, std::move(given), problems);
        }
    }
    checkGraph(pipeline, inputs, problems);
    decodeImagesForOwnCode(pipeline);

    for (const auto& entry : holder["layout"].entries) {
        if (const auto at = coordinatesIn<2>(entry.value))
            pipeline.layout[entry.key.text] = {(*at)[0], (*at)[1]};
    }
    for (const auto& entry : holder["frames"].entries) {
        if (const auto at = coordinatesIn<4>(entry.value))
            pipeline.frames[entry.key.text] = {(*at)[0], (*at)[1], (*at)[2], (*at)[3]};
    }
}

Step readAgain(const Step& step, const StepText& text)
{
    Problems problems;
    Step again = readStep(text.entry, text.parameters, text.source, problems);
    if (again.group && problems.empty())
        readGroup(again, step.group->inputs, problems);
    again.id = step.id;
    if (step.uses == "images.read" && step.with.contains("pixels"))
        again.with.emplace("pixels", step.with.at("pixels"));
    return withoutProblems(std::move(again), problems);
}

Step iterationOf(const Step& loop, std::size_t index)
{
    Step iteration = loop;
    iteration.condition.clear();
    iteration.id = phrase("%1[%2]", loop.id, index);
    const YamlNode item = itemAt(loop, index);
    Problems problems;
    readBody(iteration,
             {.inputs = loop.group->inputs, .outputs = loop.group->outputs, .items = item.toJson()}, item,
             problems);
    return withoutProblems(std::move(iteration), problems);
}

void Pipeline::visitSteps(const std::function<void(const Step&)>& visit) const
{
    for (const auto& step : steps) {
        visit(step);
        if (!step.group)
            continue;
        bool namesFiles = false;
        step.group->body.visitSteps([&](Step inner) {
            namesFiles = namesFiles || !inner.files.empty() || !inner.code.empty();
            inner.id = step.id + "/" + inner.id;
            visit(inner);
        });
        // Its body stands for the first item, and the others can differ from it only in ways that a run finds
        // out.
        const bool mayDiffer =
            step.group->loops &&
            (namesFiles || std::ranges::any_of(step.group->body.steps,
                                               [](const Step& inner) { return inner.group != nullptr; }));
        for (std::size_t index = 1; mayDiffer && index < step.group->items.size(); ++index) {
            try {
                Pipeline{.steps = {iterationOf(step, index)}}.visitSteps(visit);
            } catch (const Error&) {
                // That iteration fails with the same error.
                continue;
            }
        }
    }
}

} // namespace trainyard
