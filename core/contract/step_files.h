#pragma once

#include "contract/runs.h"

namespace trainyard::api {

// A file that a step left in its working folder.
struct StepFile {
    std::string path;
    std::int64_t size = 0;
    std::int64_t modified = 0;
    IfSet<std::string> link; // a symbolic link's target
    IfSet<bool> executable;
    IfAny<std::string> pathHex; // the exact bytes of a path that is not UTF-8
};

struct StepFiles {
    std::optional<std::string> folder; // on the engine's machine
    std::vector<StepFile> files;
};

struct StepFileRef {
    std::string run;
    std::string step;
    std::string path;
};

inline constexpr Route<StepRef, StepFiles> listStepFiles{
    Method::Get, "/runs/:run/steps/:step/files", Role::Viewer,
    "Lists the files that a step left besides its outputs"};
inline constexpr Route<StepFileRef, FileAnswer> getStepFile{
    Method::Get, "/runs/:run/steps/:step/file", Role::Viewer, "One of the files that a step left"};

} // namespace trainyard::api
