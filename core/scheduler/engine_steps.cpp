#include "scheduler/engine_steps.h"

#include "protocol/worker_job.h"
#include "qt/tr.h"
#include "scheduler/extensions.h"
#include "scheduler/step_processes.h"

namespace trainyard {

void logLine(const AttemptContext& context, const std::string& line)
{
    appendToFile(context.processFiles(0).log(), line + "\n");
}

AttemptResult runEngineStep(const std::function<AttemptResult(const AttemptContext&)>& work,
                            const AttemptContext& context)
{
    // An engine that was killed may have left this attempt half done.
    prepareAttempt(context);
    try {
        return work(context);
    } catch (const Error& error) {
        logLine(context, std::string(kWorkerErrorPrefix) + error.what());
        throw;
    }
}

} // namespace trainyard
