#include "contract/states.h"

#include "base/error.h"
#include "base/text.h"

#include <algorithm>
#include <array>

namespace trainyard {
namespace {

constexpr std::array<std::string_view, 10> kNames = {"pending", "queued", "running",  "succeeded",
                                                     "cached",  "failed", "rejected", "cancelled",
                                                     "skipped", "paused"};

} // namespace

std::span<const std::string_view> enumNames(State /*state*/)
{
    return kNames;
}

std::string stateName(State state)
{
    return std::string(kNames.at(static_cast<std::size_t>(state)));
}

State stateNamed(std::string_view name)
{
    const auto* found = std::ranges::find(kNames, name);
    if (found == kNames.end())
        throw Error(ErrorCode::Internal, phrase("Unknown state '%1'.", name));
    return static_cast<State>(found - kNames.begin());
}

} // namespace trainyard
