#pragma once

#include "base/json.h"
#include "base/text.h"

namespace trainyard {

// The name of its pipeline, whose relative paths start at the project's folder. There is no such file.
constexpr auto kCommandFile = "(command)";

// The folder and the command line that `trainyard run --` was given.
struct Project {
    std::string folder;
    Strings command;      // with secretMark() in place of each credential
    bool inPlace = false; // its data is reached where it lies, and has no snapshot
    Strings direct;       // folders that are also written where they lie, such as virtual environments
    std::string name;     // the run's
    Json params;          // the command's flags
    Json git;             // {commit, branch, diff}, or null
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Project, folder, command, inPlace, direct, name, params, git)

// Stands for the value of a variable of the caller's, which is not stored.
inline std::string secretMark(const std::string& variable)
{
    return phrase("***%1***", variable);
}

} // namespace trainyard
