#pragma once

#include "python/environments.h"

// Trainyard's own Python: the package in trainyard/, and the lists in requirements/.
namespace trainyard {

// Returns the text of a file, such as trainyard/table_step.py.
const std::string& ownPythonFile(const std::string& name);
// Returns requirements/NAME.txt.
PythonRequirements ownRequirements(const std::string& name);

// Returns the command that runs a module, such as "trainyard.runtimes", in the environment at `folder`. It
// imports nothing from the working folder or the caller's PYTHONPATH.
Command ownPythonCommand(const fs::path& folder, const std::string& module, const Strings& arguments,
                         Environment variables);

} // namespace trainyard
