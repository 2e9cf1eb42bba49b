#pragma once

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"

// What an exported version must not give away.
namespace trainyard {

// By its name or a folder's above it, or because it holds a private key or one of those secrets.
bool isCredentialFile(const fs::path& name, const fs::path& content, const Strings& secrets);
// By its name.
bool isDataFile(const fs::path& name);
// The values of the parameters, variables and flags whose names look secret, at any depth.
Strings secretsNamedIn(const Json& settings);

} // namespace trainyard
