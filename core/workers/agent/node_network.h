#pragma once

#include "base/json.h"

#include <vector>

// How the nodes of a job find addresses at which they reach each other, with no help from DNS.
namespace trainyard {

// Returns this node's IPv4 addresses as [{interface, address, network}], with the default route's first and
// loopback last. If `only` names an interface, returns only its addresses, and throws if it has none.
Json ownAddresses(const std::string& only);
// Takes each node's addresses, and picks one per node. Every node makes the same choice: a network that all
// are on, or else each node's first address.
std::vector<Json> chooseAddresses(const std::vector<Json>& nodes);

} // namespace trainyard
