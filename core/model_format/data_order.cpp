#include "model_format/data_order.h"

#include "model_format/mixing.h"

#include <bit>
#include <utility>

namespace trainyard {

// A Feistel network permutes a range of 4^n numbers; applying it until the result is an example's number
// permutes the examples. Stored models replay this: a change needs a new `data_order` version.
std::int64_t DataOrder::example(std::int64_t step, std::int64_t place) const
{
    constexpr int kRounds = 6;
    const auto count = static_cast<std::uint64_t>(examples);
    const auto halfBits = (std::bit_width(count) + 1) / 2;
    const std::uint64_t mask = (std::uint64_t{1} << halfBits) - 1;
    const std::uint64_t key = mixed(seed, step / stepsPerEpoch());
    auto number = static_cast<std::uint64_t>(step % stepsPerEpoch() * batchSize + place);
    do {
        std::uint64_t left = number >> halfBits;
        std::uint64_t right = number & mask;
        for (std::uint64_t round = 0; round < kRounds; ++round)
            left = std::exchange(right, left ^ (mixed(key + (round << 32) + right) & mask));
        number = left << halfBits | right;
    } while (number >= count);
    return static_cast<std::int64_t>(number);
}

} // namespace trainyard
