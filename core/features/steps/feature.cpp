#include "features/steps/feature.h"

#include "contract/training_steps.h"
#include "features/steps/pretrained_models.h"
#include "features/steps/program_identity.h"
#include "qt/tr.h"
#include "scheduler/engine_steps.h"

namespace trainyard {
namespace {

AttemptResult bringFileIn(const AttemptContext& context)
{
    const FileTree tree = context.job->submission.filesOf(*context.step).at("path");
    context.storage->artifacts.assemble(tree);
    logLine(context, Tr::tr("%1: %2 bytes", context.step->files.at("path").path, tree.size()));
    return {.outputs = {{"file", {portTypeName(PortType::File), tree.digest(), tree.size()}}}};
}

void nameBroughtFile(const Step& step, Artifacts& outputs)
{
    if (outputs.contains("file"))
        outputs.at("file").name = step.files.at("path").path.filename();
}

void foreseeBroughtFile(const Json& keyParts, Artifacts& outputs)
{
    outputs.at("file").digest = keyParts.at("files").at("path");
}

// Where the reader of a folder notes what it has read, so that the next run reads only what is new.
void addFolderMemo(const AttemptContext& context, WorkerJob& job)
{
    const Step& step = *context.step;
    if (step.compute.isRemote() || !step.cache || context.job->submission.noCache)
        return;
    const std::string source = step.files.contains("path")
                                   ? step.files.at("path").path.native()
                                   : context.job->submission.source.file.native() + step.id;
    job.with["memo"] = context.storage->workspace.folderMemos() / digestOf(source + jsonText(step.with));
}

Json programOf(const Workspace& workspace, const Job& job, const Step& step)
{
    return ProgramIdentities(job, FileHasher(workspace.digestMemo())).of(step, job.submission);
}

void addProgram(const AttemptContext& context, WorkerJob& job)
{
    job.with["program"] = programOf(context.storage->workspace, *context.job, *context.step);
    if (member(context.record.placement, "runs_images") == true)
        job.with["program"] = {{"place", "image"}};
}

} // namespace

void addBasicSteps(Extensions& extensions, const Workspace& workspace)
{
    const auto identity = std::bind_front(programOf, workspace);
    extensions.handlers["command"].identity = identity;
    extensions.handlers["kfp.component"] = {
        .identity = identity, .completeJob = addProgram, .imageOption = "image"};
    extensions.handlers["file"] = {.run = bringFileIn,
                                   .lane = Lane::Quick,
                                   .foreseeOutputs = foreseeBroughtFile,
                                   .nameOutputs = nameBroughtFile};
    for (const auto& type : stepTypes()) {
        if (isRecipe(type.name))
            extensions.handlers[type.name] = recipeHandler(workspace);
    }
    extensions.handlers["table.read"].completeJob = addFolderMemo;
    extensions.handlers["bucket.export"].needsBucketCredentials = true;
}

} // namespace trainyard
