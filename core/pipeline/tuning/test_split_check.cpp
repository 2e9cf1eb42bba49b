#include "pipeline/tuning/test_split_check.h"

#include "pipeline/steps_reader.h"
#include "qt/tr.h"

#include <algorithm>
#include <set>

namespace trainyard {
namespace {

constexpr auto kTestPort = "test";

// A step's whole name, and one of its ports.
using Output = std::pair<std::string, std::string>;

// The steps of a pipeline and of all its groups, as one graph between the steps that do the work.
class FlatGraph {
public:
    struct Node {
        const Step* step = nullptr;
        std::string group; // with a last slash; empty at the top
    };

    explicit FlatGraph(const Pipeline& pipeline) { add(pipeline, {}); }

    const std::map<std::string, Node>& nodes() const { return m_nodes; }

    // The output that a link inside that group stands for. A loop's item stands for its list.
    std::optional<Output> resolve(std::string group, Link link) const
    {
        // A cycle through groups is another check's to report.
        for (std::size_t hop = 0; hop <= 2 * m_nodes.size(); ++hop) {
            const bool leaves = link.step == kGroupInputs && !group.empty();
            const std::string name = leaves ? group.substr(0, group.size() - 1) : group + link.step;
            const auto node = m_nodes.find(name);
            if (node == m_nodes.end())
                return std::nullopt;
            const Step& step = *node->second.step;
            if (!step.group)
                return Output{name, link.port};
            const auto& links = leaves ? step.inputs : step.group->outputs;
            const bool isItem = leaves && link.port == kItemInput && !step.group->listInput.empty();
            const auto next = links.find(isItem ? step.group->listInput : link.port);
            if (next == links.end())
                return std::nullopt;
            group = leaves ? node->second.group : name + "/";
            link = next->second;
        }
        return std::nullopt;
    }

    // Its inputs and, with `values`, those that it or a group around it mentions.
    std::vector<Output> sourcesOf(const std::string& name, bool values) const
    {
        std::vector<Output> sources;
        const auto take = [&](const Node& node, const Link& link) {
            if (const auto source = link.port.empty() ? std::nullopt : resolve(node.group, link))
                sources.push_back(*source);
        };
        const Node* node = &m_nodes.at(name);
        for (const auto& input : node->step->inputs)
            take(*node, input.second);
        while (values && node) {
            for (const auto& link : node->step->awaited)
                take(*node, link);
            node = node->group.empty() ? nullptr : &m_nodes.at(node->group.substr(0, node->group.size() - 1));
        }
        return sources;
    }

    // All that flows into the step, and for each output a step that takes it.
    std::map<Output, std::string> upstreamOf(const std::string& name, bool values) const
    {
        std::map<Output, std::string> found;
        std::set<std::string> seen{name};
        for (Strings open{name}; !open.empty();) {
            const std::string taker = std::move(open.back());
            open.pop_back();
            for (const auto& source : sourcesOf(taker, values)) {
                found.emplace(source, taker);
                if (seen.insert(source.first).second)
                    open.push_back(source.first);
            }
        }
        return found;
    }

private:
    void add(const Pipeline& pipeline, const std::string& group)
    {
        for (const auto& step : pipeline.steps) {
            // A step with a slash in its name is a mistake already, and must not be taken for one in a group.
            if (step.id.find('/') != std::string::npos)
                continue;
            m_nodes[group + step.id] = {&step, group};
            if (step.group)
                add(step.group->body, group + step.id + "/");
        }
    }

    std::map<std::string, Node> m_nodes;
};

bool isTuned(const Step& step)
{
    return step.tune || (step.incomplete && !step.text->entry.value["tune"].isNull());
}

std::string writtenText(const Output& output)
{
    return phrase("%1.%2", output.first, output.second);
}

std::optional<std::string> takesTestRows(const FlatGraph& graph, const std::string& tuned)
{
    for (const auto& [output, taker] : graph.upstreamOf(tuned, true)) {
        if (output.second != kTestPort)
            continue;
        return (taker == tuned
                    ? Tr::tr("Tuning must not see the test split, but this step takes %1.",
                             writtenText(output))
                    : Tr::tr("Tuning must not see the test split, but %1 reaches this step through '%2'.",
                             writtenText(output), taker)) +
               Tr::tr(" Judge the trials by validation rows.");
    }
    return std::nullopt;
}

// Whether a step takes both the split's test rows and something that the tuned step made.
bool isTestedOn(const FlatGraph& graph, const std::string& tuned, const std::string& split)
{
    return std::ranges::any_of(graph.nodes(), [&](const auto& node) {
        if (node.second.step->group || node.second.step->inputs.size() < 2)
            return false;
        const auto upstream = graph.upstreamOf(node.first, false);
        const auto made = upstream.lower_bound({tuned, {}});
        return upstream.contains({split, kTestPort}) && made != upstream.end() && made->first.first == tuned;
    });
}

std::optional<std::string> takesUnsplitRows(const FlatGraph& graph, const std::string& tuned)
{
    std::set<std::string> users{tuned};
    const auto upstream = graph.upstreamOf(tuned, false);
    for (const auto& source : upstream)
        users.insert(source.first.first);
    for (const auto& [split, node] : graph.nodes()) {
        if (node.step->uses != "table.split")
            continue;
        for (const auto& whole : graph.sourcesOf(split, false)) {
            const auto bypasses = [&, &own = split](const std::string& user) {
                return user != own && contains(graph.sourcesOf(user, false), whole);
            };
            if (upstream.contains(whole) && std::ranges::any_of(users, bypasses) &&
                isTestedOn(graph, tuned, split))
                return Tr::tr("Tuning must not see the test split, but this step depends on all of %1, which "
                              "includes the rows of %2.test. Use %2.train and %2.validation.",
                              writtenText(whole), split);
        }
    }
    return std::nullopt;
}

} // namespace

bool hasTunedStep(const Pipeline& pipeline)
{
    return std::ranges::any_of(pipeline.steps, [](const Step& step) {
        return step.group ? hasTunedStep(step.group->body) : isTuned(step);
    });
}

void checkTuning(const Pipeline& pipeline, Problems& problems)
{
    if (!hasTunedStep(pipeline))
        return;
    const FlatGraph graph(pipeline);
    for (const auto& [name, node] : graph.nodes()) {
        if (!isTuned(*node.step))
            continue;
        auto fault = takesTestRows(graph, name);
        if (!fault)
            fault = takesUnsplitRows(graph, name);
        if (fault)
            problems.push_back({node.step->place.line, node.step->place.column, name, "tune", *fault});
    }
}

} // namespace trainyard
