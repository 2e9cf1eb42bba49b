#pragma once

#include "base/json.h"

#include <vector>

// How the nodes of a job find addresses at which they reach each other, with no help from DNS.
namespace trainyard {

// [{interface, address, network}] for IPv4: the default route's first, and loopback last. With `only`, that
// interface's; it throws if there is none.
Json ownAddresses(const std::string& only);
// Takes those of each node, and gives one for each. Every node comes to the same choice: a network that all
// are on, or else each one's first.
std::vector<Json> chooseAddresses(const std::vector<Json>& nodes);

} // namespace trainyard
