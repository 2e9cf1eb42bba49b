#include "backup/verification.h"
#include "base/process.h"
#include "base/units.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "contract/hosts.h"
#include "contract/targets.h"
#include "pipeline/compute.h"
#include "protocol/gpu_selection.h"
#include "protocol/worker_job.h"
#include "protocol/worker_programs.h"

#include <future>
#include <set>

#include <unistd.h>

namespace trainyard {

// What the worker's compute.check takes, and what it reports.
struct ComputeCheckOptions {
    std::vector<std::int64_t> sums;
};

struct ComputeCheckReport {
    struct AllReduce {
        std::int64_t bytes = 0;
        double seconds = 0;
        double busGigabytesPerSecond = 0;
    };

    bool correct = false;
    std::vector<AllReduce> sizes;
};

struct DoctorReport {
    api::Inline<api::SetupReport> setup;
    api::IfSet<ComputeCheckReport> nccl;
};

namespace {

constexpr std::chrono::seconds kPatience(180);

// Each finding returns what it found, or throws what is wrong.
class Checklist {
public:
    void check(const std::string& name, const std::function<std::string()>& finding)
    {
        try {
            const std::string detail = finding();
            m_report.checks.push_back({name, true, detail});
        } catch (const std::exception& error) {
            m_report.checks.push_back({name, false, error.what()});
            m_report.ok = false;
        }
    }

    void checkTargets(EngineClient& client)
    {
        try {
            for (const auto& target : client.call(api::listTargets)) {
                const api::SetupReport tested = client.call(api::testTarget, {target.name});
                m_report.ok = m_report.ok && tested.ok;
                for (const auto& found : tested.checks)
                    m_report.checks.push_back(
                        {phrase("%1, %2", target.name, found.name), found.ok, found.detail});
            }
        } catch (const Error& error) {
            check("targets", [&]() -> std::string { throw Error(error); });
        }
    }

    Exit show(const Invocation& call, const std::optional<ComputeCheckReport>& nccl) const
    {
        call.show(DoctorReport{m_report, nccl}, [&] {
            std::vector<Strings> sizes{{"ALL-REDUCE OF", "TIME", "BUS BANDWIDTH"}};
            for (const auto& size : nccl ? nccl->sizes : std::vector<ComputeCheckReport::AllReduce>())
                sizes.push_back({bytesText(static_cast<double>(size.bytes)),
                                 roundedText(size.seconds * 1000, 3) + " ms",
                                 roundedText(size.busGigabytesPerSecond, 3) + " GB/s"});
            return alignedRows(checkRows(m_report.checks)) +
                   (sizes.size() > 1 ? "\n\n" + alignedRows(sizes) : "");
        });
        return m_report.ok ? Exit::Success : Exit::Failed;
    }

private:
    api::SetupReport m_report;
};

std::string lastLine(const std::string& output)
{
    return split(trimmed(output), '\n').back();
}

// Without a job a worker only complains, but by then all of its libraries have loaded.
std::string startWorker(const char* name)
{
    const auto outcome = runToEnd({{siblingProgram(name)}, currentEnvironment()}, kPatience);
    if (outcome.exitCode != kWorkerBadInputExit)
        throw badInput(phrase("It does not start. %1", lastLine(outcome.output)));
    return "starts";
}

std::string findPrograms()
{
    for (const auto* name : {"trainyard-engine", "trainyard-agent", "trainyard-endpoint", "trainyard-table",
                             "trainyard-model"}) {
        if (::access(siblingProgram(name).c_str(), X_OK) != 0)
            throw systemError("run", siblingProgram(name));
    }
    return siblingProgram("trainyard").parent_path();
}

std::string inspectWorkspace(const Workspace& workspace)
{
    constexpr double kLeastBytes = 100e6;
    workspace.create();
    const TemporaryPath probe(workspace.root());
    writeFile(probe.path(), "probe");
    const auto free = static_cast<double>(fs::space(workspace.root()).available);
    if (free < kLeastBytes)
        throw badInput(phrase("The disk of %1 has only %2 free.", workspace.root(), bytesText(free)));
    return phrase("%1, with %2 free", workspace.root(), bytesText(free));
}

std::string inspectStore(const Workspace& workspace)
{
    if (!fs::exists(workspace.database()))
        return "there is none on this machine";
    const Verification found = verify(workspace, VerifyScope::Registry);
    if (!found.damage.empty())
        throw badInput(found.damage.front().problem + " Run `trainyard verify` for all that is wrong.");
    return "the database and the versions' files are sound";
}

// As the engine sees it, since that is what steps get.
api::HostReading readHost(EngineClient& client)
{
    std::vector<api::HostReading> hosts;
    int secondsLeft = 30;
    client.follow({}, [&](const api::Event&) {
        hosts = client.call(api::listHosts);
        return hosts.empty() && secondsLeft-- > 0;
    });
    if (hosts.empty())
        throw badInput(
            "The engine has no reading of this machine. The NVIDIA driver may hang: try nvidia-smi.");
    return hosts[0];
}

std::string describeGpus(const api::HostReading& host)
{
    Strings names;
    for (const auto& gpu : host.gpus) {
        if (gpu.lost)
            throw badInput(phrase("GPU %1 no longer answers the driver.", gpu.index));
        names.push_back(phrase("%1: %2", gpu.index, gpu.name));
    }
    return names.empty() ? "none. " + host.noGpusBecause.value_or("") : join(names);
}

// Runs a rank on each of the GPUs, or one on the CPU. `sums` are the sizes of the all-reduces to time, in
// bytes.
ComputeCheckReport computeOn(const Strings& gpus, const std::vector<std::int64_t>& sums = {})
{
    const TemporaryPath folder(fs::temp_directory_path());
    fs::create_directory(folder.path());
    const fs::path report = folder.path() / "report.json";
    const WorkerJob job{.uses = "compute.check",
                        .with = api::encode(ComputeCheckOptions{sums}),
                        .outputs = {{"json", report}}};
    writeFile(folder.path() / "job.json", jsonText(job.toJson()));
    std::vector<std::future<CommandOutcome>> ranks(std::max<std::size_t>(1, gpus.size()));
    for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
        Command command{
            {workerProgram(modelWorkerName(!gpus.empty())), "job.json"}, currentEnvironment(), folder.path()};
        command.environment["RANK"] = command.environment["LOCAL_RANK"] = toText(rank);
        command.environment["WORLD_SIZE"] = toText(ranks.size());
        command.environment["TRAINYARD_GPUS"] = gpus.empty() ? "0" : "1";
        command.environment["CUDA_VISIBLE_DEVICES"] = join(gpus, ",");
        command.environment.emplace("TRAINYARD_COLLECTIVE_TIMEOUT", "60");
        ranks[rank] = std::async(std::launch::async, runToEnd, command, kPatience);
    }
    std::set<std::string> failures;
    for (auto& rank : ranks) {
        if (const CommandOutcome outcome = rank.get(); outcome.exitCode != 0)
            failures.insert((outcome.exitCode < 0 ? "It crashed or hung. " : "") +
                            replaced(lastLine(outcome.output), kWorkerErrorPrefix, ""));
    }
    if (!failures.empty())
        throw badInput(join({failures.begin(), failures.end()}, " "));
    return api::decodeReport<ComputeCheckReport>(parseJson(readFile(report), "The check's report"));
}

// With `measures`, returns the timings of all-reduces across the GPUs, if it got that far.
std::optional<ComputeCheckReport> checkGpus(Checklist& list, const api::HostReading& host, bool measures)
{
    constexpr auto kRight = "a product and a convolution are right";
    // The GPU rules are shared with the agent, so they take its JSON.
    const Json reading = api::encode(host);
    const std::vector<Json> gpus = selectedGpus(reading, gpuSelectionIn(currentEnvironment()));
    if (measures && (gpus.empty() || !hasCudaWorker())) {
        list.check("NCCL", [&]() -> std::string {
            throw badInput(gpus.empty() ? "There is no GPU to check." : kNoCudaWorker);
        });
        return {};
    }
    if (!gpus.empty() && !hasCudaWorker())
        list.check("CUDA worker", [] {
            return phrase("not installed. Your own commands can use the GPUs. %1", kNoCudaWorker);
        });
    if (!hasCudaWorker())
        return {};
    Strings joinable;
    for (const auto& selected : gpus) {
        const auto gpu = api::decode<api::GpuReading>(selected);
        list.check(phrase("GPU %1", gpu.slice ? gpu.uuid : toText(gpu.index)), [&]() -> std::string {
            if (const std::string fault = cudaWorkerFault(reading, selected); !fault.empty())
                throw badInput(fault);
            // A test could make that one run out of memory.
            if (isFilledGpu(selected))
                return "not tried, since a program has filled it";
            computeOn({gpu.uuid});
            if (!gpu.slice)
                joinable.push_back(gpu.uuid);
            return kRight;
        });
    }
    std::optional<ComputeCheckReport> report;
    if (joinable.size() > 1 || (measures && !joinable.empty())) {
        list.check("NCCL", [&] {
            report = computeOn(joinable,
                               measures ? std::vector<std::int64_t>{4 << 10, 1 << 20, 16 << 20, 256 << 20}
                                        : std::vector<std::int64_t>{1 << 20});
            return joinable.size() == 1 ? "one GPU has nobody to exchange with"
                                        : phrase("all-reduce is exact on %1 GPUs", joinable.size());
        });
    }
    return measures ? report : std::nullopt;
}

} // namespace

Exit doctorCommand(const Invocation& call)
{
    Checklist list;
    list.check("programs", findPrograms);
    list.check("table worker", [] { return startWorker("trainyard-table"); });
    list.check("model worker", [] {
        computeOn({});
        return "computes a product and a convolution";
    });
    list.check("workspace", [&] { return inspectWorkspace(call.client.workspace()); });
    list.check("engine", [&] {
        const api::EngineStatus status = call.client.call(api::getEngine);
        return phrase("version %1, with %2 CPUs and %3 of memory for steps", status.version, status.cpus,
                      bytesText(status.memory));
    });
    list.check("store", [&] { return inspectStore(call.client.workspace()); });
    api::HostReading host;
    list.check("GPUs", [&] { return describeGpus(host = readHost(call.client)); });
    const auto nccl = checkGpus(list, host, call.arguments.has("--nccl"));
    list.checkTargets(call.client);
    return list.show(call, nccl);
}

} // namespace trainyard
