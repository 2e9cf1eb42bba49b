#include "scheduler/agent_setup.h"

#include "scheduler/extensions.h"
#include "scheduler/observed_reads.h"
#include "scheduler/step_folders.h"
#include "scheduler/step_inputs.h"

#include <QUrl>

namespace trainyard {
namespace {

Watch watchFor(const AttemptContext& context)
{
    const Step& step = *context.step;
    if (isObserved(step))
        return step.cache && !step.alwaysRuns ? Watch::Reads : Watch::Packages;
    // A container gets its inputs as read-only mounts, unless the agent is inside it.
    const bool onHost = step.type->runner == Runner::Command
                            ? member(context.record.placement, "runs_images") == true
                            : member(member(context.keyParts, "compute"), "place") == "host";
    return onHost ? Watch::Writes : Watch::Nothing;
}

} // namespace

ProcessSetup agentSetupOf(const AttemptContext& context, int rank)
{
    const Step& step = *context.step;
    const Workspace& workspace = context.storage->workspace;
    ProcessSetup setup{.watch = watchFor(context),
                       .unobserved = {workspace.artifacts(), workspace.runs()},
                       .readOnly = {workspace.artifacts(), workspace.database(), workspace.runs()},
                       .writable = {context.folder(), checkpointFolder(context)},
                       .enginePort = step.compute.isRemote() ? 0 : QUrl(context.engine->url.c_str()).port()};
    setup.startsContainers =
        member(context.record.placement, "runs_images") != true &&
        (!step.image.empty() || (!context.extensions->handlerOf(step).imageOption.empty() &&
                                 member(member(context.keyParts, "compute"), "place") != "host"));
    // A component that is wrapped in a custom job writes the outputs of the task that started the job.
    if (const auto& vertex = context.job->pipeline.vertex; vertex && !vertex->parent.empty())
        setup.writable.push_back(workspace.runs() / vertex->parent);
    if (step.type->runner != Runner::Command) {
        // Kubeflow's tasks may share a folder for the length of a run.
        setup.writable.push_back(workspace.runs() / context.run / "shared");
        return setup;
    }
    if (setup.watch != Watch::Nothing)
        setup.linked.push_back(inputFolder(context));
    if (const auto& project = context.job->submission.project; project && context.runsInProject()) {
        setup.project = project->folder;
        setup.overlayFolder = context.folder() / "overlay";
        setup.direct = project->direct;
        setup.direct.push_back(workspace.root());
    } else if (project) {
        setup.linked.push_back(context.scratchFolder());
    }
    const auto processSlots = step.compute.processSlots();
    setup.skipsLauncher = step.compute.kind == GroupKind::Ranks && rank > 0 &&
                          processSlots.at(rank - 1).node == processSlots.at(rank).node;
    return setup;
}

} // namespace trainyard
