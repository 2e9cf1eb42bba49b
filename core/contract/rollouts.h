#pragma once

#include "contract/comparisons.h"

namespace trainyard::api {

enum class RolloutState : std::uint8_t { Waiting, Running, Promoted, Withdrawn, Expired, Replaced };

inline const auto& enumNames(RolloutState /*state*/)
{
    static constexpr std::array<std::string_view, 6> kNames = {"waiting",   "running", "promoted",
                                                               "withdrawn", "expired", "replaced"};
    return kNames;
}

inline std::string rolloutStateName(RolloutState state)
{
    return std::string(enumNames(state).at(static_cast<std::size_t>(state)));
}

// The candidate's errors or latency, compared with the champion's.
enum class RolloutHealth : std::uint8_t { Fine, Worse, Inconclusive };

inline const auto& enumNames(RolloutHealth /*health*/)
{
    static constexpr std::array<std::string_view, 3> kNames = {"fine", "worse", "inconclusive"};
    return kNames;
}

// How one version has answered since the rollout began. Latencies are in seconds.
struct RolloutSide {
    std::int64_t requests = 0;
    std::int64_t errors = 0;
    std::optional<double> p50;
    std::optional<double> p95;
};

// Absent until both versions have been scored, and null if the rows do not define it.
using LabelScore = IfSet<std::optional<double>>;

// The candidate's score on the labelled requests, compared with the champion's.
struct LabelEvidence {
    std::int64_t rows = 0;
    Verdict verdict = Verdict::Inconclusive;
    bool noWorse = false;            // by more than the margin
    std::optional<double> lastLabel; // when the endpoint last received one
    IfSet<std::string> metric;       // once both versions have been scored
    LabelScore champion;
    LabelScore candidate;
    LabelScore delta; // the candidate's score minus the champion's
    LabelScore gain;  // the delta, signed so that more is better
    LabelScore margin;
    IfSet<std::optional<std::tuple<double, double>>> interval; // low and high, of the delta
};

// For a field that may be absent or null: empty in both cases.
template <typename T>
std::optional<T> flattened(const IfSet<std::optional<T>>& field)
{
    return field ? *field : std::nullopt;
}

struct RolloutEvidence {
    RolloutSide champion;
    RolloutSide candidate;
    RolloutHealth errors = RolloutHealth::Inconclusive;
    RolloutHealth latency = RolloutHealth::Inconclusive;
    std::optional<LabelEvidence> labels;
};

// A candidate version on trial beside an endpoint's champion.
struct Rollout {
    std::int64_t id = 0;
    RolloutState state = RolloutState::Running;
    std::string candidate; // NAME@VERSION
    std::string champion;
    int percent = 0;
    bool shadow = false;               // the candidate only gets copies of the requests
    Strings aliases;                   // that move to the candidate when it is promoted
    std::map<std::string, Json> rules; // as rolloutOptions() declares them
    double started = 0;
    std::optional<double> ended;
    std::optional<RolloutEvidence> evidence;
    std::string reason; // why it ended, or what it waits for

    std::int64_t minRequests() const { return Json(rules).value("min_requests", std::int64_t{0}); }
};

struct ListRollouts {
    std::string endpoint;
    Whole<1, 10'000> limit; // default: 20
};

inline constexpr Route<ListRollouts, std::vector<Rollout>> listRollouts{
    Method::Get, "/endpoints/:endpoint/rollouts", Role::Viewer,
    "Judges the running rollout, and lists it before the earlier ones"};

} // namespace trainyard::api
