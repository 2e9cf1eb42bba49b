#pragma once

#include "base/text.h"

namespace trainyard {

// Marks every descendant of a node on an SSH host, so that they can be found after the node was killed.
constexpr auto kNodeVariable = "TRAINYARD_NODE_ID";

// Options of `run` that give a container this process's markers, as labels and as variables.
Strings containerMarks();
// Stops and removes the containers with that marker. Docker's containers are children of its daemon, so they
// would outlive the step.
void removeContainers(const char* marker, const std::string& value);

} // namespace trainyard
