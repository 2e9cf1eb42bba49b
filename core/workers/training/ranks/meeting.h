#pragma once

#include <c10/util/intrusive_ptr.h>

#include <string>

namespace c10d {
class Store;
}

namespace trainyard {

// Whether the step's processes are on several machines, which share neither memory nor a folder.
bool spansNodes();
// Returns the store in which the members of the group `name` exchange their addresses. On one machine it is
// in the working folder, so that no port is opened to the network. Across nodes it is at rank 0's
// $MASTER_PORT.
c10::intrusive_ptr<c10d::Store> meetingPlace(const std::string& name, int size);
// Across nodes: returns when all of the step's processes have called it.
void leaveMeeting();

} // namespace trainyard
