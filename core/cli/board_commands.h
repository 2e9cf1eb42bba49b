#pragma once

#include "cli/grammar.h"
#include "contract/projects.h"

namespace trainyard {

constexpr auto kProjectHelp = "Only this project's; a dot stands for the current folder's";

// What --project names, with a dot resolved. Empty if it was not given.
std::string projectArgument(const Arguments& arguments);
// The same for a filter, which throws if there is no such project.
std::optional<api::ProjectSummary> chosenProject(const Invocation& call);

// Also those for projects.
void addBoardCommands(const Grammar& root);

} // namespace trainyard
