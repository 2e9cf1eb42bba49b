#pragma once

#include "contract/runs.h"

namespace trainyard::api {

// A trace of PyTorch's profiler among a step's files.
struct TraceFile {
    std::string step;
    std::string path;

    bool operator==(const TraceFile&) const = default;
};

struct KernelCost {
    std::string name;
    std::int64_t calls = 0;
    double seconds = 0; // without the operations that it calls
};

// Times are in seconds. Compute, communication and idle add up to the whole; communication that overlaps
// compute counts as compute.
struct TraceSummary {
    Inline<TraceFile> file;
    IfSet<int> rank;
    bool onGpu = false; // the figures are the GPU's, and not the CPU's
    double seconds = 0;
    double compute = 0;
    double communication = 0;
    double idle = 0;
    std::vector<KernelCost> kernels; // the ten costliest
    IfAny<std::string> problem;      // why not all of the file could be read
};

enum class SpanKind : std::uint8_t { Compute, Communication, Other };

inline const auto& enumNames(SpanKind /*kind*/)
{
    static constexpr std::array<std::string_view, 3> kNames = {"compute", "communication", "other"};
    return kNames;
}

// One event, or a run of events that are each narrower than a column.
struct TraceSpan {
    double start = 0;
    double seconds = 0;
    int depth = 0;
    SpanKind kind = SpanKind::Other;
    std::string name; // of the first
    std::int64_t count = 1;
};

// A thread, or a stream of a GPU.
struct TraceLane {
    std::string name;
    int depth = 1;
    std::vector<TraceSpan> spans;
};

struct ReadTrace {
    std::string run;
    std::string step;
    std::string path;
    Whole<0, INT64_MAX> from; // in nanoseconds since the first event. Default: the whole trace
    Whole<0, INT64_MAX> to;
    Whole<1, 10'000> columns; // Default: 1,000
};

// In seconds since the first event.
struct TraceTimeline {
    double seconds = 0; // of the whole trace
    std::vector<TraceLane> lanes;
};

inline constexpr Route<RunRef, std::vector<TraceFile>> listTraces{
    Method::Get, "/runs/:run/traces", Role::Viewer, "Lists the profiler traces that a run left"};
inline constexpr Route<RunRef, std::vector<TraceSummary>> summariseTraces{
    Method::Get, "/runs/:run/profile", Role::Viewer, "Where each rank's time went, from the profiler traces"};
inline constexpr Route<ReadTrace, TraceTimeline> readTrace{Method::Get, "/runs/:run/steps/:step/trace",
                                                           Role::Viewer, "A profiler trace as a timeline"};

} // namespace trainyard::api
