#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace trainyard {

// Of a step or of a run. A run is never Pending, Cached or Skipped.
enum class State : std::uint8_t {
    Pending,
    Queued,
    Running,
    Succeeded,
    Cached,
    Failed,
    Rejected,
    Cancelled,
    Skipped,
    Paused
};

std::span<const std::string_view> enumNames(State state);
std::string stateName(State state);
State stateNamed(std::string_view name);

constexpr bool hasEnded(State state)
{
    return state != State::Pending && state != State::Queued && state != State::Running &&
           state != State::Paused;
}

constexpr bool hasOutputs(State state)
{
    return state == State::Succeeded || state == State::Cached;
}

} // namespace trainyard
