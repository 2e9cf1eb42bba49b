#include "scheduler/engine_steps.h"

#include "protocol/worker_job.h"
#include "qt/tr.h"
#include "scheduler/extensions.h"
#include "scheduler/step_processes.h"

namespace trainyard {

AttemptResult bringFileIn(const AttemptContext& context)
{
    const FileTree tree = context.job->submission.filesOf(*context.step).at("path");
    context.services->artifacts.assemble(tree);
    logLine(context, Tr::tr("%1: %2 bytes", context.step->files.at("path").path, tree.size()));
    return {.outputs = {{"file", {portTypeName(PortType::File), tree.digest(), tree.size()}}}};
}

void nameBroughtFile(const Step& step, Artifacts& outputs)
{
    if (outputs.contains("file"))
        outputs.at("file").name = step.files.at("path").path.filename();
}

void logLine(const AttemptContext& context, const std::string& line)
{
    appendToFile(context.processFiles(0).log(), line + "\n");
}

Json readEvaluation(const AttemptContext& context)
{
    Json evaluation = parseJson(readFile(context.input("evaluation") / kEvaluationFile), kEvaluationFile);
    if (!member(evaluation, "metrics").is_object())
        throw badInput(Tr::tr("%1 has no `metrics`.", kEvaluationFile));
    return evaluation;
}

AttemptResult runEngineStep(const AttemptContext& context)
{
    // An engine that was killed may have left this attempt half done.
    prepareAttempt(context);
    try {
        return context.services->extensions->handlerOf(*context.step).run(context);
    } catch (const Error& error) {
        logLine(context, std::string(kWorkerErrorPrefix) + error.what());
        throw;
    }
}

} // namespace trainyard
