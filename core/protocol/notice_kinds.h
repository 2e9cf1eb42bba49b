#pragma once

#include "base/text.h"

namespace trainyard {

// The kinds of event that a person can be notified of.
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

// The names are in the order of NoticeKind.
inline const Strings& noticeKindNames()
{
    static const Strings names = {"failed", "refused",   "set_aside", "drift",
                                  "score",  "withdrawn", "promoted",  "endpoint"};
    return names;
}

// A warning from table.read that starts like this becomes a notice.
constexpr std::string_view kSetAsidePrefix = "Set aside ";

} // namespace trainyard
