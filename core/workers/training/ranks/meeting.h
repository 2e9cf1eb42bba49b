#pragma once

#include <c10/util/intrusive_ptr.h>

#include <string>

namespace c10d {
class Store;
}

namespace trainyard {

// Whether the step's processes are on several machines, which share neither memory nor a folder.
bool spansNodes();
// Where the members of the group `name` tell each other their addresses: in the working folder, which keeps a
// port off the network, or else at rank 0's $MASTER_PORT.
c10::intrusive_ptr<c10d::Store> meetingPlace(const std::string& name, int size);
// Across nodes: returns when all of the step's processes have called it.
void leaveMeeting();

} // namespace trainyard
