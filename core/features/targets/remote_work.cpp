#include "features/targets/remote_work.h"

#include "launch/target_kinds.h"
#include "protocol/worker_programs.h"
#include "python/requirements.h"
#include "python/uv.h"
#include "qt/tr.h"
#include "scheduler/extensions.h"
#include "scheduler/group_environment.h"
#include "scheduler/kept_files.h"
#include "scheduler/step_folders.h"
#include "scheduler/step_inputs.h"
#include "scheduler/step_outputs.h"
#include "store/upkeep/disk_room.h"

namespace trainyard {
namespace {

std::string nameInDepot(const AttemptContext& context, const fs::path& path)
{
    return path.lexically_relative(context.storage->workspace.root());
}

// The job files that processes are started with, by name.
std::map<std::string, Json> jobFilesOf(const std::vector<ProcessSpec>& processes,
                                       const AttemptContext& context)
{
    std::map<std::string, Json> files;
    for (const auto& process : processes) {
        if (const fs::path file = process.command.arguments.back();
            file.parent_path() == context.folder() && file.extension() == ".json")
            files[file.filename()] = parseJson(readFile(file), "The job");
    }
    return files;
}

std::vector<std::pair<std::string, std::string>> placeholdersFor(const AttemptContext& context,
                                                                 const Strings& jobFiles)
{
    const NodePlaceholders placeholders{jobIdOf(context)};
    const std::string job = phrase("%1/%2", placeholders.depot(), nameInDepot(context, context.folder()));
    std::vector<std::pair<std::string, std::string>> texts = {
        {context.scratchFolder(), placeholders.scratch()},
        {inputFolder(context), placeholders.scratch() + ".inputs"},
        {checkpointFolder(context), phrase("%1/%2", job, kCheckpointsFolder)}};
    for (const auto& name : jobFiles)
        texts.emplace_back(context.folder() / name, phrase("%1.%2", placeholders.scratch(), name));
    for (int rank = 0; rank < context.step->compute.processCount(); ++rank)
        texts.emplace_back(context.processFiles(rank).stem.native() + ".",
                           phrase("%1/%2/%3.", job, kReportsFolder, rank));
    texts.emplace_back(context.storage->workspace.root() / "", placeholders.depot() + "/");
    return texts;
}

void addInputs(const AttemptContext& context, RemoteWork& work, NodeSpec& spec)
{
    const ArtifactStore& artifacts = context.storage->artifacts;
    const auto add = [&](const std::string& label, const std::string& digest, std::uint64_t size) {
        const std::string name = nameInDepot(context, artifacts.path(digest));
        work.files[name] = artifacts.path(digest);
        spec.inputs.push_back({label, name, size});
        return name;
    };
    for (const auto& [port, artifact] : context.inputs)
        add(phrase("input '%1'", port), artifact.digest, artifact.size);
    for (const auto& [option, tree] : context.job->submission.filesOf(*context.step))
        add(phrase("file '%1'", option), tree.digest(), tree.size());
    if (const FileTree code = context.job->submission.codeOf(*context.step); !code.entries.empty())
        spec.code = add("code", code.digest(), code.size());
    if (const auto data = context.job->submission.projectData(); data && data->size() > 0)
        spec.data = add("data", data->digest(), data->size());
    // The engine gives a built-in step more than its ports, such as the tables that a model was trained on.
    for (const auto& [name, job] : spec.files) {
        for (const auto& input : job.at("inputs"))
            work.files.emplace(nameInDepot(context, plainText(input.at("path"))),
                               plainText(input.at("path")));
    }
    for (const char* name : {"data", "python", kExpectedFolder, kLockFile}) {
        if (fs::exists(context.folder() / name))
            work.files[nameInDepot(context, context.folder() / name)] = context.folder() / name;
    }
    for (const auto& [name, carried] : carriedOutputsOf(context))
        work.files[nameInDepot(context, context.folder() / name)] = carried;
    if (fs::exists(context.scratchFolder()) && !fs::is_empty(context.scratchFolder()))
        work.files[nameInDepot(context, context.folder() / kCarriedFolder)] = context.scratchFolder();
}

} // namespace

RemoteWork remoteWorkOf(const ComputeTarget& target, const AttemptContext& context,
                        const std::vector<ProcessSpec>& processes)
{
    const Step& step = *context.step;
    const Compute& compute = step.compute;
    const Json& placement = context.record.placement;
    const std::string& imageOption = context.extensions->handlerOf(step).imageOption;
    RemoteWork work{.backends = target.backendsOf(placement),
                    .request = {.id = jobIdOf(context),
                                .title = phrase("%1/%2", context.run, step.id),
                                .nodes = compute.nodes,
                                .cpus = std::max(1, compute.perNode(&Pool::cpus)),
                                .gpus = compute.perNode(&Pool::gpus),
                                .memory = compute.perNode(&Pool::memory),
                                .timeout = step.timeout,
                                .grace = step.grace,
                                .image = imageOption.empty() ? step.image : step.with.value(imageOption, ""),
                                .folder = nameInDepot(context, context.folder())},
                    .installedIn = settingText(target.settings(), "programs"),
                    .setup = settingText(target.settings(), "setup"),
                    .folder = context.folder(),
                    .workingFolder = context.scratchFolder(),
                    .leftovers = target.leftovers(),
                    .engineUrl = context.engine->url,
                    .keepSeconds = keepSecondsOf(target.settings()),
                    .patience = patienceOf(target.settings()),
                    .checkpoints = hasCheckpoints(context) ? checkpointFolder(context) : fs::path(),
                    .artifactName =
                        [context](const fs::path& output) {
                            const FileTree tree =
                                scanTree(output, FileHasher(context.storage->workspace.digestMemo()));
                            return nameInDepot(context, context.storage->artifacts.path(tree.digest()));
                        },
                    .storeOutputs =
                        [context] {
                            try {
                                storeOutputs(context);
                            } catch (const std::exception&) {
                                // Any other fault is the step's, and is found again when the attempt ends.
                                if (isDiskFull(context.storage->workspace))
                                    throw badInput(Tr::tr("The workspace's disk is full."));
                            }
                        }};

    NodeSpec common{.job = work.request.id,
                    .nodes = compute.nodes,
                    .ports = portsNeeded(step),
                    .gpuCount = work.request.gpus,
                    .networkInterface = settingText(target.settings(), "interface"),
                    .timeout = step.timeout,
                    .grace = step.grace,
                    .salt = digestOf("node variables " + context.engine->signingKey),
                    .files = jobFilesOf(processes, context)};
    addInputs(context, work, common);
    for (const auto& [path, stored] : inputLinks(context))
        common.links.emplace_back(path, stored);
    common.folders = {context.outputFolder(), checkpointFolder(context)};
    for (const auto& port : step.outputs) {
        if (isFolder(port.type))
            common.folders.push_back(context.output(port.name));
    }
    if (fs::is_directory(context.folder() / "model"))
        common.folders.push_back(context.folder() / "model");

    work.specs.assign(static_cast<std::size_t>(compute.nodes), common);
    const auto processSlots = compute.processSlots();
    for (std::size_t rank = 0; rank < processes.size(); ++rank) {
        const Command& command = processes[rank].command;
        NodeSpec& spec = work.specs.at(processSlots[rank].node);
        auto& process = spec.processes.emplace_back(
            NodeSpec::Process{static_cast<int>(rank), command.arguments, command.environment});
        // The node's own variables take the place of the caller's.
        for (const std::string name : {"GLOO_SOCKET_IFNAME", "NCCL_SOCKET_IFNAME"}) {
            if (!processSlots[rank].pool->env.contains(name))
                process.defaults.insert(process.environment.extract(name));
        }
        if (command.environment.contains("MLFLOW_TRACKING_URI") &&
            command.environment.at("MLFLOW_TRACKING_URI") == context.engine->url &&
            !processSlots[rank].pool->env.contains("MLFLOW_TRACKING_URI")) {
            for (const char* name : {"MLFLOW_TRACKING_URI", "MLFLOW_TRACKING_TOKEN", "MLFLOW_RUN_ID"})
                process.tracking.insert(process.environment.extract(name));
        }
        for (const char* program :
             {"trainyard-table", "trainyard-model", "trainyard-component", kCudaWorker}) {
            if (command.arguments[0] == workerProgram(program).native()) {
                process.arguments[0] = programPlaceholder(spec.job, program);
                work.programs = {program};
            }
        }
        if (process.environment.contains(kUvVariable)) {
            process.environment[kUvVariable] = programPlaceholder(spec.job, kUvProgram);
            if (!contains(work.programs, kUvProgram))
                work.programs.emplace_back(kUvProgram);
        }
        spec.folders.push_back(processes[rank].files.events());
    }
    for (std::size_t node = 0; node < work.specs.size(); ++node) {
        if (placement.contains("nodes"))
            placement.at("nodes").at(node).at("gpus").get_to(work.specs[node].gpus);
        Json spec = toJson(work.specs[node]);
        replaceInTexts(spec, placeholdersFor(context, keysOf(common.files)));
        work.specs[node] = nodeSpecFrom(spec);
    }
    return work;
}

} // namespace trainyard
