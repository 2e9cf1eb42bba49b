#include "workers/runtimes/runtime.h"

namespace trainyard {

std::unique_ptr<Runtime> loadPrepared(const ModelFiles& /*files*/, const RuntimeSetup& /*setup*/)
{
    throw badInput("This worker was built without DuckDB, which derives the model's columns.");
}

} // namespace trainyard
