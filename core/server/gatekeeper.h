#pragma once

#include "routing/route.h"

namespace trainyard {

class Database;
class TriggerDispatcher;
namespace vertex {
class Launches;
}

// Identifies the caller behind a token, and records what callers do. The server's threads use it.
class Gatekeeper {
public:
    Gatekeeper(Database& database, TriggerDispatcher& triggers, const vertex::Launches& launches,
               std::string ownerToken)
        : m_database(database),
          m_triggers(triggers),
          m_launches(launches),
          m_ownerToken(std::move(ownerToken))
    {
    }

    // Returns a token that is valid only for MLflow's calls. Steps' tokens are derived from it.
    std::string trackingToken() const;
    // Returns nothing unless the token is valid for a request to that path.
    std::optional<Caller> identify(const std::string& token, const std::string& method,
                                   const std::string& path) const;
    // Writes changes and refusals to the audit log, except for the stream of what a run logs and uploads.
    void record(const Caller& caller, const BoundRoute& route, const std::string& path, int status) const;

private:
    Database& m_database;
    TriggerDispatcher& m_triggers;
    const vertex::Launches& m_launches;
    std::string m_ownerToken;
};

inline const std::string kHookPrefix = "/api/v1/hooks/";

} // namespace trainyard
