#pragma once

#include "routing/route.h"

namespace trainyard {

class Database;
class TriggerDispatcher;

// Tells who bears a token, and records what they do. For the server's threads.
class Gatekeeper {
public:
    Gatekeeper(Database& database, TriggerDispatcher& triggers, std::string ownerToken)
        : m_database(database), m_triggers(triggers), m_ownerToken(std::move(ownerToken))
    {
    }

    // Good for MLflow's calls only. Steps' tokens are derived from it.
    std::string trackingToken() const;
    // Nothing unless the token is good for a request to that path.
    std::optional<Caller> identify(const std::string& token, const std::string& method,
                                   const std::string& path) const;
    // Changes and refusals go to the audit log, but not the stream of what a run logs and uploads.
    void record(const Caller& caller, const BoundRoute& route, const std::string& path, int status) const;

private:
    Database& m_database;
    TriggerDispatcher& m_triggers;
    std::string m_ownerToken;
};

inline const std::string kHookPrefix = "/api/v1/hooks/";

} // namespace trainyard
