#include "pipeline/graph_check.h"

#include "pipeline/requirement.h"
#include "qt/tr.h"

#include <algorithm>

namespace trainyard {
namespace {

std::string unknownStep(const Pipeline& pipeline, const std::string& id, bool inGroup, bool suggest)
{
    return Tr::tr("Unknown step '%1'.", id) + (suggest ? suggestion(id, keysOf(pipeline.indices)) : "") +
           (inGroup ? Tr::tr(" A group sees what is outside it only through its `inputs` and `with`.") : "");
}

// Catches a misspelled metric now rather than after the training.
void checkGateMetrics(const Pipeline& pipeline, const Step& gate, Problems& problems)
{
    static const Strings known = {"accuracy", "precision", "recall", "f1",  "roc_auc",
                                  "pr_auc",   "log_loss",  "rmse",   "mae", "r2"};
    const auto input = gate.inputs.find("evaluation");
    const Step* source = input == gate.inputs.end() ? nullptr : pipeline.find(input->second.step);
    const auto hasProblem = [&](const Problem& problem) { return problem.step == gate.id; };
    if (!source || source->uses != "model.evaluate" || std::ranges::any_of(problems, hasProblem))
        return;
    for (const auto& text : member(gate.with, "require")) {
        if (const std::string metric = Requirement::parse(plainText(text)).metric; !contains(known, metric)) {
            problems.push_back(
                {gate.place.line, gate.place.column, gate.id, "with.require",
                 Tr::tr("model.evaluate gives no metric '%1'.", metric) + suggestion(metric, known)});
        }
    }
}

void checkCycles(const Pipeline& pipeline, Problems& problems)
{
    const auto upstream = pipeline.upstreamSteps();
    std::vector<bool> sound(upstream.size());
    for (const std::size_t step : pipeline.dependencyOrder())
        sound[step] = true;

    // Every unsound step has an unsound source, so a walk upstream ends in a cycle, new or already reported.
    std::vector<bool> visited = sound;
    for (std::size_t start = 0; start < upstream.size(); ++start) {
        std::vector<std::size_t> walk;
        std::size_t step = start;
        for (; !visited[step]; step = *std::ranges::find_if(
                                   upstream[step], [&](std::size_t source) { return !sound[source]; })) {
            visited[step] = true;
            walk.push_back(step);
        }
        if (!contains(walk, step))
            continue;
        Strings names{pipeline.steps[step].id};
        for (; walk.back() != step; walk.pop_back())
            names.push_back(pipeline.steps[walk.back()].id);
        const auto links = pipeline.steps[step].links();
        const auto closing = std::ranges::find(links, names.back(), &Link::step);
        const Strings ports = keysOf(pipeline.steps[step].inputs);
        const auto number = static_cast<std::size_t>(closing - links.begin());
        problems.push_back(
            {closing->place.line, closing->place.column, names[0],
             number < ports.size() ? "inputs." + ports[number] : "after",
             Tr::tr("These steps form a cycle: %1 → %2.", shortened(join(names, " → "), 300), names[0])});
    }
}

} // namespace

std::optional<std::string> linkFault(const Pipeline& pipeline, const std::vector<Port>* inputs,
                                     const Port& input, const Link& link, bool suggest)
{
    const Step* source = pipeline.find(link.step);
    if (link.step.empty())
        return Tr::tr("The input '%1' must name an output, as STEP.PORT.", input.name);
    const bool fromGroup = inputs && link.step == kGroupInputs;
    if (!source && !fromGroup)
        return unknownStep(pipeline, link.step, inputs != nullptr, suggest);
    if (!fromGroup && !source->type)
        return std::nullopt;
    const Port* output = findPort(fromGroup ? *inputs : source->outputs, link.port);
    if (!output && fromGroup)
        return Tr::tr("The group has no input '%1'.", link.port) + suggestion(link.port, portNames(*inputs));
    if (!output) {
        Strings links;
        for (const auto& port : source->outputs)
            links.push_back(phrase("%1.%2", link.step, port.name));
        if (link.port.empty())
            return Tr::tr("Name one of the outputs of '%1': %2.", link.step, join(links));
        return Tr::tr("Step '%1' has no output '%2'.", link.step, link.port) +
               suggestion(link.port, portNames(source->outputs));
    }
    if (output->type == PortType::Any || accepts(input.type, output->type))
        return std::nullopt;
    return Tr::tr("Wrong type: the input '%1' takes a %2, but %3 is a %4.", input.name,
                  portTypeName(input.type), link.text(), portTypeName(output->type)) +
           (input.type == PortType::Table && output->type == PortType::File
                ? Tr::tr(" Put a table.read step between them.")
                : "");
}

void checkGraph(const Pipeline& pipeline, const std::vector<Port>* inputs, Problems& problems)
{
    // A suggestion compares with every step, which thousands of broken links would make slow.
    constexpr std::size_t kMaxSuggestions = 100;
    for (const auto& step : pipeline.steps) {
        for (const auto& port : step.inputPorts()) {
            const auto link = step.inputs.find(port.name);
            if (link == step.inputs.end())
                continue;
            if (const auto fault =
                    linkFault(pipeline, inputs, port, link->second, problems.size() < kMaxSuggestions))
                problems.push_back({link->second.place.line, link->second.place.column, step.id,
                                    "inputs." + port.name, *fault});
        }
        for (const auto& link : step.awaited) {
            const bool suggest = problems.size() < kMaxSuggestions;
            const auto fault =
                !pipeline.find(link.step) ? unknownStep(pipeline, link.step, inputs != nullptr, suggest)
                : link.port.empty()
                    ? std::nullopt
                    : linkFault(pipeline, nullptr, {"steps." + link.text(), PortType::Value}, link, suggest);
            if (fault)
                problems.push_back(
                    {link.place.line, link.place.column, step.id, link.port.empty() ? "after" : "", *fault});
        }
        if (step.uses == "model.gate")
            checkGateMetrics(pipeline, step, problems);
    }
    checkCycles(pipeline, problems);
}

} // namespace trainyard
