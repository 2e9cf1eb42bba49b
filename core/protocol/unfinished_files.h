#pragma once

#include "base/text.h"

#include <algorithm>

namespace trainyard {

// Hidden files, and the names that browsers, editors and transfer tools use for work in progress.
inline bool isHiddenOrUnfinished(std::string_view fileName)
{
    const std::string name = lowered(fileName);
    const auto endings = {"~",         ".tmp",        ".temp",     ".part", ".partial",
                          ".filepart", ".crdownload", ".download", ".swp"};
    return name.starts_with('.') || name.starts_with("~$") ||
           std::ranges::any_of(endings, [&](const char* ending) { return name.ends_with(ending); });
}

} // namespace trainyard
