#pragma once

#include <algorithm>
#include <cstdint>

namespace trainyard {

// Decides which examples each training step learns from. Every epoch is a new shuffle of all examples. Any
// step's batch can be computed on its own, so the step number alone gives the position in the data. Steps
// count from 0 here.
struct DataOrder {
    std::uint64_t seed = 0;
    std::int64_t examples = 0;
    std::int64_t batchSize = 1;

    std::int64_t stepsPerEpoch() const { return (examples - 1) / batchSize + 1; }
    std::int64_t sizeOfBatch(std::int64_t step) const
    {
        return std::min(batchSize, examples - step % stepsPerEpoch() * batchSize);
    }
    // The example at `place` in that step's batch.
    std::int64_t example(std::int64_t step, std::int64_t place) const;
};

// One part of a range that is split evenly. The sizes differ by at most one, and the larger parts come first.
struct Share {
    std::int64_t start = 0;
    std::int64_t count = 0;

    static Share of(std::int64_t total, std::int64_t part, std::int64_t parts)
    {
        const std::int64_t spare = total % parts;
        return {total / parts * part + std::min(part, spare), total / parts + (part < spare ? 1 : 0)};
    }
};

} // namespace trainyard
