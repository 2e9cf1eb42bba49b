#include "scheduler/step_folders.h"

#include "pipeline/cache_key.h"
#include "protocol/node_files.h"
#include "protocol/trainer_orders.h"
#include "scheduler/forks.h"
#include "scheduler/kept_files.h"
#include "scheduler/step_inputs.h"
#include "scheduler/worker_runner.h"

#include <algorithm>

namespace trainyard {
namespace {

bool isCommand(const AttemptContext& context)
{
    return context.step->type->runner == Runner::Command;
}

// Without an output for it, the model stays beside the attempt's logs.
fs::path modelFolder(const AttemptContext& context)
{
    const auto& outputs = context.step->outputs;
    const Port* named = findPort(outputs, "model");
    if (named && isFolder(named->type))
        return context.output(named->name);
    const auto typed = std::ranges::find(outputs, PortType::Model, &Port::type);
    return typed != outputs.end() ? context.output(typed->name) : context.folder() / "model";
}

// A step's output has no file name, so only its content tells.
std::string formatOf(const fs::path& file)
{
    const std::string head = replaced(readRange(file, 0, 256), "\xEF\xBB\xBF", "");
    return head.starts_with("PAR1") ? "parquet" : trimmed(head).starts_with('{') ? "jsonl" : "csv";
}

constexpr std::array<std::pair<const char*, const char*>, 4> kDataVariables = {
    {{"test", "AIP_TEST_DATA_URI"},
     {"validation", "AIP_VALIDATION_DATA_URI"},
     {"train", "AIP_TRAINING_DATA_URI"},
     {"training", "AIP_TRAINING_DATA_URI"}}};

// Vertex AI gives a script its tables as CSV.
fs::path dataOf(const AttemptContext& context, const std::string& port)
{
    return context.inputs.at(port).type == portTypeName(PortType::Table)
               ? context.folder() / "data" / (port + ".csv")
               : inputPath(context, port);
}

void exportTables(const AttemptContext& context)
{
    for (const auto& [port, variable] : kDataVariables) {
        if (!context.inputs.contains(port) || dataOf(context, port) == inputPath(context, port))
            continue;
        fs::create_directories(dataOf(context, port).parent_path());
        runWorker("trainyard-table",
                  {.uses = "table.export",
                   .inputs = {{"table", {context.input(port)}}},
                   .outputs = {{"csv", dataOf(context, port)}}},
                  context.storage->workspace.scratch());
    }
}

void addDataVariables(const AttemptContext& context, Environment& variables)
{
    for (const auto& [port, variable] : kDataVariables) {
        if (!context.inputs.contains(port))
            continue;
        const fs::path given = dataOf(context, port);
        // On a target, only the node links the inputs.
        const fs::path data = given == inputPath(context, port) ? context.input(port) : given;
        std::error_code notFolder;
        const fs::directory_iterator inside(data, notFolder);
        variables[variable] = notFolder ? given : given / "*";
        if (const fs::path sample = inside == fs::end(inside) ? data : inside->path();
            fs::is_regular_file(sample))
            variables["AIP_DATA_FORMAT"] = formatOf(sample);
    }
}

} // namespace

bool hasCheckpoints(const AttemptContext& context)
{
    return isCommand(context) || context.step->type->runner == Runner::ModelWorker;
}

fs::path checkpointFolder(const AttemptContext& context)
{
    return checkpointsOf(context.storage->workspace, context.run, context.step->id) /
           resumeKey(context.keyParts);
}

fs::path checkpointsOf(const Workspace& workspace, const std::string& run, const std::string& step)
{
    return workspace.attempt(run, step, 0).replace_extension("checkpoints");
}

void prepareFolders(const AttemptContext& context)
{
    if (isCommand(context))
        fs::create_directory(modelFolder(context));
    if (context.step->compute.kind == GroupKind::Pools)
        exportTables(context);
    if (!hasCheckpoints(context))
        return;
    const fs::path own = checkpointFolder(context);
    fs::create_directories(own);
    // A rename replaces only an empty folder, so the newest checkpoints stay.
    std::error_code absentOrOlder;
    for (const auto& former : context.formers) {
        const fs::path theirs = checkpointsOf(context.storage->workspace, former.run, former.name);
        if (const fs::directory_iterator only(theirs, absentOrOlder); only != fs::end(only))
            fs::rename(*only, own, absentOrOlder);
    }
    seedFork(context);
}

void addFolderVariables(const AttemptContext& context, Environment& variables)
{
    // Scripts rely on the slash that these end with on Vertex AI.
    const std::string checkpoints = checkpointFolder(context) / "";
    if (isCommand(context)) {
        variables["AIP_CHECKPOINT_DIR"] = checkpoints;
        variables["AIP_MODEL_DIR"] = modelFolder(context) / "";
    } else if (hasCheckpoints(context)) {
        variables["AIP_CHECKPOINT_DIR"] = checkpoints;
        // Trials and iterations cannot be forked.
        variables[kKeepHistoryVariable] = context.step->id.find('[') == std::string::npos ? "1" : "0";
        variables[kFinishVariable] = context.record.placement.contains("finishes") ? "1" : "0";
    }
    if (context.step->compute.kind == GroupKind::Pools)
        addDataVariables(context, variables);
}

void tidyFolders(const AttemptContext& context, State state)
{
    for (const char* name : {"data", "inputs", "overlay", kExpectedFolder})
        removeTree(context.folder() / name);
    // keepFiles() has moved a command's files out, unless that failed.
    if (!isCommand(context))
        removeTree(context.scratchFolder());
    if (state == State::Succeeded || !keepsUnfinishedOutputs(*context.step))
        removeTree(context.outputFolder());
    std::error_code notEmpty;
    for (int rank = 0; rank < context.step->compute.processCount(); ++rank) {
        const ProcessFiles files = context.processFiles(rank);
        removeTree(files.metrics());
        removeTree(files.readings());
        // Event files may hold images and histograms, which are not stored elsewhere.
        fs::remove(files.events(), notEmpty);
    }
    fs::remove(context.folder() / "model", notEmpty);
    if (!hasCheckpoints(context) || !hasEnded(state))
        return;
    const fs::path own = checkpointFolder(context);
    fs::remove(own, notEmpty);
    fs::remove(own.parent_path(), notEmpty);
}

} // namespace trainyard
