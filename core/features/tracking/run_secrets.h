#pragma once

#include "protocol/secret_mask.h"
#include "protocol/workspace.h"

#include <map>

namespace trainyard {

// Returns the workspace's secrets, and the tokens that the engine and the run have inherited. The run's
// tokens are known only while it is running.
Strings secretsAround(const Workspace& workspace, const std::string& run = {});

// Keeps secrets out of what the engine stores about runs. For the main thread.
class RunSecrets {
public:
    explicit RunSecrets(const Workspace& workspace) : m_workspace(workspace) {}

    std::string masked(const std::string& run, std::string_view text);
    // Masks the value of a parameter or a tag. Its name may be the only sign that it is a secret.
    std::string masked(const std::string& run, std::string_view name, std::string_view value);

private:
    struct Known {
        Strings secrets;
        SecretMask mask;
        double readAt = 0;
    };

    const Workspace& m_workspace;
    std::map<std::string, Known> m_known; // by run
};

} // namespace trainyard
