#pragma once

#include <cstdint>

namespace trainyard {

enum class StrategyKind : std::uint8_t { AllReduce, ParameterServer, ReductionServer };

// The processes of a step, as the engine's variables describe them: the workers, then the servers or
// reducers, then a parameter server's scheduler.
struct ProcessLayout {
    int rank = 0;
    int workers = 1;
    int servers = 0;
    StrategyKind strategy = StrategyKind::AllReduce;
    bool asynchronous = false;

    static ProcessLayout fromEnvironment();

    int size() const { return workers + servers + (hasScheduler() ? 1 : 0); }
    bool hasScheduler() const { return strategy == StrategyKind::ParameterServer; }
    int scheduler() const { return workers + servers; }
    bool isWorker() const { return rank < workers; }
};

} // namespace trainyard
