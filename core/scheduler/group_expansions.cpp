#include "scheduler/group_expansions.h"

#include "pipeline/flow_reader.h"
#include "pipeline/steps_reader.h"
#include "qt/background.h"
#include "qt/tr.h"
#include "scheduler/graph_driver.h"
#include "scheduler/step_outputs.h"

#include <algorithm>

namespace trainyard {
namespace {

class GroupExpansion : public Expansion {
public:
    GroupExpansion(ExpansionContext given, QObject* parent)
        : Expansion(std::move(given), parent),
          m_graph(*context().run, group().body, context().step->id + "/", context().inputs,
                  {[this](double progress) { context().progressed(progress, details()); },
                   [this](State state, const std::string& reason) { finish(state, reason); }})
    {
    }

    void start() override
    {
        context().progressed(0, details());
        m_graph.start();
    }

    void cancel(const std::string& reason) override { m_graph.cancel(reason); }

private:
    const Group& group() const { return *context().step->group; }
    Json details() const { return group().items.is_null() ? Json() : Json{{"item", group().items}}; }

    void finish(State state, const std::string& reason)
    {
        const StepInputs made = hasOutputs(state) || state == State::Skipped
                                    ? m_graph.scope().follow(group().outputs)
                                    : StepInputs();
        Json sources = Json::object();
        for (const auto& [port, link] : made.links.items())
            sources["outputs." + port] = link;
        context().ended({state, reason, details(), made.artifacts}, sources);
    }

    GraphDriver m_graph;
};

class LoopExpansion : public Expansion {
public:
    LoopExpansion(ExpansionContext given, QObject* parent)
        : Expansion(std::move(given), parent), m_results(iterationCount(*context().step, context().inputs))
    {
    }

    void start() override { advance(); }

private:
    // Starts one iteration at most, so that the run's turn can end between any two.
    void advance()
    {
        if (m_finishing)
            return;
        const Step& loop = *context().step;
        if (m_next < m_results.size() && !isCancelled() && mayStartAnother()) {
            context().run->iterationStarted();
            startInstance(
                m_next, [&] { return iterationOf(loop, m_next); },
                inputsOfIteration(loop, context().inputs, m_next));
            ++m_next;
            if (!std::exchange(m_goesOn, true)) {
                context().run->later(this, [this] {
                    m_goesOn = false;
                    advance();
                });
            }
        } else if (activeInstances().empty()) {
            m_finishing = true;
            finish();
        } else if (std::exchange(m_reported, endedCount()) != endedCount()) {
            context().progressed(static_cast<double>(endedCount()) / static_cast<double>(m_results.size()),
                                 details());
        }
    }

    bool mayStartAnother()
    {
        if (const int asked = context().step->group->parallelism; asked > 0)
            return std::ssize(activeInstances()) < asked;
        RunContext& run = *context().run;
        // Otherwise outer loops could hold all the room while they wait for inner ones. An iteration that an
        // earlier engine started may be running, and has to claim what it holds.
        if (run.hasRoomForIteration() || activeInstances().empty() ||
            run.hasRecord(phrase("%1[%2]", context().step->id, m_next)))
            return true;
        if (!std::exchange(m_awaitsRoom, true)) {
            run.onRoomForIteration(this, [this] {
                m_awaitsRoom = false;
                advance();
            });
        }
        return false;
    }

    void instanceEnded(std::size_t number, const StepRecord& record) override
    {
        context().run->iterationEnded();
        m_results[number] = record.outputs;
        ++m_counts[record.state];
        if (const auto [first, added] = m_firstReasons.try_emplace(record.state, number, record.reason);
            number < first->second.first)
            first->second = {number, record.reason};
        advance();
    }

    std::size_t endedCount() const { return m_next - activeInstances().size(); }

    Json details()
    {
        return {{"iterations",
                 {{"total", m_results.size()},
                  {"ended", endedCount()},
                  {"failed", m_counts[State::Failed] + m_counts[State::Rejected]}}}};
    }

    void finish()
    {
        for (const State state : {State::Cancelled, State::Failed, State::Rejected}) {
            if (m_counts[state] == 0 && !(state == State::Cancelled && m_next < m_results.size()))
                continue;
            const auto& [number, reason] = m_firstReasons[state];
            context().ended({state, Tr::tr("iteration %1: %2", number, reason), details()}, Json::object());
            return;
        }
        runInBackground(
            this,
            [storage = &context().run->storage, ports = context().step->outputs, results = m_results] {
                return collectOutputs(*storage, ports, results);
            },
            [this](const Result<Artifacts>& outputs) {
                if (!outputs) {
                    context().ended({State::Failed, outputs.error().what(), details()}, Json::object());
                    return;
                }
                const bool cached = m_counts[State::Cached] > 0 && m_counts[State::Succeeded] == 0;
                context().ended({cached ? State::Cached : State::Succeeded, {}, details(), *outputs},
                                sources());
            });
    }

    Json sources() const
    {
        Json links = Json::object();
        for (std::size_t number = 0; number < m_results.size(); ++number) {
            for (const auto& output : m_results[number])
                links[phrase("outputs.%1[%2]", output.first, number)] =
                    phrase("%1[%2].%3", context().step->id, number, output.first);
        }
        return links;
    }

    std::vector<Artifacts> m_results;
    std::size_t m_next = 0;
    std::optional<std::size_t> m_reported; // how many had ended at the last report
    bool m_goesOn = false;
    bool m_awaitsRoom = false;
    bool m_finishing = false;
    std::map<State, std::size_t> m_counts;
    std::map<State, std::pair<std::size_t, std::string>> m_firstReasons; // with the iteration's number
};

} // namespace

Expansion* makeGroup(ExpansionContext context, QObject* parent)
{
    return new GroupExpansion(std::move(context), parent);
}

Expansion* makeLoop(ExpansionContext context, QObject* parent)
{
    return new LoopExpansion(std::move(context), parent);
}

std::size_t iterationCount(const Step& loop, const StepInputs& inputs)
{
    const std::string& port = loop.group->listInput;
    if (port.empty())
        return loop.group->items.size();
    const auto list = inputs.artifacts.find(port);
    if (list == inputs.artifacts.end() || list->second.type != portTypeName(PortType::List))
        throw badInput(Tr::tr("its input '%1' is not a list of artifacts", port));
    if (list->second.value.size() > kMaxItems)
        throw badInput(Tr::tr("A loop may have %1 items at most; this one has %2.", kMaxItems,
                              list->second.value.size()));
    return list->second.value.size();
}

StepInputs inputsOfIteration(const Step& loop, StepInputs inputs, std::size_t index)
{
    for (const std::string mark : {"", "_"}) {
        const auto list = inputs.artifacts.find(mark + loop.group->listInput);
        if (!loop.group->listInput.empty() && list != inputs.artifacts.end() &&
            index < list->second.value.size()) {
            inputs.artifacts[mark + kItemInput] = list->second.value.at(index);
            inputs.links[mark + kItemInput] = inputs.links.at(list->first);
        }
    }
    return inputs;
}

} // namespace trainyard
