#pragma once

#include "base/files.h"

#include <map>

namespace trainyard {

// Writes a .tar.gz. `files` says where the content of each path inside it is.
void writeArchive(const fs::path& archive, const std::map<std::string, fs::path>& files);

// Unpacks a tar or zip archive into a new folder. It refuses links, devices, paths that lead out of the
// folder, and more than the disk has room for.
void unpackArchive(const fs::path& archive, const fs::path& folder);

} // namespace trainyard
