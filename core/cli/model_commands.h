#pragma once

#include "cli/grammar.h"
#include "contract/model_reference.h"
#include "contract/models.h"

// What the registry's commands share.
namespace trainyard {

constexpr auto kModelHelp = "NAME@VERSION or NAME@ALIAS; NAME alone is NAME@default";

// The argument MODEL, also when it has one of MLflow's spellings.
std::string modelArgument(const Arguments& arguments);
// Declares --note and --by, which causeOf() turns into a request's body.
Grammar withCause(const Grammar& command);
api::Cause causeOf(const Arguments& arguments);

void addAliasCommands(const Grammar& models);
void addModelFileCommands(const Grammar& root, const Grammar& models);
void addLineageCommand(const Grammar& root);

} // namespace trainyard
