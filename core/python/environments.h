#pragma once

#include "base/process.h"
#include "python/requirements.h"

// Locks and environments are kept in the caller's cache folder, for all of that user's workspaces. Each is
// made once, however many processes ask for it at the same time.
namespace trainyard {

// Holds the path of a lock. The agent then starts the step's program in that environment.
constexpr auto kLockVariable = "TRAINYARD_PYTHON_LOCK";

fs::path pythonCache(const Environment& caller);

// Returns an empty text unless these requirements have been locked before. It runs nothing.
std::string rememberedLock(const PythonRequirements& wanted, const Environment& caller);
// Resolves the requirements, unless that has been done. Throws an error that explains a conflict.
std::string lockRequirements(const PythonRequirements& wanted, const Environment& caller);

// Returns the folder that a lock's environment has, or will have.
fs::path environmentFolder(const std::string& lock, const Environment& caller);
bool isBuilt(const std::string& lock, const Environment& caller);
// Builds the environment if that is needed, with its progress on standard error, and returns its folder.
fs::path providePython(const std::string& lock, const Environment& caller);

// Returns those of the variables that are needed to find Python, packages and pretrained models.
Environment downloadSettings(Environment variables);
// Returns `variables` as they are once the environment in that folder is activated.
Environment activated(Environment variables, const fs::path& folder);

} // namespace trainyard
