#pragma once

#include "cli/grammar.h"
#include "contract/model_reference.h"
#include "contract/models.h"

// What the registry's commands share.
namespace trainyard {

constexpr auto kModelHelp = "NAME@VERSION or NAME@ALIAS; NAME alone is NAME@default";

// Returns the argument MODEL as NAME or NAME@WHICH, also if it was typed as MLflow's models:/ address.
std::string modelArgument(const Arguments& arguments);
// Asks the engine which version MODEL means, and returns its NAME@VERSION.
std::string resolvedModelArgument(const Invocation& call);
// Declares --note and --by, which causeOf() turns into a request's body.
Grammar withCause(const Grammar& command);
api::Cause causeOf(const Arguments& arguments);

// Reads --NAME into an api::Whole, and refuses a value outside its range as the engine would.
template <typename Whole>
void readWholeOption(const Arguments& arguments, const std::string& name, Whole& value)
{
    const api::Codec& codec = api::codecOf<Whole>();
    if (const std::string text = arguments.text("--" + name); !text.empty())
        codec.decode(codec.fromText(text), &value, name);
}

void addAliasCommands(const Grammar& models);
void addModelFileCommands(const Grammar& root, const Grammar& models);
void addLineageCommand(const Grammar& root);

} // namespace trainyard
