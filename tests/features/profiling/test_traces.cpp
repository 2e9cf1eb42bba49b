#include "features/profiling/profiler_trace.h"
#include "support/tracking.h"

#include <random>

using namespace trainyard;

namespace {

Json eventOf(const char* category, const char* name, int thread, double start, double duration)
{
    return {
        {"ph", "X"},     {"cat", category},    {"name", name},    {"pid", 0},
        {"tid", thread}, {"ts", 5e12 + start}, {"dur", duration}, {"args", {{"name", "other"}, {"ts", 1}}}};
}

// No GPU has written this one. It has the categories and names that Kineto gives to a GPU's events.
std::string gpuTrace()
{
    return jsonText(
        {{"distributedInfo", {{"rank", 3}}},
         {"traceEvents",
          {eventOf("Trace", "PyTorch Profiler (0)", 9, -500, 5000), eventOf("cpu_op", "aten::mm", 1, 0, 1000),
           eventOf("kernel", "gemm", 7, 100, 200), eventOf("kernel", "gemm", 7, 300, 200),
           eventOf("gpu_user_annotation", "nccl:all_reduce", 8, 0, 1000),
           eventOf("kernel", "ncclDevKernel_AllReduce", 8, 400, 350),
           eventOf("gpu_memcpy", "Memcpy HtoD", 7, 900, 50)}}});
}

double microseconds(double seconds)
{
    return std::round(1e6 * seconds);
}

} // namespace

class TracesTest : public QObject {
    Q_OBJECT

private slots:
    void communicationThatOverlapsComputeIsNotCounted()
    {
        const Sandbox box;
        const api::TraceSummary summary = summaryOf(readProfilerTrace(box.write("trace.json", gpuTrace())));
        QVERIFY(summary.onGpu && summary.rank == 3 && summary.problem.empty());
        CHECK_EQUAL(Json({microseconds(summary.compute), microseconds(summary.communication),
                          microseconds(summary.idle)}),
                    {450, 250, 300});
        CHECK_EQUAL(fieldOfEach(api::encode(summary.kernels), "name"),
                    {"gemm", "ncclDevKernel_AllReduce", "Memcpy HtoD"});
        CHECK_EQUAL(Json({summary.kernels[0].calls, microseconds(summary.kernels[0].seconds)}), {2, 400});
    }

    void aTornTraceKeepsItsEventsAndSaysSo()
    {
        const Sandbox box;
        const std::string whole = gpuTrace();
        std::size_t most = 0;
        for (std::size_t size = 0; size < whole.size(); ++size) {
            const ProfilerTrace trace = readProfilerTrace(box.write("trace.json", whole.substr(0, size)));
            std::size_t count = 0;
            for (const auto& lane : trace.lanes)
                count += lane.events.size();
            QVERIFY(count >= std::exchange(most, count));
            CHECK_CONTAINS(summaryOf(trace).problem, "torn or damaged");
        }
        CHECK_EQUAL(most, 5);
        QVERIFY(!isProfilerTrace(box.write("config.json", R"({"events": []})")));
    }

    void aTimelineIsBoundedByItsWidthAndLosesNoEvent()
    {
        const Sandbox box;
        std::mt19937 random(4);
        Json events = Json::array();
        for (double time = 0; events.size() < 5000; time += static_cast<double>(random() % 5)) {
            const auto length = static_cast<double>(1 + random() % (random() % 100 == 0 ? 5000 : 20));
            events.push_back(
                eventOf("cpu_op", random() % 2 == 0 ? "aten::add" : "c10d::allreduce_", 1, time, length));
            time += length;
        }
        const ProfilerTrace trace =
            readProfilerTrace(box.write("trace.json", jsonText({{"traceEvents", events}})));
        for (const int columns : {10, 100, 1000}) {
            const api::TraceLane lane = timelineOf(trace, 0, trace.seconds, columns).lanes.at(0);
            std::int64_t count = 0;
            for (const auto& span : lane.spans)
                count += span.count;
            CHECK_EQUAL(Json({count, lane.depth}), {5000, 1});
            QVERIFY(std::ssize(lane.spans) <= columns);
        }
    }

    void theRealProfilersTracesAreSummedUpAsItSumsThemUp()
    {
        const Sandbox box;
        const Json run = box.runText(scriptPipeline(box, box.pytorchPython(), R"py(
import json, os, torch, torch.distributed as dist
from torch.profiler import ProfilerActivity, profile, tensorboard_trace_handler
dist.init_process_group("gloo")
model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(256, 256))
handler = tensorboard_trace_handler("./log", use_gzip=dist.get_rank() == 1)
with profile(activities=[ProfilerActivity.CPU], on_trace_ready=handler, with_stack=dist.get_rank() == 1) as profiler:
    for step in range(5):
        model(torch.ones(512, 256)).sum().backward()
product = next(row for row in profiler.key_averages() if row.key == "aten::addmm")
with open(os.environ["TRAINYARD_METRICS"], "a") as file:
    print(json.dumps({"microseconds": product.self_cpu_time_total}), file=file)
dist.destroy_process_group()
)py",
                                                    "compute: {workers: 2}"));
        const Json summaries = box.json({"runs", "profile", run.at("id")});
        CHECK_EQUAL(fieldOfEach(summaries, "rank"), {0, 1});
        for (const auto& summary : summaries) {
            const double sum = summary.value("compute", 0.0) + summary.value("communication", 0.0) +
                               summary.value("idle", 0.0);
            QVERIFY(summary.at("compute") > 0 && summary.at("communication") > 0 &&
                    !summary.contains("problem"));
            CHECK_EQUAL(microseconds(sum - summary.value("seconds", 0.0)), 0);
        }
        const Json& kernels = summaries[0].at("kernels");
        const auto product = std::ranges::find(kernels, "aten::addmm",
                                               [](const Json& one) { return plainText(one.at("name")); });
        QVERIFY(product != kernels.end());
        CHECK_EQUAL(product->at("calls"), 5);
        QVERIFY(std::abs(1e6 * product->value("seconds", 0.0) -
                         run.at("steps").at("train").at("metrics").value("microseconds", 0.0)) < 1);

        const auto client = clientOf(box);
        const api::TraceTimeline timeline =
            client->call(api::readTrace, {run.at("id"), "train", summaries[1].at("path")});
        QVERIFY(timeline.lanes.size() >= 2 && timeline.lanes[0].depth > 2);
        CHECK_CONTAINS(errorOf([&] { client->call(api::readTrace, {run.at("id"), "train", "../0.log"}); }),
                       "left no trace");
    }
};

QTEST_GUILESS_MAIN(TracesTest)
#include "test_traces.moc"
