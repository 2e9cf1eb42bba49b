#include "backup/verification.h"
#include "base/process.h"
#include "base/units.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "pipeline/compute.h"
#include "protocol/gpu_selection.h"
#include "protocol/worker_job.h"
#include "protocol/worker_programs.h"

#include <future>
#include <set>

#include <unistd.h>

namespace trainyard {
namespace {

constexpr std::chrono::seconds kPatience(180);

// Each finding returns what it found, or throws what is wrong.
class Checklist {
public:
    void check(const std::string& name, const std::function<std::string()>& finding)
    {
        try {
            const std::string detail = finding();
            m_checks.push_back({{"name", name}, {"ok", true}, {"detail", detail}});
        } catch (const std::exception& error) {
            m_checks.push_back({{"name", name}, {"ok", false}, {"detail", error.what()}});
            m_allWell = false;
        }
    }

    void checkTargets(EngineClient& client)
    {
        try {
            for (const auto& target : client.call({.path = {"targets"}})) {
                const Json report = client.call({"POST", {"targets", target.at("name"), "test"}});
                m_allWell = m_allWell && report.at("ok") == true;
                for (Json found : report.at("checks")) {
                    found["name"] =
                        phrase("%1, %2", plainText(target.at("name")), plainText(found.at("name")));
                    m_checks.push_back(std::move(found));
                }
            }
        } catch (const Error& error) {
            check("targets", [&]() -> std::string { throw Error(error); });
        }
    }

    Exit show(const Invocation& call, const Json& nccl) const
    {
        Json report = {{"ok", m_allWell}, {"checks", m_checks}};
        if (!nccl.is_null())
            report["nccl"] = nccl;
        call.show(report, [&] {
            std::vector<Strings> sizes{{"ALL-REDUCE OF", "TIME", "BUS BANDWIDTH"}};
            for (const auto& size : member(nccl, "sizes"))
                sizes.push_back({bytesText(size.at("bytes")),
                                 roundedText(size.at("seconds").get<double>() * 1000, 3) + " ms",
                                 roundedText(size.at("bus_gigabytes_per_second"), 3) + " GB/s"});
            return alignedRows(checkRows(m_checks)) + (sizes.size() > 1 ? "\n\n" + alignedRows(sizes) : "");
        });
        return m_allWell ? Exit::Success : Exit::Failed;
    }

private:
    Json m_checks = Json::array();
    bool m_allWell = true;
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
Json readHost(EngineClient& client)
{
    Json hosts;
    int secondsLeft = 30;
    client.follow({}, [&](const Json&) {
        hosts = client.call({.path = {"hosts"}});
        return hosts.empty() && secondsLeft-- > 0;
    });
    if (hosts.empty())
        throw badInput(
            "The engine has no reading of this machine. The NVIDIA driver may hang: try nvidia-smi.");
    return hosts[0];
}

std::string describeGpus(const Json& host)
{
    Strings names;
    for (const auto& gpu : host.at("gpus")) {
        if (member(gpu, "lost") == true)
            throw badInput(phrase("GPU %1 no longer answers the driver.", plainText(gpu.at("index"))));
        names.push_back(phrase("%1: %2", plainText(gpu.at("index")), plainText(gpu.at("name"))));
    }
    return names.empty() ? "none. " + host.value("no_gpus_because", "") : join(names);
}

// A rank on each of the GPUs, or one on the CPU.
Json computeOn(const Strings& gpus, const Json& sums = Json::array())
{
    const TemporaryPath folder(fs::temp_directory_path());
    fs::create_directory(folder.path());
    const fs::path report = folder.path() / "report.json";
    writeFile(
        folder.path() / "job.json",
        jsonText(WorkerJob{.uses = "compute.check", .with = {{"sums", sums}}, .outputs = {{"json", report}}}
                     .toJson()));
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
    return parseJson(readFile(report), "The check's report");
}

// Gives the report of the sums across them, if there were any.
Json checkGpus(Checklist& list, const Json& host, bool measures)
{
    constexpr auto kRight = "a product and a convolution are right";
    std::vector<Json> gpus = selectedGpus(host, gpuSelectionIn(currentEnvironment()));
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
    for (const auto& gpu : gpus) {
        list.check(phrase("GPU %1", plainText(gpu.at(isGpuSlice(gpu) ? "uuid" : "index"))),
                   [&]() -> std::string {
                       if (const std::string fault = cudaWorkerFault(host, gpu); !fault.empty())
                           throw badInput(fault);
                       // A test could make that one run out of memory.
                       if (isFilledGpu(gpu))
                           return "not tried, since a program has filled it";
                       computeOn({gpu.at("uuid").get<std::string>()});
                       if (!isGpuSlice(gpu))
                           joinable.push_back(gpu.at("uuid"));
                       return kRight;
                   });
    }
    Json report;
    if (joinable.size() > 1 || (measures && !joinable.empty())) {
        list.check("NCCL", [&] {
            report = computeOn(joinable, measures ? Json{4 << 10, 1 << 20, 16 << 20, 256 << 20}
                                                  : Json::array({1 << 20}));
            return joinable.size() == 1 ? "one GPU has nobody to exchange with"
                                        : phrase("all-reduce is exact on %1 GPUs", joinable.size());
        });
    }
    return measures ? report : Json();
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
        const Json status = call.client.call({.path = {"engine"}});
        return phrase("version %1, with %2 CPUs and %3 of memory for steps", plainText(status.at("version")),
                      plainText(status.at("cpus")), bytesText(status.value("memory", 0.0)));
    });
    list.check("store", [&] { return inspectStore(call.client.workspace()); });
    Json host;
    list.check("GPUs", [&] { return describeGpus(host = readHost(call.client)); });
    const Json nccl = checkGpus(list, host, call.arguments.has("--nccl"));
    list.checkTargets(call.client);
    return list.show(call, nccl);
}

} // namespace trainyard
