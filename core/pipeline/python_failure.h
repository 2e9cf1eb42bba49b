#pragma once

#include "base/text.h"

namespace trainyard {

// The exception that ended a Python program, and the last line of the user's own code on the way to it.
struct PythonFailure {
    std::string exception; // such as KeyError: 'age'
    std::string file;      // as it is named in the working folder; empty if no frame is the user's
    int line = 0;

    // Reads the traceback at the end of a log. `ownFiles` are relative to the working folder.
    static std::optional<PythonFailure> inLog(std::string_view log, const Strings& ownFiles);
    // Reads the reason of a step that ends with text().
    static std::optional<PythonFailure> inReason(const std::string& reason);
    std::string text() const;
};

} // namespace trainyard
