#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace trainyard {

// Each may do all that those before it may.
enum class Role : std::uint8_t { Viewer, Runner, Promoter, Admin };

inline constexpr std::array kRoleNames = {"viewer", "runner", "promoter", "admin"};

inline std::string roleName(Role role)
{
    return kRoleNames.at(static_cast<std::size_t>(role));
}

// Who has sent a request, as its token tells.
struct Caller {
    // Tracking and Step tokens are good for MLflow's calls only, and a Hook's secret for that webhook.
    enum class Kind : std::uint8_t { Owner, Named, Tracking, Step, Hook };

    Kind kind = Kind::Named;
    std::string name;
    Role role = Role::Viewer;
    bool mayPromote = false; // whether it may move a protected alias
};

} // namespace trainyard
