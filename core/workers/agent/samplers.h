#pragma once

#include "workers/agent/nvml.h"
#include "workers/agent/rank_processes.h"

#include <map>

// Both samplers return readings, as protocol/readings.h describes them.
namespace trainyard {

class HostSampler {
public:
    // The first reading has no `cpu`, which is a rate.
    Json sample();

private:
    Nvml m_nvml;
    int m_samples = 0;
    double m_busyTicks = 0;
    double m_allTicks = 0;
};

// This process's descendants, and the processes that have the variable `marker` ("NAME=value") if that is
// given.
std::vector<int> ownFamily(const std::string& marker);

// Samples this process's family, and the GPUs that they use. `cpu` is 100 for each busy core.
class FamilySampler {
public:
    FamilySampler(double started, std::string marker) : m_time(started), m_marker(std::move(marker)) {}
    Json sample();
    // Notes what each rank is doing. Call it several times between two samples.
    void glance();

private:
    struct RankGlances {
        RankProcess process;
        double count = 0;
        double waiting = 0;
        double loading = 0;
    };
    struct GpuUse {
        double seconds = 0;
        std::optional<double> joules;
        std::optional<double> counter;
    };

    Json readRanks(const std::vector<int>& family);
    void findGpus(const std::vector<int>& family);
    std::vector<std::size_t> assignedGpus() const;
    Json readGpu(std::size_t gpu, double interval);

    Nvml m_nvml;
    double m_time;
    std::string m_marker;
    double m_cpuSeconds = 0;
    std::map<std::size_t, GpuUse> m_gpus;
    std::vector<RankGlances> m_ranks;
};

} // namespace trainyard
