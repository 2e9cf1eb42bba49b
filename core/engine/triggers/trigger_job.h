#pragma once

#include "engine/cache_probe.h"
#include "pipeline/triggers/trigger.h"

namespace trainyard {

// Does for a trigger what a client does for the user: reads the pipeline as it is now, and stores the files
// that it names. It blocks, and throws what keeps the run from starting.
std::shared_ptr<const Job> prepareTriggeredJob(const Workspace& workspace, const Trigger& trigger,
                                               const Json& values);

} // namespace trainyard
