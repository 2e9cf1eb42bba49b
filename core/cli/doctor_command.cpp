#include "base/process.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "pipeline/compute.h"
#include "protocol/gpu_selection.h"
#include "protocol/worker_job.h"
#include "store/upkeep/verification.h"

#include <future>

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

Strings selectedGpus(const Json& host)
{
    const Environment caller = currentEnvironment();
    const auto selection = caller.find("CUDA_VISIBLE_DEVICES");
    Strings uuids;
    for (const auto& gpu : member(host, "gpus")) {
        if (isSelectedGpu(gpu, selection == caller.end() ? std::nullopt : std::optional(selection->second)))
            uuids.push_back(gpu.at("uuid"));
    }
    return uuids;
}

Json allReduceOn(const Strings& gpus)
{
    if (gpus.empty())
        throw badInput("There is no GPU to check.");
    const TemporaryPath folder(fs::temp_directory_path());
    fs::create_directory(folder.path());
    const fs::path report = folder.path() / "report.json";
    writeFile(folder.path() / "job.json",
              jsonText(WorkerJob{.uses = "nccl.check", .outputs = {{"json", report}}}.toJson()));

    std::vector<std::future<CommandOutcome>> ranks;
    for (std::size_t rank = 0; rank < gpus.size(); ++rank) {
        Command command{{siblingProgram("trainyard-model"), "job.json"}, currentEnvironment(), folder.path()};
        command.environment["RANK"] = command.environment["LOCAL_RANK"] = toText(rank);
        command.environment["WORLD_SIZE"] = toText(gpus.size());
        command.environment["TRAINYARD_GPUS"] = "1";
        command.environment["CUDA_VISIBLE_DEVICES"] = join(gpus, ",");
        ranks.push_back(std::async(std::launch::async, runToEnd, command, kPatience));
    }
    Strings failures;
    for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
        if (const CommandOutcome outcome = ranks[rank].get(); outcome.exitCode != 0) {
            failures.push_back(phrase("Rank %1 %2: %3", rank,
                                      outcome.exitCode < 0 ? "crashed or hung" : "failed",
                                      replaced(lastLine(outcome.output), kWorkerErrorPrefix, "")));
        }
    }
    if (!failures.empty())
        throw badInput(join(failures, " "));
    return parseJson(readFile(report), "The check's report");
}

} // namespace

Exit doctorCommand(const Invocation& call)
{
    Checklist list;
    list.check("programs", findPrograms);
    list.check("table worker", [] { return startWorker("trainyard-table"); });
    list.check("model worker", [] { return startWorker("trainyard-model"); });
    list.check("workspace", [&] { return inspectWorkspace(call.client.workspace()); });
    list.check("engine", [&] {
        const Json status = call.client.call({.path = {"engine"}});
        return phrase("version %1, with %2 CPUs and %3 of memory for steps", plainText(status.at("version")),
                      plainText(status.at("cpus")), bytesText(status.value("memory", 0.0)));
    });
    list.check("store", [&] { return inspectStore(call.client.workspace()); });
    Json host;
    list.check("GPUs", [&] { return describeGpus(host = readHost(call.client)); });
    list.checkTargets(call.client);
    Json nccl;
    if (call.arguments.has("--nccl")) {
        list.check("NCCL", [&] {
            const Strings gpus = selectedGpus(host);
            nccl = allReduceOn(gpus);
            if (nccl.at("correct") != true)
                throw badInput(
                    "All-reduce gave wrong sums. Try NCCL_P2P_DISABLE=1, and check the IOMMU's settings.");
            return gpus.size() == 1 ? "it starts, but one GPU has nobody to exchange with"
                                    : phrase("all-reduce is exact on %1 GPUs", gpus.size());
        });
    }
    return list.show(call, nccl);
}

} // namespace trainyard
