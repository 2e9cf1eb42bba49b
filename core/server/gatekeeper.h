#pragma once

#include "routing/route.h"

namespace trainyard {

class Engine;

// Tells who bears a token, and records what they do. For the server's threads.
class Gatekeeper {
public:
    Gatekeeper(Engine& engine, std::string ownerToken) : m_engine(engine), m_ownerToken(std::move(ownerToken))
    {
    }

    // Good for MLflow's calls only. Steps' tokens are derived from it.
    std::string trackingToken() const;
    // Nothing unless the token is good for a request to that path.
    std::optional<Caller> identify(const std::string& token, const std::string& method,
                                   const std::string& path) const;
    // Changes and refusals go to the audit log, but not the stream of what a run logs and uploads.
    void record(const Caller& caller, const Route& route, const std::string& path, int status) const;

private:
    Engine& m_engine;
    std::string m_ownerToken;
};

inline const std::string kHookPrefix = "/api/v1/hooks/";

} // namespace trainyard
