#pragma once

#include "contract/hosts.h"

namespace trainyard::api {

// Something that is wrong, in three sentences.
struct Finding {
    std::string kind;
    std::string text;
    std::string evidence;
    std::string advice;
    IfAny<std::string> run;
    IfAny<std::string> step;
    IfAny<std::string> gpu; // its UUID

    bool operator==(const Finding&) const = default;
};

struct GpuHolder {
    std::string run;
    std::string title; // the run's
    std::string step;
};

struct GpuStatus {
    std::string host;
    Inline<GpuReading> reading;
    Gapped history; // of its utilisation, oldest first
    std::vector<GpuHolder> steps;
};

// A step that waits for resources, or holds them.
struct QueueEntry {
    std::string run;
    std::string title;
    std::string step;
    State state = State::Queued;
    std::string reason;
    std::string target;
    int workers = 1;
    Strings gpus;     // the UUIDs of those that it holds
    bool even = true; // all its processes do the same work
    double since = 0; // when the attempt began; for a waiting step, the run
};

struct ComputeStatus {
    std::vector<Finding> findings;
    std::vector<GpuStatus> gpus;   // by host, the engine's own first
    std::vector<QueueEntry> queue; // the steps that wait, at most 200, and then those that run
    std::size_t waiting = 0;
};

struct StackFrame {
    std::string function;
    std::string file;
    int line = 0;

    bool operator==(const StackFrame&) const = default;
};

// Where a rank of a silent step stands.
struct RankStack {
    std::string step;
    int rank = 0;
    int pid = 0;
    std::string program;
    bool running = false;           // as opposed to waiting for something
    std::vector<StackFrame> frames; // of Python's main thread, the innermost first
    std::string problem;            // why there are no frames

    bool operator==(const RankStack&) const = default;
};

struct Diagnosis {
    std::vector<Finding> findings;
    std::vector<RunAlert> alerts; // those that no finding repeats
    // Those of the running steps. If none runs, each GPU's mean use and power, and its peak memory and heat.
    std::vector<GpuStatus> gpus;
    bool live = false;
    std::vector<RankStack> stacks;
};

inline constexpr Route<NoParams, ComputeStatus> getComputeStatus{
    Method::Get, "/compute", Role::Viewer, "Every GPU with its holders and its troubles, and the queue"};
inline constexpr Route<RunRef, Diagnosis> diagnoseRun{
    Method::Get, "/runs/:run/diagnosis", Role::Viewer,
    "What is wrong with a run, its GPUs, and where silent ranks stand"};

// The finding's sentences as one text.
inline std::string wholeText(const Finding& finding)
{
    return join({finding.text, finding.evidence, finding.advice}, " ");
}

// Such as "train.py:42 (all_reduce)": the innermost line of the user's own code, and the innermost function.
std::string placeOf(const RankStack& stack);

} // namespace trainyard::api
