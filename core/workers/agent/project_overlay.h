#pragma once

#include "base/files.h"
#include "protocol/process_setup.h"

namespace trainyard {

// A mount namespace in which the working folder lies over the project, at the project's own path. The command
// finds every file where it would in a terminal, and all that it writes there lands in the working folder.
class ProjectOverlay {
public:
    // Joins the overlay of the step's other ranks, or makes one. Returns nothing if the system does not allow
    // it.
    static std::optional<ProjectOverlay> open(const ProcessSetup& setup, const fs::path& workingFolder);

    // Call it in the forked process.
    bool enter() const;

private:
    FileDescriptor m_users;
    FileDescriptor m_mounts;
    FileDescriptor m_root;
};

} // namespace trainyard
