#pragma once

#include <algorithm>
#include <cstdint>

namespace trainyard {

// Which examples each step learns from. Every epoch is a new shuffle of all of them, and any step's batch can
// be computed on its own, so a step's number is all the data position there is. Steps count from 0 here.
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

// Part of a range. The parts of one split differ by one at most, and the first is never the smaller.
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
