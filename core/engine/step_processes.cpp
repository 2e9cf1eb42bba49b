#include "engine/step_processes.h"

#include "engine/evidence/training_tables.h"
#include "engine/group_environment.h"
#include "engine/step_folders.h"
#include "engine/tracking_environment.h"
#include "protocol/free_ports.h"
#include "protocol/secrets.h"
#include "protocol/worker_job.h"

namespace trainyard {
namespace {

fs::path jobFile(const AttemptContext& context)
{
    return context.folder() / "job.json";
}

WorkerJob workerJob(const AttemptContext& context)
{
    const Step& step = *context.step;
    const ArtifactStore& artifacts = context.services->artifacts;
    WorkerJob job{.uses = step.uses, .with = step.with, .threads = step.compute.pools.front().cpus};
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
    if (step.type->runner == Runner::ComponentWorker)
        job.with["program"] = context.job->programs.of(step, context.job->submission);
    addTrainingTables(*context.services, job);
    return job;
}

std::string expand(const Template& parts, const AttemptContext& context)
{
    return expandTemplate(parts, [&](const TemplatePart& part) -> std::string {
        if (part.scope == "outputs")
            return context.output(part.text);
        // A value is passed on as it was written: 1.10 must not become 1.1.
        const Artifact& input = context.inputs.at(part.text);
        return input.type == portTypeName(PortType::Value)
                   ? std::string(trimmed(readFile(context.input(part.text))))
                   : context.input(part.text).native();
    });
}

Strings argumentsOf(const AttemptContext& context, const Pool& pool)
{
    const Runner runner = context.step->type->runner;
    if (runner != Runner::Command)
        return {siblingProgram(runner == Runner::TableWorker   ? "trainyard-table"
                               : runner == Runner::ModelWorker ? "trainyard-model"
                                                               : "trainyard-component"),
                jobFile(context)};
    Strings arguments;
    for (const auto& argument : pool.run)
        arguments.push_back(expand(argument, context));
    return arguments;
}

void addSecrets(const AttemptContext& context, Environment& variables)
{
    const Secrets secrets(context.services->workspace.root());
    Environment values = context.step->uses == "bucket.export" ? secrets.credentials() : Environment();
    // Others, such as a provider's name, are settings.
    Strings masked = keysOf(values);
    std::erase_if(masked, [](const std::string& name) {
        return name.find("SECRET") == std::string::npos && name.find("TOKEN") == std::string::npos;
    });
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
    for (const auto& input : context.inputs) {
        if (const Json path = context.input(input.first).native(); !contains(job.with["readable"], path))
            job.with["readable"].push_back(path);
    }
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
    // Otherwise Python holds its output back when it is not writing to a terminal.
    variables.emplace("PYTHONUNBUFFERED", "1");
    variables["PWD"] = context.scratchFolder();
    addGroupVariables(context, rank, variables);
    addFolderVariables(context, variables);
    if (step.type->runner == Runner::Command)
        addTrackingVariables(context, rank, variables);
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

} // namespace

std::vector<int> prepareAttempt(const AttemptContext& context)
{
    const Step& step = *context.step;
    removeTree(context.folder());
    fs::create_directories(context.folder());
    fs::create_directory(context.outputFolder());
    if (step.type->runner == Runner::Engine)
        return {};

    fs::create_directory(context.scratchFolder());
    for (const auto& port : step.outputs) {
        if (isFolder(port.type))
            fs::create_directory(context.output(port.name));
    }
    prepareFolders(context);
    if (step.type->runner != Runner::Command) {
        writeFile(jobFile(context), jsonText(workerJob(context).toJson()));
        return {};
    }
    context.services->artifacts.copyOut(context.job->submission.codeOf(step), context.scratchFolder());
    prepareTracking(context);
    if (step.compute.isRemote()) {
        context.services->artifacts.assemble(context.job->submission.codeOf(step));
        return {};
    }
    return freePorts(portsNeeded(step));
}

std::vector<ProcessSpec> processesOf(const AttemptContext& context)
{
    const Step& step = *context.step;
    std::vector<ProcessSpec> processes;
    for (const auto& seat : step.compute.seats()) {
        const auto rank = static_cast<int>(processes.size());
        processes.push_back({phrase("%1/%2/%3/%4", context.run, step.id, context.record.number, rank),
                             context.processFiles(rank),
                             {argumentsOf(context, *seat.pool), environmentOf(context, *seat.pool, rank),
                              context.scratchFolder()},
                             step.timeout,
                             step.grace});
        if (!step.image.empty() && member(context.record.placement, "runs_images") != true)
            putInContainer(context, *seat.pool, rank, processes.back().command);
    }
    return processes;
}

} // namespace trainyard
