#include "scheduler/scheduler.h"
#include "support/checks.h"

#include <random>

using namespace trainyard;

namespace {

// Does nothing until the test ends it.
class HeldAttempt : public Attempt {
public:
    using Running = std::map<std::string, HeldAttempt*>;

    HeldAttempt(Running& running, AttemptContext context, Reports reports, QObject* parent)
        : Attempt(std::move(context), std::move(reports), parent), m_running(running)
    {
    }

    void end(State state)
    {
        m_running.erase(context().step->id);
        reports().ended({state, state == State::Failed ? "it broke" : ""});
    }

private:
    void launch() override { m_running[context().step->id] = this; }
    void cancelled() override
    {
        QTimer::singleShot(0, this, [this] { end(State::Cancelled); });
    }

    Running& m_running;
};

// Grants every request, and starts no process.
struct OpenPlacement : Placement {
    Lease request(const Job& /*job*/, const Step& step, Answers answers, Lease /*earlier*/) override
    {
        requested.push_back(step.id);
        auto lease = std::make_shared<QObject>();
        QTimer::singleShot(0, lease.get(), [answers, refuses = step.id == "too_large"] {
            refuses ? answers.refused("no room") : answers.granted(Json::object());
        });
        return lease;
    }

    Lease claim(const Job& /*job*/, const Step& step, const AttemptRecord& /*attempt*/) override
    {
        claimed.push_back(step.id);
        return {};
    }

    Attempt* createAttempt(AttemptContext context, Attempt::Reports reports, QObject* parent) override
    {
        return new HeldAttempt(running, std::move(context), std::move(reports), parent);
    }

    HeldAttempt::Running running;
    Strings requested;
    Strings claimed;
};

// A scheduler with one run, and no features.
struct Bench {
    explicit Bench(const std::string& steps)
    {
        restart();
        scheduler->submit(
            kRun, std::make_shared<Job>(Submission{.source = {"steps:\n" + steps, "/pipeline.yaml"}}));
    }

    ~Bench() { stop(); }

    void stop()
    {
        scheduler.reset();
        // Background work may be waiting for the main thread.
        while (!QThreadPool::globalInstance()->waitForDone(1))
            QCoreApplication::processEvents();
    }

    // As after a killed engine.
    void restart()
    {
        stop();
        extensions.local = place = std::make_shared<OpenPlacement>();
        scheduler = std::make_unique<RunScheduler>(storage, events, queue, extensions, info);
        scheduler->resumeRuns();
    }

    bool runsOnly(const Strings& steps) const
    {
        return eventually([&] { return keysOf(place->running) == steps; });
    }
    void end(const std::string& step, State state = State::Succeeded) const
    {
        place->running.at(step)->end(state);
    }
    StepRecord step(const std::string& name) { return storage.runs.step(kRun, name); }
    bool hasEnded() { return trainyard::hasEnded(storage.runs.run(kRun).state); }

    std::string outcome()
    {
        const bool ended = eventually([&] { return hasEnded(); });
        const RunRecord run = storage.runs.run(kRun);
        return ended ? std::string(trimmed(stateName(run.state) + " " + run.reason)) : "never ended";
    }

    static Workspace created(const fs::path& folder)
    {
        Workspace workspace = Workspace::locate(folder);
        workspace.create();
        return workspace;
    }

    static constexpr auto kRun = "0123456789";
    TemporaryPath folder{fs::temp_directory_path()};
    Writer storage{created(folder.path())};
    EventHub events;
    ResourceQueue queue{1, 1e9};
    EngineInfo info;
    Extensions extensions;
    std::shared_ptr<OpenPlacement> place;
    std::unique_ptr<RunScheduler> scheduler;
};

std::string command(const std::string& name, const std::string& more = {})
{
    return phrase("  %1: {uses: command, run: [never-started], %2}\n", name, more);
}

} // namespace

class DriversTest : public QObject {
    Q_OBJECT

private slots:
    void aStepStartsWhenThoseBeforeItHaveSucceeded()
    {
        Bench bench(command("load") + command("stats", "after: [load]") + command("train", "after: [load]"));
        QVERIFY(bench.runsOnly({"load"}));
        bench.end("load");
        QVERIFY(bench.runsOnly({"stats", "train"}));
        bench.end("stats");
        bench.end("train");
        CHECK_EQUAL(bench.outcome(), "succeeded");
    }

    void aFailureSkipsWhatFollowsItAndNothingElse()
    {
        Bench bench(command("train") + command("publish", "after: [train]") + command("stats"));
        QVERIFY(bench.runsOnly({"stats", "train"}));
        bench.end("train", State::Failed);
        QVERIFY(eventually([&] { return bench.step("publish").state == State::Skipped; }));
        QVERIFY(!bench.hasEnded());
        bench.end("stats");
        CHECK_EQUAL(bench.outcome(), "failed train: it broke");
    }

    void aStepIsTriedAsOftenAsItsRetriesAllow()
    {
        Bench bench(command("train", "retries: 2"));
        for (int attempt = 1; attempt <= 3; ++attempt) {
            QVERIFY(bench.runsOnly({"train"}));
            CHECK_EQUAL(bench.step("train").attempts, attempt);
            bench.end("train", State::Failed);
        }
        CHECK_EQUAL(bench.outcome(), "failed train: it broke");
    }

    void aRefusedStepFailsWithoutAnAttempt()
    {
        Bench bench(command("too_large", "retries: 2"));
        CHECK_EQUAL(bench.outcome(), "failed too_large: no room");
        CHECK_EQUAL(bench.step("too_large").attempts, 0);
    }

    void cancellingStopsWhatRunsAndStartsNothingMore()
    {
        Bench bench(command("train", "retries: 2") + command("publish", "after: [train]"));
        QVERIFY(bench.runsOnly({"train"}));
        QVERIFY(bench.scheduler->cancel(Bench::kRun));
        CHECK_EQUAL(bench.outcome(), "cancelled");
        CHECK_EQUAL(bench.place->requested, Strings{"train"});
        QVERIFY(!bench.scheduler->cancel(Bench::kRun));
    }

    void aNewSchedulerPicksUpARunningAttempt()
    {
        Bench bench(command("train") + command("publish", "after: [train]"));
        QVERIFY(bench.runsOnly({"train"}));
        bench.restart();
        CHECK_EQUAL(bench.place->claimed, Strings{"train"});
        bench.end("train");
        QVERIFY(bench.runsOnly({"publish"}));
        CHECK_EQUAL(bench.place->requested, Strings{"publish"});
        CHECK_EQUAL(bench.step("train").attempts, 1);
    }

    void aLoopKeepsToItsParallelism()
    {
        Bench bench(
            "  each:\n    uses: group\n    for_each: [a, b, c]\n    parallelism: 2\n    steps:\n    " +
            command("work"));
        QVERIFY(bench.runsOnly({"each[0]/work", "each[1]/work"}));
        bench.end("each[1]/work");
        QVERIFY(bench.runsOnly({"each[0]/work", "each[2]/work"}));
        bench.end("each[0]/work");
        bench.end("each[2]/work");
        CHECK_EQUAL(bench.outcome(), "succeeded");
    }

    void inAnyGraphEachStepRunsOnceAndAfterItsSourcesAcrossRestarts()
    {
        for (unsigned seed = 0; seed < 10; ++seed) {
            std::mt19937 random(seed);
            std::map<std::string, Strings> sources;
            std::string steps;
            for (int number = 0; number < 12; ++number) {
                Strings before = keysOf(sources);
                std::erase_if(before, [&](const std::string&) { return random() % 4 != 0; });
                steps += command(phrase("s%1", number), phrase("after: [%1]", join(before)));
                sources[phrase("s%1", number)] = before;
            }
            Bench bench(steps);
            Strings ended;
            while (ended.size() < sources.size()) {
                if (random() % 4 == 0)
                    bench.restart();
                QVERIFY(eventually([&] { return !bench.place->running.empty(); }));
                const std::string next =
                    keysOf(bench.place->running).at(random() % bench.place->running.size());
                for (const auto& source : sources.at(next))
                    QVERIFY(contains(ended, source));
                QVERIFY(!contains(ended, next));
                CHECK_EQUAL(bench.step(next).attempts, 1);
                bench.end(ended.emplace_back(next));
            }
            CHECK_EQUAL(bench.outcome(), "succeeded");
        }
    }
};

QTEST_GUILESS_MAIN(DriversTest)
#include "test_drivers.moc"
