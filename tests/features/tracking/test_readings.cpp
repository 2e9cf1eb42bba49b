#include "store/host_store.h"
#include "store/migrations.h"
#include "support/stand_in_gpus.h"
#include "support/tracking.h"

using namespace trainyard;

namespace {

// Each rank writes its process id, and then reports steps until it is told to stop.
Json startTraining(const Sandbox& box, int workers)
{
    box.write("pipeline.yaml", scriptPipeline(box, "python3", R"py(
import json, os, time
home, step, ballast = os.environ["HOME_FOLDER"], 0, b"x" * 200_000_000
with open(f"{home}/pid{os.environ.get('RANK', 0)}", "w") as file:
    print(os.getpid(), file=file)
while not os.path.exists(home + "/stop"):
    step += 1
    with open(os.environ["TRAINYARD_METRICS"], "a") as file:
        print(json.dumps({"step": step, "loss": sum(range(500_000))}), file=file)
    time.sleep(0.02)
)py",
                                              phrase("compute: {workers: %1}\n    env: {HOME_FOLDER: %2}",
                                                     workers, jsonText(box.path("").native()))));
    return box.run({"--detach"}).at("id");
}

std::string alertOf(const Sandbox& box, const Json& run, const std::string& kind)
{
    const Json shown = box.json({"runs", "show", run});
    for (const auto& alert : shown.at("alerts")) {
        if (alert.at("kind") == kind)
            return alert.at("text");
    }
    return {};
}

} // namespace

class ReadingsTest : public QObject {
    Q_OBJECT

private slots:
    void gpusAreMappedToRanksAndTotalled()
    {
        Sandbox box;
        Json gpus = {standInGpu(0), standInGpu(1), standInGpu(2)};
        gpus[0].update({{"utilisation", 90}, {"power", 200}});
        gpus[2].update({{"utilisation", 70}, {"power", 100}});
        gpus[2].erase("temperature");
        setStandInGpus(box, gpus);
        const Json id = startTraining(box, 2);
        gpus[2]["processes"] = {awaitPid(box.path("pid0"))};
        gpus[0]["processes"] = {1, awaitPid(box.path("pid1"))};
        setStandInGpus(box, gpus);
        for (const auto* name : {"trainyard/gpu_utilisation@GPU-2", "trainyard/gpu_utilisation@GPU-0"})
            QVERIFY(eventually([&] { return pointsOf(box, id, "train", name).size() >= 12; }));
        box.write("stop", "");
        CHECK_EQUAL(box.json({"runs", "wait", id}).at("steps").at("train").at("metrics").size(), 1);

        box.json({"settings", "gpu_hour_price=2", "kilowatt_hour_price=0.5", "currency=EUR"});
        const Json run = box.json({"runs", "show", id});
        CHECK_EQUAL(fieldOfEach(run.at("steps").at("train").at("gpus"), "uuid"), {"GPU-2", "GPU-0"});
        CHECK_EQUAL(pointsOf(box, id, "train", "trainyard/gpu_utilisation@GPU-0", {"--rank", "1"})[0][1], 90);
        CHECK_CONTAINS(box.trainyard({"metrics", id, "train", "trainyard/gpu_temperature@GPU-2"}).err,
                       "has no metric");
        QVERIFY(pointsOf(box, id, "train", "trainyard/memory").back()[1] > 2e8);
        QVERIFY(std::ranges::any_of(pointsOf(box, id, "train", "trainyard/cpu"),
                                    [](const Json& point) { return point[1] > 0; }));

        const double hours = run.at("usage").at("gpu_hours");
        const double energy = run.at("usage").at("kilowatt_hours");
        QVERIFY(hours > 5.0 / 3600 &&
                hours <= 2 * (run.at("ended").get<double>() - run.at("started").get<double>()) / 3600);
        QVERIFY(energy > 0.1 * hours && energy < 0.2 * hours);
        QCOMPARE(run.at("usage").at("cost").get<double>(), 2 * hours + 0.5 * energy);

        // On the step axis a reading stands where training was at that moment.
        const auto client = clientOf(box);
        const Json chart = client->callUntyped(
            {"POST",
             {"charts"},
             {},
             {{"curves", {{{"run", id}, {"step", "train"}, {"name", "trainyard/cpu"}}}}}});
        const Json& cpu = chart.at("curves")[0];
        const Json losses = box.json({"metrics", id, "train", "loss"});
        QVERIFY(cpu.at("x").size() >= 2);
        for (std::size_t i = 0; i < cpu.at("x").size(); ++i) {
            const auto step = cpu.at("x")[i].get<std::size_t>();
            QVERIFY(losses.at(step - 1).at("time") <= cpu.at("time")[i]);
            QVERIFY(losses.back().at("time") >= cpu.at("time")[i]);
        }
    }

    void troubleRaisesAlertsAndIsNeverShownAsZero()
    {
        Sandbox box;
        Json gpus = Json::array({standInGpu(0)});
        gpus[0].erase("power");
        gpus[0]["memory"] = 0.98 * gpus[0].at("memory_total").get<double>();
        setStandInGpus(box, gpus);
        box.json({"settings", "alert_after_seconds=1"});
        const Json id = startTraining(box, 1);
        gpus[0]["processes"] = {awaitPid(box.path("pid0"))};
        setStandInGpus(box, gpus);
        QVERIFY(eventually([&] { return !alertOf(box, id, "gpu_idle").empty(); }));
        CHECK_CONTAINS(alertOf(box, id, "gpu_memory"), "nearly full");
        CHECK_EQUAL(box.json({"hosts"})[0].at("gpus")[0].at("power"), nullptr);

        gpus[0]["lost"] = true;
        setStandInGpus(box, gpus);
        QVERIFY(eventually([&] { return !alertOf(box, id, "gpu_lost").empty(); }));
        QVERIFY(eventually([&] { return box.json({"hosts"})[0].at("gpus")[0].at("lost") == true; }));
        CHECK_CONTAINS(box.trainyard({"hosts"}).out, "(lost)  unavailable");
        box.write("stop", "");
        CHECK_EQUAL(box.json({"runs", "wait", id}).at("state"), "succeeded");
        CHECK_EQUAL(box.json({"runs", "show", id}).at("usage").at("kilowatt_hours"), nullptr);
        for (const auto& point : pointsOf(box, id, "train", "trainyard/gpu_memory@GPU-0"))
            QVERIFY(point[1] > 0);
    }

    void aSilentStepGetsAnAlert()
    {
        const Sandbox box;
        CHECK_EQUAL(box.trainyard({"settings", "alert_after_seconds=soon"}).exitCode, 2);
        box.json({"settings", "alert_after_seconds=1"});
        const Json id =
            box.runText("version: 1\nname: p\nsteps: {a: {uses: command, run: [sleep, '600']}}", {"--detach"})
                .at("id");
        QVERIFY(eventually([&] { return !alertOf(box, id, "no_progress").empty(); }));
    }

    void withoutAGpuTheHostSaysWhy()
    {
        Sandbox box;
        setStandInGpus(box, Json::array());
        box.write("gpus.json", R"({"failure": 18})");
        const Json host = box.json({"hosts"}).at(0);
        CHECK_EQUAL(host.at("gpus"), Json::array());
        CHECK_CONTAINS(host.at("no_gpus_because"), "has not been restarted");
        QVERIFY(host.at("memory") > 0 && host.at("memory") < host.at("memory_total"));

        box.trainyard({"engine", "stop"});
        const Json past = clientOf(box)->callUntyped(
            {.path = {"hosts", host.at("host"), "history"}, .query = {{"seconds", "86400"}}});
        QVERIFY(!past.at("curves").at("trainyard/cpu").at("x").empty());
    }

    void hostHistoryIsSummarisedAndKeptForNinetyDays()
    {
        const Sandbox box;
        Database database(box.path("store.db"));
        migrate(database);
        HostStore store(database);
        const double day = 24 * 3600;
        for (const auto& [time, cpu] : {std::pair(day, 1), std::pair(50 * day, 10),
                                        std::pair(50 * day + 301, 30), std::pair(100 * day, 7)})
            store.add({{"host", "box"}, {"time", time}, {"cpu", cpu}});
        const auto columns = store.history("box", 0, 12).at("trainyard/cpu");
        CHECK_EQUAL(columns.size(), 2);
        CHECK_EQUAL(Json({columns[0].leastTime, columns[0].least, columns[0].greatest, columns[0].sum}),
                    {50 * day, 10, 30, 40});
    }
};

QTEST_GUILESS_MAIN(ReadingsTest)
#include "test_readings.moc"
