#include "scheduler/step_processes.h"

#include "pipeline/own_code.h"
#include "protocol/free_ports.h"
#include "protocol/launchers.h"
#include "protocol/secrets.h"
#include "protocol/worker_programs.h"
#include "protocol/working_folder.h"
#include "qt/tr.h"
#include "scheduler/agent_setup.h"
#include "scheduler/capacity.h"
#include "scheduler/extensions.h"
#include "scheduler/group_environment.h"
#include "scheduler/kept_files.h"
#include "scheduler/python_step.h"
#include "scheduler/step_environment.h"
#include "scheduler/step_folders.h"
#include "scheduler/step_inputs.h"

namespace trainyard {
namespace {

const StepHandler& handlerOf(const AttemptContext& context)
{
    return context.extensions->handlerOf(*context.step);
}

fs::path jobFile(const AttemptContext& context)
{
    return context.folder() / "job.json";
}

WorkerJob workerJob(const AttemptContext& context)
{
    const Step& step = *context.step;
    const ArtifactStore& artifacts = context.storage->artifacts;
    WorkerJob job{.uses = step.uses,
                  .with = step.with,
                  .threads = step.compute.takesAllCpus ? availableCpus() : step.compute.pools.front().cpus,
                  .memory = step.compute.pools.front().memory};
    for (const auto& [port, artifact] : context.inputs)
        job.inputs[port] = {context.input(port), artifact.digest, step.inputs.at(port).text()};
    for (const auto& [option, tree] : context.job->submission.filesOf(step)) {
        artifacts.assemble(tree);
        const auto source = step.files.find(option);
        job.files[option] = {artifacts.path(tree.digest()), tree.digest(),
                             source == step.files.end() ? option : source->second.path.filename().native()};
    }
    for (const auto& port : step.outputs)
        job.outputs[port.name] = context.output(port.name);
    if (const auto& complete = handlerOf(context).completeJob)
        complete(context, job);
    return job;
}

std::string expand(const Template& parts, const AttemptContext& context)
{
    return expandTemplate(parts, [&](const TemplatePart& part) -> std::string {
        if (part.scope == "outputs") {
            const fs::path path = outputPathOf(*context.step, part.text);
            return path.empty() ? context.output(part.text) : path;
        }
        // A value is passed on as it was written: 1.10 must not become 1.1.
        const Artifact& input = context.inputs.at(part.text);
        return input.type == portTypeName(PortType::Value)
                   ? std::string(trimmed(readFile(context.input(part.text))))
                   : inputPath(context, part.text).native();
    });
}

std::string withSecretsBack(std::string argument, const Submission& submission)
{
    if (submission.project && argument.find("***") != std::string::npos) {
        for (const auto& [name, value] : submission.environment)
            argument = replaced(std::move(argument), secretMark(name), value);
    }
    return argument;
}

// The notebook is run in place, so that it is kept with its cells' outputs. Further arguments are
// papermill's.
Strings notebookCommand(Strings arguments)
{
    constexpr auto kScript = R"(if command -v papermill >/dev/null; then
    exec papermill --log-output --no-progress-bar "$0" "$0" "$@"
elif command -v jupyter >/dev/null && [ $# = 0 ]; then
    exec jupyter execute --inplace "$0"
fi
echo "To run a notebook, install papermill." >&2
exit 127)";
    arguments.insert(arguments.begin(), {"sh", "-c", kScript});
    return arguments;
}

Strings argumentsOf(const AttemptContext& context, const Pool& pool)
{
    const Runner runner = context.step->type->runner;
    if (runner != Runner::Command)
        return {workerProgram(runner == Runner::TableWorker ? "trainyard-table"
                              : runner == Runner::ModelWorker
                                  ? modelWorkerName(context.step->needsCudaWorker())
                                  : "trainyard-component"),
                jobFile(context)};
    Strings arguments;
    for (const auto& argument : pool.run)
        arguments.push_back(withSecretsBack(expand(argument, context), context.job->submission));
    return arguments.front().ends_with(".ipynb") ? notebookCommand(arguments) : arguments;
}

void addSecrets(const AttemptContext& context, Environment& variables)
{
    const Secrets secrets(context.storage->workspace.root());
    Environment values = handlerOf(context).needsBucketCredentials ? secrets.credentials() : Environment();
    Strings masked = keysOf(values);
    std::erase_if(masked, [](const std::string& name) { return !isCredentialName(name); });
    std::ranges::move(secretVariables(variables), std::back_inserter(masked));
    // A process that is only being picked up has its secrets, though they may have been removed since.
    const bool started = fs::exists(context.processFiles(0).record());
    for (const auto& [variable, name] : context.step->secrets) {
        if (!started || contains(secrets.names(), name))
            values[masked.emplace_back(variable)] = secrets.value(name);
    }
    for (auto& [name, value] : values)
        variables[name] = std::move(value);
    if (!masked.empty())
        variables[kMaskedVariable] = join(masked, "=");
}

// The container gets the variables that the step was given, and none that only the caller had.
void putInContainer(const AttemptContext& context, const Pool& pool, int rank, Command& command)
{
    const Step& step = *context.step;
    const Environment& caller = context.job->submission.environment;
    WorkerJob job{.uses = "command",
                  .with = {{"image", step.image}, {"run", command.arguments}, {"grace", step.grace}}};
    job.with["writable"] = {context.folder().native(), checkpointFolder(context).native()};
    if (!inputLinks(context).empty())
        job.with["readable"].push_back(inputFolder(context).native());
    for (const auto& [name, value] : Environment(command.environment)) {
        // These would also change the container runtime.
        if (pool.env.contains(name) && contains(Strings{"PATH", "HOME", "LD_LIBRARY_PATH", "TMPDIR"}, name)) {
            job.with["overrides"][name] = value;
            command.environment.erase(name);
            if (caller.contains(name) && !step.compute.isRemote())
                command.environment[name] = caller.at(name);
        } else if (step.compute.isRemote() || !caller.contains(name) || caller.at(name) != value ||
                   pool.env.contains(name) || step.secrets.contains(name)) {
            job.with["variables"].push_back(name);
        }
    }
    const fs::path file = context.folder() / phrase("container-%1.json", rank);
    replaceFile(file, jsonText(job.toJson()));
    command.arguments = {siblingProgram("trainyard-component"), file};
}

Environment environmentOf(const AttemptContext& context, const Pool& pool, int rank)
{
    const Step& step = *context.step;
    Environment variables = step.compute.isRemote() ? Environment() : context.job->submission.environment;
    // The caller may itself be a step, here or on Vertex AI.
    variables.erase("AIP_TENSORBOARD_LOG_DIR");
    // Otherwise Python holds its output back when it is not writing to a terminal.
    variables.emplace("PYTHONUNBUFFERED", "1");
    variables["PWD"] = context.scratchFolder();
    addGroupVariables(context, rank, variables);
    addFolderVariables(context, variables);
    addPythonVariables(context, variables);
    if (const auto& add = handlerOf(context).addVariables)
        add(context, rank, variables);
    for (const auto& [name, value] : pool.env)
        variables[name] = expand(value, context);
    addSecrets(context, variables);
    addGpuVariables(context, rank, variables);
    variables["TRAINYARD_METRICS"] = context.processFiles(rank).metrics();
    variables["TRAINYARD_RUN"] = context.run;
    variables["TRAINYARD_STEP"] = step.id;
    variables["TRAINYARD_ATTEMPT"] = toText(context.record.number);
    return variables;
}

// On a target, the nodes place the stored files.
void fillWorkingFolder(const AttemptContext& context)
{
    const bool here = !context.step->compute.isRemote();
    const ArtifactStore& artifacts = context.storage->artifacts;
    const auto layOut = [&](const FileTree& tree, Sharing sharing) {
        if (tree.size() == 0 && tree.entries.empty())
            return;
        artifacts.assemble(tree);
        if (here)
            layOutFiles(artifacts.path(tree.digest()), context.scratchFolder(), sharing);
    };
    if (context.runsInProject())
        fs::create_directory(context.folder() / "overlay");
    if (const auto data = context.job->submission.projectData())
        layOut(*data, Sharing::HardLink);
    carryFilesOver(context);
    layOut(context.job->submission.codeOf(*context.step), Sharing::Copy);
    for (const auto& [port, input] : context.inputs) {
        if (!artifacts.isIntact(input.digest))
            throw badInput(
                Tr::tr("its stored input '%1' is damaged. Run the pipeline again to make it anew", port));
    }
    for (const auto& [path, stored] : here ? inputLinks(context) : std::map<fs::path, fs::path>()) {
        fs::create_directories(path.parent_path());
        placeTree(stored, path, Sharing::HardLink);
    }
}

} // namespace

std::vector<int> prepareAttempt(const AttemptContext& context)
{
    const Step& step = *context.step;
    removeTree(context.folder());
    fs::create_directories(context.folder());
    fs::create_directory(context.outputFolder());
    if (step.type->runner == Runner::Engine)
        return {};

    fs::create_directories(context.scratchFolder());
    for (const auto& port : step.outputs) {
        if (isFolder(port.type))
            fs::create_directory(context.output(port.name));
    }
    prepareFolders(context);
    writeLock(context);
    if (step.type->runner != Runner::Command) {
        writeFile(jobFile(context), jsonText(workerJob(context).toJson()));
        return {};
    }
    fillWorkingFolder(context);
    if (step.uses == kPythonStep)
        placePythonScript(context);
    if (const auto& prepare = handlerOf(context).prepare)
        prepare(context);
    return step.compute.isRemote() ? std::vector<int>() : freePorts(portsNeeded(step));
}

std::vector<ProcessSpec> processesOf(const AttemptContext& context)
{
    const Step& step = *context.step;
    std::vector<ProcessSpec> processes;
    for (const auto& slot : step.compute.processSlots()) {
        const auto rank = static_cast<int>(processes.size());
        processes.push_back({phrase("%1/%2/%3/%4", context.run, step.id, context.record.number, rank),
                             context.processFiles(rank),
                             {argumentsOf(context, *slot.pool), environmentOf(context, *slot.pool, rank),
                              context.scratchFolder()},
                             step.timeout,
                             step.grace});
        Command& command = processes.back().command;
        const ProcessSetup setup = agentSetupOf(context, rank);
        if (setup.skipsLauncher && findWorkerLauncher(command.arguments))
            command.arguments = {
                "echo", "trainyard: the torchrun of this machine's first worker starts all of them."};
        if (!step.image.empty() && member(context.record.placement, "runs_images") != true)
            putInContainer(context, *slot.pool, rank, command);
        command.environment[kSetupVariable] = setup.toText();
    }
    return processes;
}

} // namespace trainyard
