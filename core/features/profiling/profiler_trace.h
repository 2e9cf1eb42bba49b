#pragma once

#include "base/files.h"
#include "contract/profiles.h"

namespace trainyard {

// A trace of PyTorch's profiler, which is in Chrome's trace format.
struct ProfilerTrace {
    static constexpr std::size_t kMostEvents = 10'000'000;

    struct Event {
        double start = 0; // in seconds since the first event
        double seconds = 0;
        std::uint32_t name = 0;
        std::uint16_t depth = 0;
        api::SpanKind kind = api::SpanKind::Other;
    };
    struct Lane {
        std::string name;
        bool onGpu = false;
        int depth = 1;
        std::vector<Event> events; // by their start; one that encloses another comes first
    };

    std::optional<int> rank;
    double seconds = 0;
    Strings names;
    std::vector<Lane> lanes;
    std::string problem; // why not all of the file was read
};

// Looks at the name and the beginning of the file.
bool isProfilerTrace(const fs::path& file);
// The file may be gzipped. Of a torn one, the events before the tear are kept.
ProfilerTrace readProfilerTrace(const fs::path& file);

api::TraceSummary summaryOf(const ProfilerTrace& trace);
// Events that are narrower than a column are merged with their neighbours.
api::TraceTimeline timelineOf(const ProfilerTrace& trace, double from, double to, int columns);

} // namespace trainyard
