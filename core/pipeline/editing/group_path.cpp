#include "pipeline/editing/group_path.h"

#include "pipeline/instance_names.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

const StepType& inputsType()
{
    static const StepType type{.name = "group",
                               .summary = Tr::tr("What is wired to the group from outside."),
                               .runner = Runner::Flow};
    return type;
}

const StepType& outputsType()
{
    static const StepType type{
        .name = "group",
        .summary = Tr::tr("What the group passes on. A loop collects it from every iteration."),
        .runner = Runner::Flow,
        .namedInputs = PortType::Any};
    return type;
}

const Step& innermost(const std::vector<GroupPath::Stop>& stops, const Pipeline& whole)
{
    const Step* step = whole.find(stops.front().group);
    for (std::size_t depth = 1; depth < stops.size(); ++depth)
        step = step->group->body.find(stops[depth].group);
    return *step;
}

} // namespace

std::pair<GroupPath, std::string> GroupPath::to(const std::string& name)
{
    GroupPath groupPath;
    for (const auto& part : split(name, '/')) {
        Stop stop{outermostStep(part)};
        if (stop.group.size() + 2 < part.size())
            stop.iteration =
                parseInteger(part.substr(stop.group.size() + 1, part.size() - stop.group.size() - 2))
                    .value_or(0);
        groupPath.stops.push_back(std::move(stop));
    }
    if (groupPath.stops.empty())
        return {};
    std::string id = groupPath.stops.back().group;
    groupPath.stops.pop_back();
    return {groupPath, id};
}

void GroupPath::fit(const Pipeline& whole)
{
    const Pipeline* around = &whole;
    for (std::size_t depth = 0; depth < stops.size(); ++depth) {
        const Step* step = around->find(stops[depth].group);
        if (!step || !step->group) {
            stops.resize(depth);
            return;
        }
        stops[depth].iteration =
            step->group->loops ? std::optional(stops[depth].iteration.value_or(0)) : std::nullopt;
        around = &step->group->body;
    }
}

Strings GroupPath::groups() const
{
    Strings ids;
    for (const auto& stop : stops)
        ids.push_back(stop.group);
    return ids;
}

std::string GroupPath::prefix() const
{
    std::string text;
    for (const auto& [group, iteration] : stops)
        text += iteration ? phrase("%1[%2]/", group, *iteration) : group + "/";
    return text;
}

Pipeline GroupPath::stepsIn(const Pipeline& whole) const
{
    if (stops.empty())
        return whole;
    const Group& group = *innermost(stops, whole).group;
    Pipeline inside = group.body;
    std::tie(inside.name, inside.params, inside.translated) =
        std::tie(whole.name, whole.params, whole.translated);
    const auto add = [&](Step boundary) {
        if (inside.indices.emplace(boundary.id, inside.steps.size()).second)
            inside.steps.push_back(std::move(boundary));
    };
    if (!group.inputs.empty())
        add({.id = kGroupInputs, .uses = "group", .type = &inputsType(), .outputs = group.inputs});
    if (!group.outputs.empty() || !whole.translated)
        add({.id = kGroupOutputs, .uses = "group", .type = &outputsType(), .inputs = group.outputs});
    return inside;
}

PortRef GroupPath::origin(const Pipeline& whole, const PortRef& output) const
{
    if (!stops.empty() && output.step == kGroupInputs) {
        const auto& inputs = innermost(stops, whole).inputs;
        if (const auto link = inputs.find(output.port); link != inputs.end())
            return GroupPath{{stops.begin(), stops.end() - 1}}.origin(
                whole, {link->second.step, link->second.port, true});
    }
    return {prefix() + output.step, output.port, true};
}

bool isBoundary(const Step& step)
{
    return step.type == &inputsType() || step.type == &outputsType();
}

Strings pathInGroups(const Strings& groups, const Strings& path)
{
    if (groups.empty() || (!path.empty() && (path[0] == "params" || path[0] == "name")))
        return path;
    Strings full;
    for (const auto& group : groups)
        full.insert(full.end(), {"steps", group});
    // What is wired to the step that stands for the outputs is the group's `outputs`.
    const bool toOutputs =
        path.size() >= 3 && path[0] == "steps" && path[1] == kGroupOutputs && path[2] == "inputs";
    if (toOutputs)
        full.emplace_back(kGroupOutputs);
    full.insert(full.end(), path.begin() + (toOutputs ? 3 : 0), path.end());
    return full;
}

} // namespace trainyard
