#pragma once

#include "base/files.h"

#include <vector>

// Fills a command's working folder, and finds what the command wrote there. Both the engine and the nodes use
// these functions. They never follow links.
namespace trainyard {

enum class Sharing : std::uint8_t { Copy, HardLink };

// Copies or links a file or a folder, keeping its times. Replaces existing files.
void placeTree(const fs::path& source, const fs::path& destination, Sharing sharing);
// Makes a private, writable copy, which shares its blocks with the source if the file system supports that.
void cloneFile(const fs::path& source, const fs::path& destination);

// Returns the path of the layout file, which lists the files that were placed in the working folder for the
// command.
inline fs::path layoutOf(const fs::path& folder)
{
    return folder.native() + ".layout";
}

// Places the files of `source`, and adds them to the layout.
void layOutFiles(const fs::path& source, const fs::path& folder, Sharing sharing);
void noteLaidOut(const fs::path& folder, const fs::path& file);

// The files and links that are new or changed, relative to the folder and sorted.
std::vector<fs::path> writtenFiles(const fs::path& folder);
// Removes everything but writtenFiles(). Returns whether anything is left.
bool leaveOnlyWritten(const fs::path& folder);

} // namespace trainyard
