#pragma once

#include "python/requirements.h"

// Kubeflow's compiler puts a shell in front of a Python component, which installs packages and then runs the
// rest of the command.
namespace trainyard::kfp {

// Removes that shell from the command, and returns its script. Returns an empty text if there is none.
std::string takeInstaller(Json& command);
// Adds what the script asks pip for.
void addInstalledPackages(const std::string& script, PythonRequirements& wanted);

} // namespace trainyard::kfp
