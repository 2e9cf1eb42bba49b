#pragma once

#include "base/files.h"

namespace trainyard::kfp {

// The folder with a task's inputs and outputs. The component sees it under a name without spaces or brackets,
// because components put their paths into shell commands and patterns unquoted.
struct TaskFolder {
    fs::path real;
    fs::path seen;

    // Empty for a path outside the folder.
    fs::path realPathOf(const fs::path& seenPath) const
    {
        const fs::path inside = seenPath.lexically_normal().lexically_relative(seen);
        return inside.empty() || *inside.begin() == ".." ? fs::path() : real / inside;
    }
};

} // namespace trainyard::kfp
