#pragma once

#include "store/media_store.h"

namespace trainyard {

// One item of a value that W&B marks with `_type`. Its content may be in a file.
struct WandbMedia {
    LoggedMedia item;
    std::string file; // inside the run's files/media
};

// Returns nothing for the types that are not shown, such as video.
std::vector<WandbMedia> mediaInWandbValue(const Json& value);

// Throws if the file is missing or too large, or lies outside the folder.
std::string readWandbMedia(const fs::path& mediaFolder, const std::string& file);
// Whether a file that is on its way from a target is all there.
bool hasWandbMediaArrived(const fs::path& mediaFolder, const std::string& file);

} // namespace trainyard
