#include "scheduler/resource_queue.h"
#include "support/checks.h"

#include <random>

using namespace trainyard;

namespace {

// A queue for 4 CPUs and 8 GB, with what it has told each named step.
struct Machine {
    explicit Machine(const std::vector<double>& usedShares = {}) { read(usedShares); }

    void read(const std::vector<double>& usedShares)
    {
        Json gpus = Json::array();
        for (const double share : usedShares)
            gpus.push_back({{"index", gpus.size()},
                            {"uuid", phrase("GPU-%1", gpus.size())},
                            {"name", "card"},
                            {"memory", share},
                            {"memory_total", 1},
                            {"lost", share < 0}});
        queue.observe({{"gpus", gpus}, {"no_gpus_because", "No driver."}});
    }

    void ask(const std::string& name, const Demand& demand)
    {
        const auto tell = [this, name](const std::string& reason) { told[name] = reason; };
        const auto grant = [this, name](const Json& placement) {
            placement.at("gpus").get_to(running[name]);
            visible[name] = member(placement, "visible_gpus");
            told[name] = "runs";
        };
        running.erase(name);
        tickets[name] = queue.request(demand, {grant, tell, tell}, tickets[name]);
        queue.dispatch();
    }

    void end(const std::string& name)
    {
        queue.release(tickets.at(name));
        running.erase(name);
        queue.dispatch();
    }

    ResourceQueue queue{4, 8e9};
    std::map<std::string, ResourceQueue::Ticket> tickets;
    std::map<std::string, Strings> running;
    std::map<std::string, std::string> told;
    std::map<std::string, Json> visible;
};

} // namespace

class ResourceQueueTest : public QObject {
    Q_OBJECT

private slots:
    void aStepThatNeedsNoCpuWaitsForNone()
    {
        Machine machine;
        machine.ask("all", {4});
        machine.ask("next", {1});
        machine.ask("none", {0});
        CHECK_EQUAL(keysOf(machine.running), Strings{"all", "none"});
    }

    void neverGrantsMoreThanThereIsAndServesEveryone()
    {
        std::mt19937 random(11);
        const auto below = [&](std::size_t limit) { return static_cast<int>(random() % limit); };
        Machine machine({0, 0, 0});
        std::map<std::string, Demand> demands;
        while (demands.size() < 1000 || !machine.running.empty()) {
            if (demands.size() < 1000 && (machine.running.empty() || below(2) == 0)) {
                const std::string name = toText(demands.size());
                machine.ask(
                    name, demands[name] = {1 + below(5), below(5) * 1.5e9, {below(2) * below(4)}, below(3)});
            } else {
                machine.end(
                    std::string(std::next(machine.running.begin(), below(machine.running.size()))->first));
            }
            Demand used;
            for (const auto& [name, gpus] : machine.running) {
                QCOMPARE(std::ssize(gpus), demands[name].gpus.count);
                used = {used.cpus + std::min(demands[name].cpus, 4),
                        used.memory + demands[name].memory,
                        {used.gpus.count + demands[name].gpus.count}};
            }
            QVERIFY(used.cpus <= 4 && used.memory <= 8e9);
            QCOMPARE(machine.queue.cpusInUse(), used.cpus);
            QCOMPARE(std::ssize(machine.queue.gpusInUse()), used.gpus.count);
        }
        QVERIFY(std::ranges::all_of(machine.told, [](const auto& step) { return step.second == "runs"; }));
    }

    void aStreamOfSmallStepsDoesNotStarveALargeOne()
    {
        for (const auto& [small, large] : std::vector<std::pair<Demand, Demand>>{
                 {{1}, {4}}, {{1, 4e9}, {1, 8e9}}, {{1, 0, {1}}, {1, 0, {2}}}, {{1}, {4, 0, {2}}}}) {
            Machine machine({0, 0});
            machine.ask("a", small);
            machine.ask("b", small);
            machine.ask("large", large);
            machine.end("a");
            machine.ask("c", small);
            CHECK_CONTAINS(machine.told["c"], "waiting behind");
            machine.end("b");
            CHECK_EQUAL(machine.told["large"], "runs");
        }
    }

    void priorityComesFirstAndARetryKeepsItsPlace()
    {
        Machine machine;
        machine.ask("first", {4});
        machine.ask("low", {4});
        machine.ask("first", {4});
        CHECK_EQUAL(machine.told, {{"first", "runs"}, {"low", "waiting for 4 CPUs, in use by other steps"}});
        machine.ask("high", {.cpus = 4, .priority = 1});
        machine.end("first");
        CHECK_EQUAL(keysOf(machine.running), Strings{"high"});
    }

    void aQueueForGpusOrMemoryLetsOtherWorkPass()
    {
        Machine machine({0});
        for (const auto* name : {"a", "b", "c", "d", "e"})
            machine.ask(name, {1, 5e9, {1}});
        machine.ask("heavy", {1, 4e9});
        machine.ask("light", {2});
        CHECK_EQUAL(keysOf(machine.running), Strings{"a", "light"});
        CHECK_EQUAL(machine.told["e"], "waiting for 1 GPU, in use by other steps");
        CHECK_EQUAL(machine.told["heavy"], "waiting for 4 GB of memory, reserved by other steps");
    }

    void aWithdrawnRequestStopsBlockingOthers()
    {
        Machine machine;
        machine.queue.claim({1}, {});
        machine.ask("large", {4});
        machine.ask("small", {1});
        QVERIFY(machine.running.empty());
        machine.end("large");
        CHECK_EQUAL(keysOf(machine.running), Strings{"small"});
    }

    void gpusThatOthersHaveFilledAreAvoided()
    {
        Machine machine({0.9, 0.3, 0});
        machine.ask("all", {1, 0, {3}});
        CHECK_EQUAL(machine.told["all"], "waiting for 3 GPUs: another program has filled GPU 0");
        machine.ask("one", {1, 0, {1}});
        CHECK_EQUAL(machine.running["one"], Strings{"GPU-2"});

        // A reading still shows what `one` used, which must not let a later step pass.
        machine.read({0, 0.3, 0.9});
        machine.end("one");
        machine.ask("later", {1, 0, {1}});
        machine.read({0, 0.3, 0.9});
        machine.read({0, 0.3, 0});
        CHECK_EQUAL(keysOf(machine.running), Strings{"all"});
    }

    void sharesFillACardWithoutStarvingAWholeOne()
    {
        Machine machine({0, 0.6});
        const auto share = [](double part) { return Demand{.gpus = {.count = 1, .memory = part}}; };
        for (const auto* name : {"a", "b", "c"})
            machine.ask(name, share(0.4));
        machine.ask("d", share(0.4));
        CHECK_EQUAL(machine.running, Json::parse(R"({"a": ["GPU-0"], "b": ["GPU-0"], "c": ["GPU-1"]})"));
        machine.end("d");
        machine.ask("whole", {.gpus = {1}});
        machine.ask("small", share(0.1));
        machine.end("a");
        QVERIFY(!machine.running.contains("small"));
        machine.end("b");
        CHECK_EQUAL(machine.running["whole"], Strings{"GPU-0"});
        machine.ask("huge", share(2));
        CHECK_CONTAINS(machine.told["huge"], "`gpu_memory` is 2 B");
    }

    void sharesNeverAddUpToMoreThanACard()
    {
        std::mt19937 random(3);
        Machine machine({0, 0});
        std::map<std::string, double> shares;
        while (shares.size() < 1000 || !machine.running.empty()) {
            if (shares.size() < 1000 && (machine.running.empty() || random() % 2 == 0)) {
                const std::string name = toText(shares.size());
                shares[name] = static_cast<double>(random() % 6) / 8;
                machine.ask(name, {.gpus = {static_cast<int>(1 + random() % 2), shares[name]}});
            } else {
                machine.end(std::string(machine.running.begin()->first));
            }
            std::map<std::string, double> taken;
            for (const auto& [name, gpus] : machine.running) {
                for (const auto& gpu : gpus) {
                    taken[gpu] += shares[name] > 0 ? shares[name] : 1;
                    QVERIFY(taken[gpu] <= 1);
                }
            }
        }
        QCOMPARE(machine.queue.waitingCount(), 0U);
    }

    void aCommandThatSaysNothingSeesTheFreeGpusAndHoldsWhatItUses()
    {
        Machine machine({0, 0, 0});
        const Demand silent{.gpus = {.seesFree = true}};
        machine.ask("first", silent);
        machine.ask("asks", {.gpus = {1}});
        machine.ask("second", silent);
        CHECK_EQUAL(
            Json::array({machine.visible["first"], machine.running["asks"], machine.visible["second"]}),
            Json::parse(R"([null, ["GPU-1"], ["GPU-0", "GPU-2"]])"));
        machine.queue.adopt(machine.tickets["first"], {"GPU-1", "GPU-2"});
        machine.ask("two", {.gpus = {2}});
        machine.end("asks");
        CHECK_EQUAL(machine.running["two"], Strings{"GPU-1", "GPU-0"});
        machine.ask("ended", {.gpus = {.count = 1, .selection = "-1,0"}});
        CHECK_CONTAINS(machine.told["ended"], "leaves 0");
    }

    void cpusThatFollowGpusLeaveNoGpuIdle()
    {
        Machine machine({0, 0, 0, 0});
        for (const auto* name : {"a", "b", "c", "d"})
            machine.ask(name, {.cpus = 3, .gpus = {1}, .cpusFollowGpus = true});
        CHECK_EQUAL(Json::array({machine.running.size(), machine.queue.cpusInUse()}), {4, 4});
    }

    void runsTakeTurnsAndNoneStarves()
    {
        Machine machine;
        const std::array<int, 12> runs{};
        for (int step = 0; step < 100; ++step)
            machine.ask(phrase("sweep %1", step), {.cpus = 4, .run = &runs.back()});
        Strings order;
        for (std::size_t round = 0; round < 7; ++round) {
            // More new runs come than can be served.
            machine.ask(phrase("new %1", round), {.cpus = 4, .run = &runs.at(round)});
            order.push_back(machine.running.begin()->first);
            machine.end(order.back());
        }
        CHECK_EQUAL(order, Strings{"sweep 0", "sweep 1", "new 0", "sweep 2", "new 1", "new 2", "sweep 3"});
    }

    void whatCanNeverBeGrantedIsRefused()
    {
        Machine machine({0, 0, -1});
        machine.ask("memory", {1, 9e9});
        machine.ask("lost", {1, 0, {3}});
        machine.ask("hidden", {1, 0, {2, 0, "1"}});
        machine.ask("chosen", {1, 0, {1, 0, "GPU-1, 7"}});
        CHECK_EQUAL(machine.running["chosen"], Strings{"GPU-1"});
        machine.read({});
        machine.ask("none", {1, 0, {1}});
        CHECK_EQUAL(machine.told, {{"memory", "needs 9 GB of memory, but this machine has 8 GB"},
                                   {"lost", "needs 3 GPUs, but only 2 of this machine's 3 answer"},
                                   {"hidden", "needs 2 GPUs, but CUDA_VISIBLE_DEVICES=1 leaves 1"},
                                   {"chosen", "runs"},
                                   {"none", "needs 1 GPU, but this machine has 0. No driver."}});
        CHECK_EQUAL(machine.queue.waitingCount(), 0);
    }
};

QTEST_GUILESS_MAIN(ResourceQueueTest)
#include "test_resource_queue.moc"
