#pragma once

#include "base/json.h"

#include <string>
#include <vector>

namespace trainyard {

// A mistake in a pipeline file, and where to point for it.
struct Problem {
    int line = 0; // from 1; 0 when it is not in the file
    int column = 0;
    std::string step;
    std::string field; // such as "with.epochs" or "inputs.table"
    std::string message;

    std::string summary() const { return step.empty() ? message : step + ": " + message; }
    // "FILE:LINE:COLUMN: message", which editors can jump to.
    std::string text(const std::string& file) const;
    bool operator==(const Problem&) const = default;
};

using Problems = std::vector<Problem>;

std::string problemsText(const Problems& problems, const std::string& file);

} // namespace trainyard
