#pragma once

#include "base/files.h"
#include "base/text.h"

#include <set>

namespace trainyard {

// What a folder that was never meant for Trainyard consists of.
struct ProjectFiles {
    std::set<std::string> code; // sources and settings, by relative path
    Strings data;               // folders that were too large to search, likewise
    Strings direct;             // virtual environments and .git, by whole path
};

// It is quick however much data there is. A small file that the command names counts as code.
ProjectFiles surveyProject(const fs::path& folder, const Strings& command, const fs::path& workspace);

bool isSourceFile(const fs::path& file);
bool isEnvironmentFolder(const fs::path& folder);

} // namespace trainyard
