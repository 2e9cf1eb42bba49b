#pragma once

#include "client/engine_client.h"
#include "contract/steering.h"

// What the window and the command line share in steering a run. These block.
namespace trainyard {

// Returns the new run without its steps. Its commands inherit this process's variables.
api::Run forkRun(EngineClient& client, api::ForkRun asked);

} // namespace trainyard
