#include "workers/training/ranks/process_layout.h"

#include "base/process.h"

namespace trainyard {
namespace {

int countIn(const char* variable, int fallback)
{
    return static_cast<int>(parseInteger(environmentValue(variable)).value_or(fallback));
}

StrategyKind strategyNamed(const std::string& name)
{
    if (name.empty() || name == "all-reduce")
        return StrategyKind::AllReduce;
    if (name == "parameter-server")
        return StrategyKind::ParameterServer;
    if (name == "reduction-server")
        return StrategyKind::ReductionServer;
    throw badInput(phrase("There is no strategy '%1'.", name));
}

} // namespace

ProcessLayout ProcessLayout::fromEnvironment()
{
    const int size = countIn("WORLD_SIZE", 1);
    ProcessLayout layout{countIn("RANK", 0), countIn("TRAINYARD_WORKERS", size),
                         countIn("TRAINYARD_SERVERS", 0),
                         strategyNamed(environmentValue("TRAINYARD_STRATEGY"))};
    layout.asynchronous = layout.hasScheduler() && countIn("TRAINYARD_ASYNCHRONOUS", 0) == 1;
    const bool serversFit =
        layout.strategy == StrategyKind::AllReduce ? layout.servers == 0 : layout.servers > 0;
    if (layout.size() != size || layout.workers < 1 || !serversFit || layout.rank < 0 ||
        layout.rank >= size) {
        throw badInput(
            phrase("Rank %1 of %2 processes, with %3 workers and %4 servers, does not fit the strategy.",
                   layout.rank, size, layout.workers, layout.servers));
    }
    return layout;
}

} // namespace trainyard
