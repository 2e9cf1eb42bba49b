#pragma once

#include "python/environments.h"

// Trainyard's own Python: the package in trainyard/, the start-up hook in hook/, and the lists in
// requirements/.
namespace trainyard {

// Returns the text of a file, such as trainyard/table_step.py.
const std::string& ownPythonFile(const std::string& name);
// Returns requirements/NAME.txt.
PythonRequirements ownRequirements(const std::string& name);

// Writes sitecustomize.py into a folder for the front of PYTHONPATH. `forVertex` adds the package that
// redirects Google's clients.
void writePythonHook(const fs::path& folder, bool forVertex);

// Returns the command that runs a module, such as "trainyard.runtimes", in the environment at `folder`. It
// imports nothing from the working folder or the caller's PYTHONPATH.
Command ownPythonCommand(const fs::path& folder, const std::string& module, const Strings& arguments,
                         Environment variables);

} // namespace trainyard
