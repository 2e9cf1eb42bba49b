#pragma once

#include "base/files.h"
#include "base/text.h"

#include <set>

namespace trainyard {

// The contents of an ordinary project folder, one that was not set up for Trainyard.
struct ProjectFiles {
    std::set<std::string> code; // sources and settings, by relative path
    Strings data;               // folders that were too large to search, by relative path
    Strings direct;             // virtual environments and .git, by absolute path
};

// Classifies the folder's files, quickly however much data it holds. A small file that the command names
// counts as code.
ProjectFiles surveyProject(const fs::path& folder, const Strings& command, const fs::path& workspace);

bool isSourceFile(const fs::path& file);
bool isEnvironmentFolder(const fs::path& folder);

} // namespace trainyard
