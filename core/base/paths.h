#pragma once

#include "base/files.h"
#include "base/text.h"

#include <algorithm>

// These functions compare paths as text, and do not access the disk.
namespace trainyard {

// A folder counts as within itself.
inline bool isWithin(std::string_view path, std::string_view folder)
{
    return !folder.empty() && path.starts_with(folder) &&
           (path.size() == folder.size() || folder.back() == '/' || path[folder.size()] == '/');
}

inline bool isWithinAny(std::string_view path, const Strings& folders)
{
    return std::ranges::any_of(folders, [&](const std::string& folder) { return isWithin(path, folder); });
}

} // namespace trainyard
