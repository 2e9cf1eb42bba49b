#pragma once

#include "workers/runtimes/parquet_table.h"

namespace trainyard {

struct ImageFile {
    fs::path name; // relative to the folder
    std::optional<std::string> label;
    std::string part; // train, validation or test, where the folders say so
};

// In the order of their names. What systems and notebooks leave lying about is passed over.
std::vector<ImageFile> imagesIn(const JobInput& folder);

} // namespace trainyard
