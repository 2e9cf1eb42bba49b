#include "pipeline/plan.h"
#include "support/checks.h"

#include <random>

using namespace trainyard;

namespace {

using Edges = std::vector<std::pair<std::size_t, std::size_t>>;

Pipeline graph(std::size_t size, const Edges& edges)
{
    Pipeline pipeline;
    for (std::size_t step = 0; step < size; ++step) {
        pipeline.steps.push_back({.id = toText(step)});
        pipeline.indices[toText(step)] = step;
    }
    for (const auto& [from, to] : edges) {
        auto& inputs = pipeline.steps[to].inputs;
        inputs[toText(inputs.size())] = {toText(from), "out"};
    }
    return pipeline;
}

} // namespace

class PlanTest : public QObject {
    Q_OBJECT

private slots:
    void aFailureSkipsOnlyWhatDependsOnIt()
    {
        Plan plan(graph(4, {{0, 1}, {0, 2}, {1, 3}}));
        CHECK_EQUAL(plan.takeReady(), {0});
        plan.record(0, State::Cached);
        CHECK_EQUAL(plan.takeReady(), {1, 2});
        const auto skipped = plan.record(1, State::Failed);
        CHECK_EQUAL(skipped.size(), 1);
        CHECK_EQUAL(skipped[0].step, 3);
        QVERIFY(!plan.isDone());
        plan.record(2, State::Rejected);
        QVERIFY(plan.isDone());
        QCOMPARE(plan.outcome(), State::Failed);
    }

    void untilWantsOnlyTheAncestors()
    {
        const Pipeline pipeline = graph(5, {{0, 1}, {0, 2}, {1, 3}, {3, 4}});
        const Plan plan(pipeline, "3");
        for (std::size_t step = 0; step < 5; ++step)
            QCOMPARE(plan.isWanted(step), step != 2 && step != 4);
        CHECK_CONTAINS(errorOf([&] { Plan(pipeline, "nowhere").isDone(); }), "no step 'nowhere'");
    }

    void aStepRunsExactlyWhenAllThatFeedItSucceeded()
    {
        constexpr std::size_t kSize = 25;
        std::mt19937 random(3);
        for (int round = 0; round < 300; ++round) {
            Edges edges;
            for (int edge = 0; edge < 40; ++edge) {
                const std::size_t from = 1 + random() % (kSize - 1);
                edges.emplace_back(from, random() % from);
            }
            const Pipeline pipeline = graph(kSize, edges);
            Plan plan(pipeline);
            std::vector<State> states(kSize, State::Pending);
            for (std::vector<std::size_t> running = plan.takeReady(); !running.empty();) {
                std::ranges::shuffle(running, random);
                const std::size_t step = running.back();
                running.pop_back();
                QCOMPARE(states[step], State::Pending);
                states[step] = random() % 8 == 0 ? State::Failed : State::Succeeded;
                for (const auto& skip : plan.record(step, states[step]))
                    states[skip.step] = State::Skipped;
                std::ranges::copy(plan.takeReady(), std::back_inserter(running));
            }
            QVERIFY(plan.isDone());
            const auto upstream = pipeline.upstreamSteps();
            for (std::size_t step = 0; step < kSize; ++step) {
                const bool fed = std::ranges::all_of(
                    upstream[step], [&](std::size_t source) { return states[source] == State::Succeeded; });
                QVERIFY(hasEnded(states[step]));
                QCOMPARE(states[step] != State::Skipped, fed);
            }
        }
    }
};

QTEST_GUILESS_MAIN(PlanTest)
#include "test_plan.moc"
