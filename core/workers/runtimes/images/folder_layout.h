#pragma once

#include "workers/runtimes/parquet_table.h"

namespace trainyard {

struct ImageFile {
    fs::path name; // relative to the folder
    std::optional<std::string> label;
    std::string part; // train, validation or test, where the folders say so
};

// Returns the images sorted by name. Skips the stray files that operating systems and notebooks leave behind.
std::vector<ImageFile> imagesIn(const JobInput& folder);

} // namespace trainyard
