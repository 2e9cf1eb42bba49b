#pragma once

#include "contract/route.h"
#include "contract/states.h"

namespace trainyard::api {

struct RunRef {
    std::string run; // an id, the start of one, or "latest"
};

struct StepRef {
    std::string run;
    std::string step;
};

struct Output {
    std::string type;
    std::string digest;
    std::uint64_t size = 0;
    IfSet<Json> value;        // of a value port
    IfAny<std::string> path;  // of any other, on the engine's machine
    IfSet<std::size_t> count; // of a list
};

using Outputs = std::map<std::string, Output>; // by port

struct KeptFiles {
    std::size_t count = 0;
    std::uint64_t size = 0;
    std::string folder;
};

struct IterationCounts {
    int total = 0;
    int ended = 0;
    int failed = 0;
};

struct TrialCounts {
    int ended = 0;
    int total = 0;
};

struct BestTrial {
    int number = 0;
    std::string step;
    std::string metric;
    double value = 0;
    Json values; // of the tuned parameters, by name
};

// What only some steps have. It is stored with the step under these names.
struct StepDetails {
    IfAny<Strings> warnings;
    IfSet<KeptFiles> kept;
    // After a failure.
    IfSet<int> rank;
    IfSet<Strings> logTail;
    IfSet<int> exitCode;
    IfSet<int> signal;
    IfSet<Json> item; // of an iteration
    IfSet<IterationCounts> iterations;
    IfSet<TrialCounts> trials;
    IfSet<BestTrial> bestTrial;
    IfSet<std::string> reasonToRun; // while `reason` says what it waits for
};

struct Step {
    State state = State::Pending;
    std::string reason;
    std::string uses;
    int position = 0;
    int workers = 1;
    int attempts = 0;
    std::optional<double> started;
    std::optional<double> ended;
    Outputs outputs;
    Metrics metrics;            // the last value of each
    IfSet<bool> metricsFromLog; // set if they were read from what the step printed
    IfAny<Strings> roles;       // by rank, unless all are workers
    IfSet<StepRef> cachedFrom;
    IfSet<double> progress;
    Inline<StepDetails> details;
    IfSet<double> waited;       // seconds in pauses that are over
    IfSet<double> waitingSince; // since a pause ended its last attempt
};

struct ForkOrigin {
    std::string run;
    std::string step;
    std::optional<std::int64_t> at; // the checkpoint's number
};

// How a run was forked. Only the engine makes one.
struct Fork {
    ForkOrigin of;
    Texts settings;
    std::string digest;     // of the checkpoint's files
    std::int64_t maker = 0; // the id of the step that wrote them
    double savedAt = 0;
    // What a built-in trainer's checkpoint was made with.
    Json options;
    std::vector<Json> sources;
};

struct Run {
    std::string id;
    std::string pipeline;
    std::string file;
    Json params;
    std::string source; // pipeline, mlflow, vertex, tensorboard or wandb
    std::string name;
    std::string note;
    Texts tags;
    std::string project;
    State state = State::Pending;
    std::string reason;
    bool cancelling = false;
    double started = 0;
    std::optional<double> ended;
    IfAny<std::string> retryOf;
    IfAny<std::map<std::string, Step>> steps; // by whole name. A list of runs and an event leave them out
    IfSet<bool> pausing;
    IfSet<double> waited;       // seconds in which it was queued or paused, before `waitingSince`
    IfSet<double> waitingSince; // while it is queued or paused
    IfSet<ForkOrigin> forkOf;
};

struct AttemptNode {
    std::string host;
    Strings gpus;
    IfSet<Strings> visibleGpus;
};

struct Attempt {
    int number = 0;
    State state = State::Running;
    std::string reason;
    double started = 0;
    std::optional<double> ended;
    Strings gpus;
    std::string target;
    std::optional<std::vector<AttemptNode>> nodes;
    std::vector<std::uint64_t> logSizes; // by rank
};

// All that the engine needs to plan or run a pipeline. It is also the stored form.
struct Submission {
    IfSet<int> version;
    Required<std::string> text;
    std::string file = "/pipeline.yaml";
    std::string callerFolder = "/";
    std::map<std::string, Json> params;
    std::string target;
    std::map<std::string, Json> snapshots; // each a FileTree, by role and path
    std::string until;
    Strings force;
    bool noCache = false;
    bool noContainers = false;
    Json project;
    IfAny<std::string> projectName; // what the run is filed under
    std::string retryOf;
    IfSet<Fork> fork; // ignored in a request
    // These two are never stored.
    IfSet<Texts> environment;
    IfSet<std::string> id; // for the new run, so that repeating the request starts no second one
};

struct PlannedStep {
    bool cached = false;
    std::string reason;
    int position = 0;
    IfSet<Outputs> outputs;
    IfSet<bool> skipped;
    IfSet<double> lastSeconds;
    IfSet<StepRef> cachedFrom;
};

struct Plan {
    std::string pipeline;
    std::map<std::string, PlannedStep> steps;
};

struct Submit {
    Submission body;
};

struct ListRuns {
    Whole<1> limit;
    Whole<0> offset;
    bool steps = false;
};

inline constexpr Route<Submit, Plan> planRun{Method::Post, "/plans", Role::Runner,
                                             "Says which steps would run, and why"};
inline constexpr Route<Submit, Run> startRun{Method::Post, "/runs", Role::Runner, "Starts a run"};
inline constexpr Route<ListRuns, std::vector<Run>> listRuns{Method::Get, "/runs", Role::Viewer,
                                                            "Lists runs, newest first"};
inline constexpr Route<RunRef, Run> getRun{Method::Get, "/runs/:run", Role::Viewer, "A run with its steps"};
inline constexpr Route<RunRef, Submission> getSubmission{Method::Get, "/runs/:run/submission", Role::Viewer,
                                                         "What a run was started from"};
inline constexpr Route<RunRef, Run> cancelRun{Method::Post, "/runs/:run/cancel", Role::Runner,
                                              "Cancels a run"};
inline constexpr Route<StepRef, std::vector<Attempt>> listAttempts{
    Method::Get, "/runs/:run/steps/:step/attempts", Role::Viewer, "A step's attempts"};

// The run's name, or else its pipeline's.
inline std::string titleOf(const Run& run)
{
    return run.name.empty() ? run.pipeline : run.name;
}

// Queued for a run that is going, but whose steps all wait for their turn.
inline State shownState(const Run& run)
{
    return run.state == State::Running && run.waitingSince ? State::Queued : run.state;
}

// These leave out pauses, and the time in which a whole run was queued.
inline double secondsAtWork(const Run& run, double now)
{
    return run.waitingSince.value_or(run.ended.value_or(now)) - run.started - run.waited.value_or(0);
}

inline std::optional<double> secondsAtWork(const Step& step, double now)
{
    if (!step.started)
        return std::nullopt;
    return step.waitingSince.value_or(step.ended.value_or(now)) - *step.started - step.waited.value_or(0);
}

} // namespace trainyard::api
