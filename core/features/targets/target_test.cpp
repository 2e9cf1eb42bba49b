#include "features/targets/target_test.h"

#include "base/clock.h"
#include "launch/remote_job.h"
#include "launch/target_kinds.h"
#include "protocol/gpu_selection.h"
#include "protocol/worker_job.h"
#include "protocol/worker_programs.h"
#include "qt/tr.h"
#include "scheduler/process_endings.h"

namespace trainyard {
namespace {

std::string tryDepot(Depot& depot)
{
    const std::string folder = "tests/" + randomHex(8);
    depot.write(folder + "/probe", "probe");
    const std::string read = depot.read(folder + "/probe", 0, 16);
    depot.remove(folder);
    if (read != "probe")
        throw badInput(Tr::tr("A file that was written there cannot be read back."));
    return Tr::tr("can be written and read");
}

// One node of a trial job. It has a rank for each GPU, or one rank on the CPU.
struct TrialNode {
    std::shared_ptr<Backend> backend;
    int gpuCount = 0;
    Strings gpus; // unless a scheduler chooses them

    int ranks() const { return std::max(1, gpuCount); }
};

NodeSpec planOf(const RemoteWork& work, const std::vector<TrialNode>& nodes, int number, const Json& settings)
{
    const NodePlaceholders placeholders{work.request.id};
    const TrialNode& node = nodes.at(number);
    const WorkerJob job{.uses = "compute.check", .with = {{"sums", {1 << 20}}}};
    NodeSpec spec{.job = placeholders.job,
                  .nodes = work.request.nodes,
                  .ports = 1,
                  .gpuCount = node.gpuCount,
                  .gpus = node.gpus,
                  .networkInterface = settingText(settings, "interface"),
                  .timeout = work.request.timeout,
                  .grace = 1,
                  .files = {{"job.json", job.toJson()}}};
    int first = 0;
    int all = 0;
    for (int other = 0; other < spec.nodes; ++other) {
        first += other < number ? nodes.at(other).ranks() : 0;
        all += nodes.at(other).ranks();
    }
    Strings visible;
    for (int gpu = 0; gpu < node.gpuCount; ++gpu)
        visible.push_back(placeholders.gpu(gpu));
    for (int own = 0; own < node.ranks(); ++own)
        spec.processes.push_back({first + own,
                                  {programPlaceholder(placeholders.job, work.programs.front()),
                                   placeholders.scratch() + ".job.json"},
                                  {{"RANK", toText(first + own)},
                                   {"LOCAL_RANK", toText(own)},
                                   {"WORLD_SIZE", toText(all)},
                                   {"MASTER_ADDR", placeholders.address(0)},
                                   {"MASTER_PORT", placeholders.port(0, 0)},
                                   {"TRAINYARD_NODES", toText(spec.nodes)},
                                   {"TRAINYARD_ADDRESS", placeholders.address(number)},
                                   {"TRAINYARD_GPUS", visible.empty() ? "0" : "1"},
                                   {"TRAINYARD_COLLECTIVE_TIMEOUT", "60"},
                                   {"CUDA_VISIBLE_DEVICES", join(visible, ",")},
                                   {"OMP_NUM_THREADS", "1"}},
                                  {{"NCCL_SOCKET_IFNAME", "=" + placeholders.networkInterface()}}});
    return spec;
}

// Empty while none has failed.
std::string firstFailure(const RemoteWork& work)
{
    std::map<double, std::string> failures;
    for (int node = 0; const auto& spec : work.specs) {
        const Backend& backend = *work.backends.at(work.backends.size() > 1 ? node : 0);
        for (const auto& process : spec.processes) {
            const ProcessFiles files{work.folder / toText(process.rank)};
            const Strings tail = lastLines(files.log());
            if (const auto exit = readAgentRecord(files).exit; exit && !exit->succeeded())
                failures[exit->time] = Tr::tr("Rank %1 on %2 failed: %3", process.rank, backend.name(),
                                              tail.empty() ? Tr::tr("it crashed or hung")
                                                           : replaced(tail.back(), kWorkerErrorPrefix, ""));
        }
        ++node;
    }
    return failures.empty() ? "" : failures.begin()->second;
}

std::string computeOn(const TargetTest& trial, const std::vector<TrialNode>& nodes)
{
    constexpr double kSecondsInQueue = 120;
    const TemporaryPath folder(trial.scratch);
    fs::create_directories(folder.path());
    const std::string id = "trainyard-test-" + randomHex(10);
    const int gpus = std::ranges::max(nodes, {}, &TrialNode::gpuCount).gpuCount;
    RemoteWork work{.request = {.id = id,
                                .title = "test",
                                .nodes = static_cast<int>(nodes.size()),
                                .cpus = std::max(1, gpus),
                                .gpus = gpus,
                                .timeout = 180,
                                .grace = 1,
                                .folder = "runs/" + id},
                    .programs = {modelWorkerName(gpus > 0)},
                    .installedIn = settingText(trial.settings, "programs"),
                    .setup = settingText(trial.settings, "setup"),
                    .folder = folder.path(),
                    .workingFolder = folder.path() / "written",
                    .leftovers = trial.leftovers,
                    .patience = patienceOf(trial.settings)};
    int ranks = 0;
    for (int number = 0; const auto& node : nodes) {
        if (!contains(work.backends, node.backend))
            work.backends.push_back(node.backend);
        work.specs.push_back(planOf(work, nodes, number++, trial.settings));
        ranks += node.ranks();
    }

    const auto job = RemoteJob::start(work, [] {});
    std::string waited;
    for (double since = now(); !job->progress().ended;
         std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
        const RemoteJob::Progress progress = job->progress();
        since = progress.sending || progress.delay.empty() ? now() : since;
        if (now() > since + kSecondsInQueue && waited.empty())
            waited = progress.delay;
        if (!waited.empty() || !firstFailure(work).empty())
            job->cancel();
    }
    if (!waited.empty())
        throw badInput(Tr::tr("The job did not start within %1: %2", durationText(kSecondsInQueue), waited));
    for (const auto& failure : {firstFailure(work), job->progress().failure}) {
        if (!failure.empty())
            throw badInput(failure);
    }
    return ranks == 1 ? Tr::tr("a product and a convolution are right")
                      : Tr::tr("a product, a convolution and the sum over all %1 are right", ranks);
}

// The first is on the CPUs.
std::vector<Backend::Check> computeChecks(const TargetTest& trial)
{
    const bool onHosts = trial.backends.front()->isHost();
    std::vector<TrialNode> cpus;
    std::vector<TrialNode> cards;
    std::vector<Backend::Check> checks(1);
    const auto add = [&](const std::string& name, const std::vector<TrialNode>& nodes) {
        checks.push_back({name, [&trial, nodes] {
                              const bool possible = hasCudaWorker() || trial.settings.contains("programs");
                              return possible ? computeOn(trial, nodes)
                                              : Tr::tr("not tried. Your own commands can use them. %1",
                                                       kNoCudaWorker);
                          }});
    };
    for (const auto& backend : onHosts ? trial.backends : Backends(trial.nodes, trial.backends.front())) {
        cpus.push_back({backend});
        TrialNode node{backend, onHosts ? 0 : trial.gpus};
        for (const auto& gpu :
             onHosts ? selectedGpus(backend->overview().at("reading"), {}) : std::vector<Json>()) {
            const std::string uuid = gpu.at("uuid");
            if (contains(trial.heldGpus, uuid) || isFilledGpu(gpu))
                continue;
            if (isGpuSlice(gpu))
                add(phrase("%1: %2", backend->name(), uuid), {{backend, 1, {uuid}}});
            else
                node.gpus.push_back(uuid);
        }
        node.gpuCount += static_cast<int>(node.gpus.size());
        if (node.gpuCount > 0)
            cards.push_back(node);
    }
    checks.front() = {"CPUs", [&trial, cpus] { return computeOn(trial, cpus); }};
    if (!cards.empty())
        add("GPUs", cards);
    return checks;
}

} // namespace

api::SetupReport testTarget(const TargetTest& trial)
{
    api::SetupReport report;
    const auto make = [&](const std::string& prefix, const std::vector<Backend::Check>& checks) {
        for (const auto& [name, find] : checks) {
            api::SetupCheck& check = report.checks.emplace_back(api::SetupCheck{prefix + name});
            try {
                check.detail = find();
                check.ok = true;
            } catch (const std::exception& error) {
                check.detail = error.what();
                report.ok = false;
                return;
            }
        }
    };
    for (const auto& backend : trial.backends) {
        auto checks = backend->checks();
        checks.push_back({"files", [&] { return tryDepot(backend->depot()); }});
        make(backend->isHost() ? backend->name() + ": " : "", checks);
    }
    if (report.ok)
        make("", computeChecks(trial));
    return report;
}

} // namespace trainyard
