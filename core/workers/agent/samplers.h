#pragma once

#include "workers/agent/nvml.h"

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

// Samples this process's descendants, and the GPUs that they use. `cpu` is 100 for each busy core.
class FamilySampler {
public:
    // It also covers the processes that have the variable `marker` ("NAME=value"), if that is given.
    FamilySampler(double started, std::string marker) : m_time(started), m_marker(std::move(marker)) {}
    Json sample();

private:
    struct GpuUse {
        double seconds = 0;
        std::optional<double> joules;
        std::optional<double> counter;
    };

    void findGpus(const std::vector<int>& family);
    std::vector<std::size_t> assignedGpus() const;
    Json readGpu(std::size_t gpu, double interval);

    Nvml m_nvml;
    double m_time;
    std::string m_marker;
    double m_cpuSeconds = 0;
    std::map<std::size_t, GpuUse> m_gpus;
};

} // namespace trainyard
