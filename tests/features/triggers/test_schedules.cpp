#include "features/triggers/dispatcher.h"
#include "features/triggers/times.h"
#include "features/triggers/trigger_views.h"
#include "server/engine.h"
#include "support/sandbox.h"

#include <QThreadPool>

using namespace trainyard;

namespace {

constexpr auto kQuick = R"(version: 1
params: {when: "", day: ""}
steps:
  note: {uses: file, with: {path: note.txt}}
)";

constexpr auto kHeld = R"(version: 1
params: {when: "", day: "", flag: ""}
steps:
  hold:
    uses: command
    run: [sh, -c, 'until [ -e "$0" ]; do sleep 0.02; done', "${{ params.flag }}"]
    cache: false
    timeout: 2m
)";

constexpr double kHour = 3600;
constexpr double kWeek = 7 * 24 * kHour;

// A real engine in this process, whose triggers go by `clock`.
class Yard {
public:
    Yard(const char* start, const Json& source, const std::string& overlap = "queue", bool held = false)
        : clock(static_cast<double>(timeOf(start)))
    {
        box.write("note.txt", "");
        Workspace::locate(box.workspace).create();
        restart();
        triggers().define(
            "a",
            Trigger::fromJson({{"name", "nightly"},
                               {"file", box.write("pipeline.yaml", held ? kHeld : kQuick).native()},
                               {"kind", "schedule"},
                               {"source", source},
                               {"overlap", overlap},
                               {"params", held ? Json{{"flag", box.path("go").native()}} : Json::object()},
                               {"pass", {{"when", ""}, {"day", "date"}}}}),
            {});
    }
    Yard(const Yard&) = delete;
    Yard& operator=(const Yard&) = delete;
    ~Yard()
    {
        box.write("go", "");
        settle();
    }

    void restart()
    {
        QThreadPool::globalInstance()->waitForDone();
        engine.reset();
        engine = std::make_unique<Engine>(Workspace::locate(box.workspace));
        triggers().start([this] { return clock; });
    }

    TriggerDispatcher& triggers() const { return engine->triggers; }

    // Until every run has ended.
    void settle() const
    {
        const auto isQuiet = [this] {
            triggers().tick();
            return triggers().store().count("a", FiringState::Waiting) == 0 && engine->activeRunCount() == 0;
        };
        if (!isQuiet() && !eventually(isQuiet))
            qFatal("The runs did not end.");
    }

    void live(double seconds, double stride = 30)
    {
        for (const double end = clock + seconds; clock < end; settle())
            clock += stride;
    }

    void sleep(double seconds)
    {
        clock += seconds;
        settle();
    }

    // The parameter of each run, oldest first.
    Strings given(const char* parameter = "when") const
    {
        Strings values;
        for (const auto& run : engine->storage.runs.runs(-1))
            values.insert(values.begin(), run.params.at(parameter).get<std::string>());
        return values;
    }

    Strings skipped() const
    {
        Strings events;
        for (const auto& firing : triggers().store().inState("a", FiringState::Skipped))
            events.push_back(firing.event);
        return events;
    }

    Sandbox box;
    double clock;
    std::unique_ptr<Engine> engine;
};

Json daily(const char* missed = "latest")
{
    return {{"cron", "30 2 * * *"}, {"zone", "Europe/Berlin"}, {"missed", missed}};
}

} // namespace

class SchedulesTest : public QObject {
    Q_OBJECT

private slots:
    void theNightThatLacksTheTimeHasOneRun()
    {
        Yard yard("2027-03-27T00:00:10+01:00", daily("none"));
        yard.live(72 * kHour, 300);
        CHECK_EQUAL(yard.given(), Strings{"2027-03-27T02:30:00+01:00", "2027-03-28T03:00:00+02:00",
                                          "2027-03-29T02:30:00+02:00"});
        CHECK_EQUAL(yard.given("day"), Strings{"2027-03-27", "2027-03-28", "2027-03-29"});
        CHECK_EQUAL(yard.engine->storage.runs.run("latest").tags, Json{{"trigger", "nightly"}});
    }

    void theNightThatHasItTwiceHasOneRunDespiteARestart()
    {
        Yard yard("2027-10-31T00:00:10+02:00", daily("none"));
        yard.live(3 * kHour, 300);
        yard.restart();
        yard.live(30 * kHour, 300);
        CHECK_EQUAL(yard.given(), Strings{"2027-10-31T02:30:00+02:00", "2027-11-01T02:30:00+01:00"});
        CHECK_EQUAL(yard.skipped(), Strings{});
    }

    void anHourlyScheduleRunsInBothOfTheRepeatedHours()
    {
        Yard yard("2027-10-31T01:30:00+02:00", {{"cron", "@hourly"}, {"zone", "Europe/Berlin"}});
        yard.live(3 * kHour, 300);
        CHECK_EQUAL(yard.given(), Strings{"2027-10-31T02:00:00+02:00", "2027-10-31T02:00:00+01:00",
                                          "2027-10-31T03:00:00+01:00"});
    }

    void afterAWeeksSleepTheLatestTimeRuns()
    {
        Yard yard("2027-03-24T12:00:00Z", daily());
        yard.sleep(kWeek);
        CHECK_EQUAL(yard.given(), Strings{"2027-03-31T02:30:00+02:00"});
        CHECK_EQUAL(yard.skipped(), Strings{"2027-03-25T02:30:00+01:00 to 2027-03-30T02:30:00+02:00"});
        yard.restart();
        yard.live(24 * kHour, 1800);
        CHECK_EQUAL(yard.given("day"), Strings{"2027-03-31", "2027-04-01"});
    }

    void orAllOfThemInTurnEvenWhereOverlapsAreSkipped()
    {
        Yard yard("2027-10-27T12:00:00Z", daily("all"), "skip");
        yard.clock += kWeek;
        yard.restart();
        yard.settle();
        CHECK_EQUAL(yard.given("day"), Strings{"2027-10-28", "2027-10-29", "2027-10-30", "2027-10-31",
                                               "2027-11-01", "2027-11-02", "2027-11-03"});
    }

    void orNone()
    {
        Yard yard("2027-03-24T12:00:00Z", daily("none"));
        yard.sleep(kWeek);
        CHECK_EQUAL(yard.given(), Strings{});
        CHECK_EQUAL(yard.skipped(), Strings{"2027-03-25T02:30:00+01:00 to 2027-03-31T02:30:00+02:00"});
    }

    void catchingUpStopsAtAHundred()
    {
        Yard yard("2027-01-01T00:00:00Z", {{"cron", "* * * * *"}, {"zone", "UTC"}, {"missed", "all"}});
        yard.clock += kWeek;
        yard.triggers().tick();
        CHECK_EQUAL(yard.skipped(), Strings{"2027-01-01T00:01:00+00:00 to 2027-01-07T22:20:00+00:00"});
        CHECK_EQUAL(yard.triggers().dropUnstarted("nightly"), 100);
    }

    void aPauseIsNotMadeUpFor()
    {
        Yard yard("2027-06-01T12:00:00Z", daily("all"));
        yard.triggers().setPaused("nightly", true);
        yard.sleep(kWeek);
        yard.restart();
        CHECK_EQUAL(yard.triggers().activeCount(), 0);
        yard.triggers().setPaused("nightly", false);
        const auto next = triggerView(yard.triggers(), yard.engine->storage.runs, yard.engine->info,
                                      yard.triggers().store().trigger("nightly"))
                              .next;
        CHECK_EQUAL(Json({next.size(), next.at(0).text}), Json::array({5, "2027-06-09T02:30:00+02:00"}));
        yard.sleep(24 * kHour);
        CHECK_EQUAL(yard.given("day"), Strings{"2027-06-09"});
    }

    void aClockThatIsSetBackRepeatsNothing()
    {
        Yard yard("2027-06-01T00:00:00Z", daily());
        yard.live(kHour, 600);
        for (const double setback : {kHour, 48 * kHour}) {
            yard.sleep(-setback);
            yard.live(setback, 600);
        }
        CHECK_EQUAL(std::ranges::count(yard.given("day"), "2027-06-01"), 1);
    }

    void aClockThatWasFarAheadDoesNotSilenceIt()
    {
        Yard yard("2027-06-01T12:00:00Z", daily("none"));
        yard.sleep(520 * kWeek);
        yard.sleep(-520 * kWeek);
        yard.live(24 * kHour, 1800);
        CHECK_EQUAL(yard.given("day"), Strings{"2027-06-02"});
    }

    void overlapsFollowTheRule()
    {
        for (const auto& [rule, atOnce, total] :
             {std::tuple("skip", 1U, 1), {"queue", 1U, 3}, {"allow", 3U, 3}}) {
            Yard yard("2027-06-01T00:00:00Z", {{"cron", "@hourly"}, {"zone", "UTC"}}, rule, true);
            for (unsigned hour = 1; hour <= 3; ++hour) {
                yard.clock += kHour;
                yard.triggers().tick();
                const std::size_t going = std::min(hour, atOnce);
                QVERIFY(eventually([&] { return yard.engine->activeRunCount() == going; }));
            }
            yard.box.write("go", "");
            yard.settle();
            CHECK_EQUAL(Json({yard.given().size(), yard.skipped().size()}), Json::array({total, 3 - total}));
            const auto runs = yard.engine->storage.runs.runs(-1);
            for (std::size_t later = 0; atOnce == 1 && later + 1 < runs.size(); ++later)
                QVERIFY(runs[later].started >= runs[later + 1].ended);
        }
    }

    void aRunThatWasStartedButNotNotedIsNotStartedAgain()
    {
        Yard yard("2027-06-01T12:00:00Z", daily());
        yard.sleep(24 * kHour);
        yard.engine->storage.database.execute("UPDATE firings SET state = 'waiting'");
        fs::remove(yard.box.path("pipeline.yaml"));
        yard.restart();
        yard.settle();
        CHECK_EQUAL(Json({yard.given().size(), yard.triggers().store().count("a", FiringState::Started)}),
                    Json::array({1, 1}));
    }
};

QTEST_GUILESS_MAIN(SchedulesTest)
#include "test_schedules.moc"
