#pragma once

#include "contract/endpoints.h"
#include "contract/monitoring.h"
#include "store/database.h"

#include <optional>

namespace trainyard {

using api::RolloutState;

struct EndpointRecord {
    std::string name;
    std::vector<api::TrafficShare> traffic; // without a rollout's candidate
    Json settings;
    std::string token;
    Json contract; // null for a user's own server

    bool operator==(const EndpointRecord&) const = default;
};

struct RolloutSpec {
    std::string model;     // as it was named, which may be an alias
    std::string candidate; // NAME@VERSION
    std::string champion;
    int percent = 0;
    bool shadow = false;
    Strings aliases;          // the aliases that move when the candidate is promoted
    bool proposed = false;    // a model.register step has left those aliases for the rollout to move
    bool needsLabels = false; // no gate has compared the candidate with this champion
    Json rules;               // as rolloutOptions() declares them
    std::int64_t step = 0;    // the step that started the rollout; 0 for a person
    std::string author;

    bool operator==(const RolloutSpec&) const = default;
};

// A version on trial beside an endpoint's champion.
struct RolloutRecord {
    std::int64_t id = 0; // 0 until it is stored
    std::string endpoint;
    RolloutState state = RolloutState::Running;
    RolloutSpec plan;
    double started = 0;
    double ended = 0;
    std::string reason;                           // why it ended
    std::optional<api::RolloutEvidence> evidence; // from the last time it was judged
    std::string labelsStamp;                      // tells whether labels have arrived since then
};

class EndpointStore {
public:
    explicit EndpointStore(Database& database) : m_database(database) {}

    std::vector<EndpointRecord> all();
    std::optional<EndpointRecord> find(const std::string& name);
    void save(const EndpointRecord& endpoint);
    // Also removes the endpoint's alerts and rollouts.
    void remove(const std::string& name);

    // Returns the findings of the endpoint's last check.
    Strings alerting(const std::string& name);
    void setAlerting(const std::string& name, const Strings& findings);
    void addAlert(const std::string& name, const std::string& model, const std::string& text);
    // Newest first.
    std::vector<api::EndpointAlert> alerts(const std::string& name, int limit);

    // `state` is Waiting or Running.
    std::optional<RolloutRecord> rollout(const std::string& endpoint, RolloutState state);
    // Newest first.
    std::vector<RolloutRecord> rollouts(const std::string& endpoint, std::int64_t limit);
    void save(RolloutRecord& rollout);
    void end(RolloutRecord rollout, RolloutState state, const std::string& reason);

private:
    Database& m_database;
};

} // namespace trainyard
