#pragma once

#include "contract/health.h"

// What a diagnosis is made from. The rules are functions of these values, without I/O.
namespace trainyard {

// A GPU's readings of about the last minute, oldest first. There is at least one.
struct GpuTrack {
    std::string host;
    std::vector<std::pair<double, api::GpuReading>> readings; // with their times

    const api::GpuReading& latest() const { return readings.back().second; }
};

// How a rank has lately spent its time, as shares.
struct RankShares {
    double waiting = 0; // for the other ranks
    double loading = 0;
};

// A metric's course: the means of up to 200 equal stretches.
struct MetricCourse {
    std::string name;
    std::vector<double> values;
    std::vector<std::int64_t> steps; // where each stretch begins
};

// The least memory in use in each of 12 equal stretches of the training.
struct MemoryCourse {
    int rank = 0;
    std::string gpu; // its name; empty for the host's memory
    std::vector<double> bytes;
    double seconds = 0;
    std::optional<double> limit;
};

struct StepEvidence {
    bool ownCode = false; // the built-in trainers keep their best epoch by themselves
    bool even = true;     // all ranks do the same work
    double patience = 45; // how long a trend must last, in seconds
    std::vector<GpuTrack> gpus;
    bool advancing = false; // it has logged metrics throughout the last readings
    // By rank. The step's own timeline/ metrics if it has them, or else what the agents have seen.
    std::map<int, RankShares> shares;
    bool sharesReported = false;
    double sharesSeconds = 0;
    std::vector<MetricCourse> metrics;
    std::vector<MemoryCourse> memory;
    std::vector<api::RankStack> stacks; // if every rank is silent
    double silentSeconds = 0;
    bool stalled = false; // for longer than is usual for it
};

} // namespace trainyard
