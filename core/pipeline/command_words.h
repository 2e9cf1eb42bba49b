#pragma once

#include "base/json.h"
#include "base/process.h"

// Derives a run's name and parameters from its command line.
namespace trainyard {

// Returns the script with its arguments, such as "train.py --lr 0.1".
std::string runNameOf(const Strings& command);
// Returns the script's --NAME VALUE, --NAME=VALUE and NAME=VALUE arguments. A flag with no value is true.
Json flagsOf(const Strings& command);
// Replaces each credential with a secretMark(). A credential that is not yet the value of one of `variables`
// is added to them.
Strings withoutCredentials(Strings command, Environment& variables);

} // namespace trainyard
