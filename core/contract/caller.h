#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace trainyard {

// Each may do all that those before it may.
enum class Role : std::uint8_t { Viewer, Runner, Promoter, Admin };

inline constexpr std::array<std::string_view, 4> kRoleNames = {"viewer", "runner", "promoter", "admin"};

inline const auto& enumNames(Role /*role*/)
{
    return kRoleNames;
}

inline std::string roleName(Role role)
{
    return std::string(kRoleNames.at(static_cast<std::size_t>(role)));
}

// Who has sent a request, as its token tells.
struct Caller {
    // Tracking and Step tokens are good for foreign APIs only, and a Hook's secret for that webhook.
    enum class Kind : std::uint8_t { Owner, Named, Tracking, Step, Hook };

    Kind kind = Kind::Named;
    std::string name;
    Role role = Role::Viewer;
    bool mayPromote = false; // whether it may move a protected alias
};

} // namespace trainyard
