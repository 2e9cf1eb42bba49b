#pragma once

#include <cstdint>
#include <initializer_list>

namespace trainyard {

// A random-looking number that depends on its arguments alone, by SplitMix64's steps. Randomness that is a
// function of the seed and the position needs no state in a checkpoint, and is the same on any rank.
template <typename... Parts>
constexpr std::uint64_t mixed(Parts... parts)
{
    std::uint64_t value = 0;
    for (const std::uint64_t part : {static_cast<std::uint64_t>(parts)...}) {
        value += part + 0x9e3779b97f4a7c15;
        value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
        value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
        value ^= value >> 31;
    }
    return value;
}

} // namespace trainyard
