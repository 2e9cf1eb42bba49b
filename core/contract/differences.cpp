#include "contract/differences.h"

#include <array>

namespace trainyard::api {

std::span<const std::string_view> enumNames(ChangeKind /*kind*/)
{
    static constexpr auto kNames =
        std::to_array<std::string_view>({"data", "code", "parameter", "wiring", "environment", "chance"});
    return kNames;
}

std::span<const std::string_view> enumNames(DifferenceState /*state*/)
{
    static constexpr auto kNames =
        std::to_array<std::string_view>({"same", "changed", "affected", "added", "removed"});
    return kNames;
}

std::span<const std::string_view> enumNames(LinkSides /*sides*/)
{
    static constexpr auto kNames = std::to_array<std::string_view>({"both", "baseline", "candidate"});
    return kNames;
}

} // namespace trainyard::api
