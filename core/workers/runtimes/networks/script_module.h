#pragma once

#include "base/text.h"
#include "protocol/worker_job.h"
#include "workers/runtimes/networks/stage.h"

namespace trainyard {

struct ScriptStage {
    Stage stage;
    bool replayable = false;
};

// Loads a user's TorchScript module as a stage. Its tensors are named module.*, and the parameters at or
// under the names in `frozen` are not learned. Pass the input's shape in `shape`; it is replaced by the
// output's.
ScriptStage loadScriptModule(const JobInput& file, const Strings& frozen, at::Device device, Shape& shape,
                             Weights& weights);

} // namespace trainyard
