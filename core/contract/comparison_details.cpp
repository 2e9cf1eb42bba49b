#include "contract/comparison_details.h"

#include <array>

namespace trainyard::api {

std::span<const std::string_view> enumNames(ShownRows /*rows*/)
{
    static constexpr auto kNames = std::to_array<std::string_view>({"all", "fixed", "broken", "wrong"});
    return kNames;
}

} // namespace trainyard::api
