#include "scheduler/extensions.h"

#include "pipeline/plan.h"
#include "qt/tr.h"
#include "scheduler/cache_probe.h"

namespace trainyard {

void requirePlaces(const Extensions& extensions, const Job& job)
{
    const Plan plan(job.pipeline, job.submission.until);
    for (std::size_t index = 0; const auto& step : job.pipeline.steps) {
        try {
            if (plan.isWanted(index++) && step.condition.empty())
                extensions.placementOf(step).requireFit(step);
        } catch (const Error& error) {
            throw Error(error.code(), Tr::tr("The step %1 cannot run. %2", step.id, error.what()));
        }
    }
}

} // namespace trainyard
