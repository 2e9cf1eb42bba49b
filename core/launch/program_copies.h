#pragma once

#include "base/files.h"

#include <map>

namespace trainyard {

// Describes the copy of one of Trainyard's programs in a depot. It includes every library that the program
// loads except the GPU driver, with the C library in a folder of its own.
struct ProgramCopy {
    std::string name;
    fs::path source;
    std::string libraryFolder;                 // empty if it needs none
    std::map<std::string, fs::path> libraries; // by the names that the loader looks for
};

// Thread-safe.
ProgramCopy programCopy(const std::string& program);

} // namespace trainyard
