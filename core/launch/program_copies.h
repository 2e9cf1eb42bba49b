#pragma once

#include "base/files.h"

#include <map>

namespace trainyard {

// One of Trainyard's programs as it lies in a depot. Its libraries are all that it loads except the GPU
// driver, with the C library in a folder of its own.
struct ProgramCopy {
    std::string name;
    fs::path source;
    std::string libraryFolder;                 // empty if it needs none
    std::map<std::string, fs::path> libraries; // by the names that are asked for
};

// For any thread.
ProgramCopy programCopy(const std::string& program);

} // namespace trainyard
