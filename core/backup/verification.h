#pragma once

#include "base/json.h"
#include "protocol/workspace.h"

namespace trainyard {

struct Damage {
    std::string path; // relative to the workspace or the backup
    std::string problem;
};

// `what` describes the artifact to the user, and may be empty.
Damage damagedArtifact(const std::string& digest, const std::string& what, bool missing);

struct Verification {
    std::uint64_t artifacts = 0; // how many were checked
    std::vector<Damage> damage;
};

enum class VerifyScope : std::uint8_t {
    Registry, // the database and the versions' files, which are hashed only if they have changed
    Everything,
};

// Checks a workspace or a backup, whether or not an engine is running.
Verification verify(const Workspace& folder, VerifyScope scope = VerifyScope::Everything);

} // namespace trainyard
