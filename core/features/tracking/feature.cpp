#include "features/tracking/feature.h"

#include "features/tracking/process_follower.h"
#include "features/tracking/tracking_environment.h"

namespace trainyard {

void addTracking(Extensions& extensions, EventHub& events, MetricIngest& ingest)
{
    extensions.handlers["command"].prepare = prepareTracking;
    extensions.handlers["command"].addVariables = addTrackingVariables;
    extensions.observers.emplace_back([&events, &ingest](const AttemptContext& context, int rank) {
        return std::make_unique<ProcessFollower>(
            *context.storage, events, ingest,
            Reporter{context.run, context.step->id, {context.record.step, context.record.number, rank}},
            context.processFiles(rank), !context.step->compute.isRemote());
    });
}

} // namespace trainyard
