#pragma once

#include "base/json.h"
#include "base/process.h"

// What a command line says about a run.
namespace trainyard {

// The script with its arguments: "train.py --lr 0.1".
std::string runNameOf(const Strings& command);
// The script's --NAME VALUE, --NAME=VALUE and NAME=VALUE, with true for a flag alone.
Json flagsOf(const Strings& command);
// Puts a secretMark() in place of each credential, and adds those that are no variable's to `variables`.
Strings withoutCredentials(Strings command, Environment& variables);

} // namespace trainyard
