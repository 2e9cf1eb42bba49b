#pragma once

#include "base/json.h"

#include <optional>
#include <string>
#include <vector>

struct nvmlDevice_st;

namespace trainyard {

// NVIDIA's management library, loaded at run time. Without it there are simply no GPUs.
class Nvml {
public:
    Nvml();

    // Says why no GPU was found. Empty if there is one.
    const std::string& absenceCause() const { return m_absenceCause; }
    // Such as 12.4; null without a driver.
    Json cudaVersion() const;
    std::size_t gpuCount() const { return m_gpus.size(); }
    const std::string& uuid(std::size_t gpu) const { return m_gpus[gpu].uuid; }

    // Returns one entry of a reading's `gpus`. Each value is queried separately, since any may be
    // unsupported.
    Json read(std::size_t gpu) const;
    std::optional<double> joulesSinceDriverLoad(std::size_t gpu) const;
    struct Process {
        int pid = 0; // in a container, it may be the id that the host knows
        std::optional<double> memory;
    };
    std::vector<Process> processesOn(std::size_t gpu) const;

private:
    struct Gpu {
        nvmlDevice_st* handle = nullptr;
        unsigned index = 0;
        std::string uuid;
        std::string name;
        nvmlDevice_st* card = nullptr; // differs from `handle` for a MIG slice
        int slice = -1;
    };

    template <typename Function, typename... Arguments>
    int call(const char* symbol, Arguments... arguments) const;

    int add(Gpu gpu);
    Json throttlingOf(nvmlDevice_st* card) const;

    void* m_library;
    std::string m_absenceCause;
    std::vector<Gpu> m_gpus;
};

} // namespace trainyard
