#pragma once

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"

#include <map>

// A lock is a requirements file with an exact version of every package. Its first line names the version of
// Python.
namespace trainyard {

// The lock's name in an attempt's folder, and in a model's.
constexpr auto kLockFile = "requirements.lock";
constexpr std::string_view kLockHeading = "# python ";

// What a Python environment is asked to hold.
struct PythonRequirements {
    Strings lines;       // as in a requirements.txt: packages, and options such as --index-url
    Strings constraints; // limits on packages, which do not ask for them
    Strings withoutDependencies;
    std::string python;     // a version, a range or a program; empty for the first on the PATH
    bool anyPython = false; // another Python will do where that one cannot be had
    std::map<std::string, std::string> project; // in place of `lines`: pyproject.toml and its files, by name

    // Takes a line of a requirements file, whose relative paths start at `folder`. It reads no file.
    void add(std::string_view line, const fs::path& folder);
    // Reads a requirements.txt with the files that it includes, a pyproject.toml or a uv.lock.
    static PythonRequirements read(const fs::path& file);
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PythonRequirements, lines, constraints, withoutDependencies, python,
                                   anyPython, project)

// Returns the name that a line asks for, in lower case and with hyphens. Empty for an option or a path.
std::string packageNameIn(std::string_view line);
// Returns the locked versions by package, and Python's under "python".
std::map<std::string, std::string> lockedVersions(std::string_view lock);
// Returns the lock without the passwords in its addresses, as a model keeps it.
std::string withoutPasswords(const std::string& lock);

} // namespace trainyard
