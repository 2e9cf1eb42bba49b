#pragma once

#include "base/text.h"

namespace trainyard {

// What a person may want to be told of.
enum class NoticeKind : std::uint8_t {
    Failed,
    Refused,
    SetAside,
    Drift,
    Score,
    Withdrawn,
    Promoted,
    Endpoint
};

// In the order of the kinds.
inline const Strings& noticeKindNames()
{
    static const Strings names = {"failed", "refused",   "set_aside", "drift",
                                  "score",  "withdrawn", "promoted",  "endpoint"};
    return names;
}

// A warning of table.read's that starts like this becomes a notice.
constexpr std::string_view kSetAsidePrefix = "Set aside ";

} // namespace trainyard
