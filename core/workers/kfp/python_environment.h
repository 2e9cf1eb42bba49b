#pragma once

#include "base/process.h"

namespace trainyard::kfp {

// A virtual environment of `python` in which a component's installing script has run. It is built once for
// each `identity`, however many steps ask for it at the same time.
fs::path providePythonEnvironment(const fs::path& python, const std::string& identity,
                                  const std::string& script);

// Returns `variables` as they are once the virtual environment is activated.
Environment activated(Environment variables, const fs::path& environment);

} // namespace trainyard::kfp
