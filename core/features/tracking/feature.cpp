#include "features/tracking/feature.h"

#include "features/tracking/log_follower.h"
#include "features/tracking/process_follower.h"
#include "features/tracking/tracking_environment.h"

namespace trainyard {

Reporter reporterOfRank(const AttemptContext& context, int rank)
{
    return {context.run, context.step->id, {context.record.step, context.record.number, rank}};
}

void addTracking(Extensions& extensions, EventHub& events, MetricIngest& ingest)
{
    extensions.handlers["command"].prepare = prepareTracking;
    extensions.handlers["command"].addVariables = addTrackingVariables;
    extensions.observers.emplace_back([&events, &ingest](const AttemptContext& context, int rank) {
        return std::make_unique<ProcessFollower>(*context.storage, events, ingest,
                                                 reporterOfRank(context, rank), context.processFiles(rank),
                                                 !context.step->compute.isRemote());
    });
    extensions.observers.emplace_back([&ingest](const AttemptContext& context, int rank) {
        // The built-in steps report all that they have.
        const bool runsUsersCode = context.step->type->runner == Runner::Command;
        return std::make_unique<LogFollower>(*context.storage, ingest, reporterOfRank(context, rank),
                                             context.processFiles(rank), runsUsersCode);
    });
}

} // namespace trainyard
