#pragma once

#include "base/files.h"

#include <vector>

// Filling a command's working folder, and finding what the command wrote there. The engine and the nodes
// share it. No link is followed.
namespace trainyard {

enum class Sharing : std::uint8_t { Copy, HardLink };

// A file or a folder, with its times. It replaces the files that are in the way.
void placeTree(const fs::path& source, const fs::path& destination, Sharing sharing);
// A private, writable copy, which shares its blocks where the file system can.
void cloneFile(const fs::path& source, const fs::path& destination);

// Lists the files in a working folder that are not the command's own.
inline fs::path layoutOf(const fs::path& folder)
{
    return folder.native() + ".layout";
}

// Places the files of `source`, and adds them to the layout.
void layOutFiles(const fs::path& source, const fs::path& folder, Sharing sharing);
void noteLaidOut(const fs::path& folder, const fs::path& file);

// The files and links that are new or changed, relative to the folder and sorted.
std::vector<fs::path> writtenFiles(const fs::path& folder);
// Removes all else. Returns whether anything is left.
bool leaveOnlyWritten(const fs::path& folder);

} // namespace trainyard
