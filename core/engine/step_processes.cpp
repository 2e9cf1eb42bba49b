#include "engine/step_processes.h"

#include "engine/evidence/training_tables.h"
#include "engine/group_environment.h"
#include "engine/step_folders.h"
#include "engine/tracking_environment.h"
#include "protocol/worker_job.h"

#include <netinet/in.h>
#include <sys/socket.h>

namespace trainyard {
namespace {

std::vector<int> freePorts(int count)
{
    // All stay bound until the last is found, so that none comes twice.
    std::vector<FileDescriptor> probes;
    std::vector<int> ports;
    while (std::ssize(ports) < count) {
        const int probe = probes.emplace_back(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)).get();
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t length = sizeof address;
        auto* generic = reinterpret_cast<sockaddr*>(&address);
        if (::bind(probe, generic, length) != 0 || ::getsockname(probe, generic, &length) != 0)
            throw systemError("find", "a free port");
        ports.push_back(ntohs(address.sin_port));
    }
    return ports;
}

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

Environment environmentOf(const AttemptContext& context, const Pool& pool, int rank)
{
    const Step& step = *context.step;
    Environment variables = context.job->submission.environment;
    // Otherwise Python holds its output back when it is not writing to a terminal.
    variables.emplace("PYTHONUNBUFFERED", "1");
    variables["PWD"] = context.scratchFolder();
    addGroupVariables(context, rank, variables);
    addFolderVariables(context, variables);
    if (step.type->runner == Runner::Command)
        addTrackingVariables(context, rank, variables);
    for (const auto& [name, value] : pool.env)
        variables[name] = expand(value, context);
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
    }
    return processes;
}

} // namespace trainyard
