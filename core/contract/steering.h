#pragma once

#include "contract/runs.h"
#include "contract/training_steps.h"

namespace trainyard::api {

struct SavedCheckpoint {
    std::optional<std::int64_t> number; // a built-in trainer's step, or the number in a script's file name
    double time = 0;                    // when it was written
    std::uint64_t size = 0;
};

// What can be done with one step that has begun.
struct StepSteering {
    std::string step;
    std::string uses;
    State state = State::Pending;
    std::vector<SavedCheckpoint> checkpoints; // those that a fork can start from, oldest first
    Texts settings;                           // those that a fork may change, with their values
    bool mayFinish = false;
    IfAny<std::string> pauseWarning;  // what a pause may cost
    IfAny<std::string> finishWarning; // why finishing early may fail
};

struct FinishRequest {
    std::string step; // default: the only one that may finish early
};

struct FinishEarly {
    std::string run;
    FinishRequest body;
};

struct ForkRequest {
    Whole<0, INT64_MAX> at; // the newest checkpoint up to this number. Default: the newest
    Texts set;
    IfSet<Texts> environment;
    IfSet<std::string> id; // as in a Submission
};

struct ForkRun {
    std::string run;
    std::string step;
    ForkRequest body;
};

inline constexpr Route<RunRef, std::vector<StepSteering>> getSteering{
    Method::Get, "/runs/:run/steering", Role::Viewer,
    "Each step's checkpoints, and what stopping it would cost"};
inline constexpr Route<RunRef, Run> pauseRun{Method::Post, "/runs/:run/pause", Role::Runner,
                                             "Begins to pause a run"};
inline constexpr Route<RunRef, Run> resumeRun{Method::Post, "/runs/:run/resume", Role::Runner,
                                              "Resumes a paused run"};
inline constexpr Route<FinishEarly, Run> finishEarly{Method::Post, "/runs/:run/finish", Role::Runner,
                                                     "Stops a training and keeps its best result so far"};
inline constexpr Route<ForkRun, Run> forkRun{Method::Post, "/runs/:run/steps/:step/fork", Role::Runner,
                                             "Starts a new run from a step's checkpoint"};

} // namespace trainyard::api
