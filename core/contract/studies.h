#pragma once

#include "contract/runs.h"

namespace trainyard::api {

// A tuned parameter, with either a range or a list of values.
struct TunedParameter {
    std::string name;
    std::string type;
    IfSet<std::string> scale; // absent for a categorical one
    IfSet<double> min;
    IfSet<double> max;
    IfSet<std::vector<Json>> values;
};

// A step's `tune`, with its defaults filled in.
struct TuneSettings {
    std::string metric;
    std::string goal;
    std::string measurement;
    std::string search;
    int trials = 0;
    int parallel = 1;
    int maxFailed = 0;
    std::string stopping;
    int warmup = 0;
    std::int64_t seed = 0;
    std::vector<TunedParameter> space;
};

// The states of a step, in the same order, and Stopped for a trial that early stopping ended.
enum class TrialState : std::uint8_t {
    Pending,
    Queued,
    Running,
    Succeeded,
    Cached,
    Failed,
    Rejected,
    Cancelled,
    Skipped,
    Paused,
    Stopped
};

inline const auto& enumNames(TrialState /*state*/)
{
    static constexpr std::array<std::string_view, 11> kNames = {"pending", "queued", "running",  "succeeded",
                                                                "cached",  "failed", "rejected", "cancelled",
                                                                "skipped", "paused", "stopped"};
    return kNames;
}

inline std::string trialStateName(TrialState state)
{
    return std::string(enumNames(state).at(static_cast<std::size_t>(state)));
}

constexpr TrialState trialStateOf(State state)
{
    static_assert(static_cast<int>(State::Skipped) == static_cast<int>(TrialState::Skipped));
    return static_cast<TrialState>(state);
}

// Means of the study's metric, by the number of the report.
struct TrialCurve {
    std::vector<std::int64_t> report;
    Gapped value;
};

struct Trial {
    int number = 0;
    Json values; // of the tuned parameters, by name
    TrialState state = TrialState::Pending;
    std::string reason;
    std::optional<double> value; // its result, or what it has reached so far; null unless that is finite
    std::int64_t reports = 0;
    int attempts = 0;
    std::optional<double> started;
    std::optional<double> ended;
    // Where its log and metrics are, once it has started.
    IfAny<std::string> run;
    IfAny<std::string> step;
    IfSet<TrialCurve> curve;

    // From `started` to `ended`, or to `now`.
    std::optional<double> elapsedSeconds(double now) const
    {
        return started ? std::optional(ended.value_or(now) - *started) : std::nullopt;
    }
};

struct StudyBest {
    int number = 0;
    double value = 0;
    Json values;
};

// A cached step shows the study that it was cached from.
struct StudySummary {
    std::string run;
    std::string pipeline;
    std::string step;
    State state = State::Pending;
    std::string reason;
    std::optional<double> started;
    std::optional<double> ended;
    TuneSettings tune;
    std::int64_t endedTrials = 0;
    std::optional<StudyBest> best; // null until a trial has succeeded
};

struct Study {
    Inline<StudySummary> summary;
    std::vector<Trial> trials;
};

struct ListStudies {
    Whole<1> limit; // Default: 100
};

struct GetStudy {
    std::string run;
    std::string step; // needed if the run has several studies
    bool curves = false;
};

inline constexpr Route<ListStudies, std::vector<StudySummary>> listStudies{
    Method::Get, "/studies", Role::Viewer, "Lists studies, newest first"};
inline constexpr Route<RunRef, std::vector<StudySummary>> listRunStudies{
    Method::Get, "/runs/:run/studies", Role::Viewer, "Lists the studies that a run has begun"};
inline constexpr Route<GetStudy, Study> getStudy{Method::Get, "/runs/:run/study", Role::Viewer,
                                                 "A study with its trials"};
inline constexpr Route<GetStudy, CsvAnswer> getStudyCsv{Method::Get, "/runs/:run/study", Role::Viewer,
                                                        "A study's trials as CSV", "format=csv"};

} // namespace trainyard::api
