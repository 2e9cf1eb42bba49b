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

// The copies that editors and scripts keep of a file's earlier state.
inline bool isBackup(std::string_view fileName)
{
    const std::string name = lowered(fileName);
    const auto endings = {".bak", ".backup", ".bkp", ".old", ".orig", ".save", ".xlk"};
    return (name.starts_with('#') && name.ends_with('#')) || name.starts_with("backup of ") ||
           std::ranges::any_of(endings, [&](const std::string& ending) {
               return name.ends_with(ending) ||
                      (ending.starts_with(".b") && name.find(ending + ".") != std::string::npos);
           });
}

} // namespace trainyard
