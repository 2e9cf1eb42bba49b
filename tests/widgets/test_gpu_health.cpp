#include "compute/gpu_tile.h"
#include "runs/trace_view.h"
#include "support/stand_in_gpus.h"
#include "support/tracking.h"
#include "support/workbench.h"

#include <unistd.h>

using namespace trainyard;

namespace {

void restartWithGpus(Workbench& bench, const Json& gpus)
{
    setStandInGpus(bench.box, gpus);
    if (!eventually([&] { return bench.box.enginePid() != 0; }))
        qFatal("The engine did not start.");
    bench.box.trainyard({"engine", "stop"});
    bench.box.trainyard({"engine", "start"});
    bench.restart();
}

QList<GpuTile*> tilesInSight(const Workbench& bench)
{
    auto tiles = bench.window().findChildren<GpuTile*>();
    tiles.removeIf([](const GpuTile* tile) { return tile->visibleRegion() != tile->rect(); });
    return tiles;
}

bool describes(const Workbench& bench, const QString& name, const QString& part)
{
    return eventually(
        [&] { return bench.find(name) && bench.find(name)->accessibleDescription().contains(part); });
}

QString gpuName(int index)
{
    return QStringLiteral("GPU %1 of %2").arg(index).arg(QSysInfo::machineHostName());
}

std::string sleeperWith(int gpus)
{
    return phrase("version: 1\nname: <b>big\nsteps: {train: {uses: command, run: [sleep, '600'], compute: "
                  "{gpus: %1, cpus: 1}}}",
                  gpus);
}

} // namespace

class GpuHealthTest : public QObject {
    Q_OBJECT

private slots:
    void theSickGpuIsNamedWithoutAClick_data()
    {
        QTest::addColumn<int>("count");
        QTest::newRow("8") << 8;
        QTest::newRow("64") << 64;
    }

    void theSickGpuIsNamedWithoutAClick()
    {
        QFETCH(const int, count);
        const int sick = count - 3;
        Json gpus = Json::array();
        for (int index = 0; index < count; ++index)
            gpus.emplace_back(standInGpu(index))
                .update({{"utilisation", 97}, {"temperature", 70}, {"clock_reasons", 0x4}});
        gpus[sick].update({{"utilisation", 35}, {"temperature", 91}, {"clock_reasons", 0x20}});
        Workbench bench;
        restartWithGpus(bench, gpus);
        bench.box.runText(sleeperWith(count), {"--detach"});
        const QString sentence = gpuName(sick) + " is throttled by heat.";
        CHECK_EQUAL(bench.get<Banner>("Sick GPUs").text().toStdString(), sentence.toStdString());

        bench.click("Show the GPUs");
        QVERIFY(describes(bench, "What is wrong",
                          sentence + " In the last 12 seconds: 35% busy (its peers: 97), 91 °C"));
        QVERIFY(eventually([&] { return tilesInSight(bench).size() == count; }));
        QVERIFY(!bench.find("Sick GPUs"));
        QVERIFY(describes(bench, gpuName(0), "Throttling: at its power limit"));
        QVERIFY(describes(bench, gpuName(0), "Held by <b>big: train"));
        QVERIFY(!bench.find(gpuName(0))->toolTip().contains("<b>"));

        bench.click(gpuName(sick));
        QVERIFY(eventually([&] { return bench.find("Alerts") && tilesInSight(bench).size() == count; }));
        CHECK_CONTAINS(bench.listed(bench.get<QTreeWidget>("Alerts")).at(0), sentence.toStdString());
        QVERIFY(describes(bench, gpuName(sick), sentence));
        bench.box.json({"runs", "cancel", "latest"});
        bench.openRunTab("Health");
        QVERIFY(describes(bench, gpuName(sick), "Busy: 35%"));
    }

    void theQueueSaysWhoWaitsAndWhoHolds()
    {
        Json gpus = {standInGpu(0), standInGpu(1)};
        gpus[1].update({{"memory", 15ULL << 30U}, {"processes", {::getpid()}}});
        gpus[1].erase("temperature");
        Workbench bench;
        restartWithGpus(bench, gpus);
        const Json holder = bench.box.runText(sleeperWith(1), {"--detach"}).at("id");
        QVERIFY(
            eventually([&] { return fieldOfEach(bench.box.json({"queue"}), "state") == Json({"running"}); }));
        const Json waiter = bench.box.runText(sleeperWith(1), {"--detach"}).at("id");
        bench.click("Compute");
        const auto& queue = bench.get<QTreeWidget>("Queue");
        QVERIFY(eventually([&] {
            return bench.listed(queue) == Strings{"Queued", "Running"} &&
                   queue.topLevelItem(0)->text(3).contains("waiting for 1 GPU");
        }));
        CHECK_CONTAINS(queue.topLevelItem(1)->text(3).toStdString(), gpuName(0).toStdString());
        CHECK_EQUAL(fieldOfEach(bench.box.json({"queue"}), "run"), Json::array({waiter, holder}));
        QVERIFY(describes(bench, gpuName(1), "Held by test_gpu_health of "));
        QVERIFY(describes(bench, gpuName(1), "Temperature: unavailable"));
        QVERIFY(!bench.find("What is wrong"));
        for (const auto& run : {waiter, holder})
            bench.box.json({"runs", "cancel", run});
    }

    void aTraceOpensAsATimeline()
    {
        const Workbench bench;
        bench.box.runText(scriptPipeline(bench.box, "python3", R"py(
import json
events = [{"ph": "X", "cat": "cpu_op", "name": "<i>op", "pid": 1, "tid": 1, "ts": 4 * n, "dur": 3} for n in range(2000)]
json.dump({"traceEvents": events}, open("trace.json", "w"))
)py"));
        bench.click("Runs");
        QVERIFY(eventually([&] {
            bench.openRunTab("Profile");
            return bench.find("Traces") != nullptr;
        }));
        auto& view = bench.get<TraceView>("Timeline of the trace");
        QVERIFY(eventually([&] { return !view.timeline().lanes.empty(); }));
        CHECK_EQUAL(bench.get<QTreeWidget>("Traces").topLevelItem(0)->text(2).toStdString(), "75%");
        CHECK_EQUAL(bench.listed(bench.get<QTreeWidget>("Costliest kernels")), Strings{"6 ms"});
        CHECK_EQUAL(view.timeline().lanes[0].spans.size(), 1);
        view.setFocus();
        bench.type("+++++");
        QVERIFY(eventually([&] {
            return view.timeline().lanes[0].spans.size() > 50 && view.timeline().lanes[0].spans.size() < 70;
        }));
    }

    void aNodeShowsItsResourcesAndItsLoss()
    {
        const Workbench bench(
            "version: 1\nsteps: {train: {uses: command, run: ['true'], compute: {workers: 8, gpus: 1}}}");
        CHECK_EQUAL(bench.graph().node("train")->form().subtitle.toStdString(),
                    "8 workers, 8 GPUs · command");
        CHECK_EQUAL(headlineMetric(
                        {{"eval/loss", 1}, {"perf/step_time", 2}, {"train/loss", 3}, {"train/loss_scale", 4}})
                        .toStdString(),
                    "train/loss 3");
    }
};

QTEST_MAIN(GpuHealthTest)
#include "test_gpu_health.moc"
