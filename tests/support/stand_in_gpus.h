#pragma once

#include "base/process.h"
#include "support/sandbox.h"

namespace trainyard {

// An idle GPU with the UUID GPU-NUMBER, which answers every query but the energy counter's (`joules`). A
// field that is taken away is a query that is not supported; `lost` makes every query fail.
inline Json standInGpu(int number)
{
    return {{"uuid", phrase("GPU-%1", number)},
            {"name", "Stand-in GPU"},
            {"utilisation", 0},
            {"memory", 0},
            {"memory_total", 16ULL << 30U},
            {"power", 50},
            {"power_limit", 300},
            {"temperature", 40},
            {"processes", Json::array()}};
}

// Gives the sandbox's programs these GPUs. Call it before the engine starts, and again whenever they should
// change.
inline void setStandInGpus(Sandbox& box, const Json& gpus)
{
    replaceFile(box.path("gpus.json"), jsonText({{"gpus", gpus}}));
    box.environment["STAND_IN_GPUS"] = box.path("gpus.json");
    box.environment["LD_LIBRARY_PATH"] = siblingProgram("stand-in");
}

} // namespace trainyard
