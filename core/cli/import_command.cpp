#include "cli/import_command.h"

#include "cli/terminal.h"
#include "client/imports.h"

namespace trainyard {
namespace {

Exit importCommand(const Invocation& call)
{
    const auto runs = importFolder(call.client, call.arguments.text("FOLDER"), [&](const ImportedRun& run) {
        for (const auto& fault : run.faults)
            printLine("warning: " + fault, stderr);
        if (call.arguments.json)
            return;
        if (run.versions)
            printLine(phrase(run.new_ ? "model  %1: %2 versions" : "model  %1: %2 new versions", run.name,
                             *run.versions));
        else if (!run.id.empty())
            printLine(phrase(run.new_ ? "%1  %2: %3 points" : "%1  %2: %3 new points", run.id, run.name,
                             run.points));
    });
    return call.show(runs, [] { return ""; });
}

} // namespace

void addImportCommand(const Grammar& root)
{
    root.command("import", "Bring in runs from TensorBoard, W&B or MLflow", importCommand)
        .takes("FOLDER", "TensorBoard's --logdir, wandb/, mlruns/ or mlflow.db");
}

} // namespace trainyard
