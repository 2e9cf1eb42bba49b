#pragma once

#include "base/json.h"
#include "protocol/agent_record.h"

#include <array>
#include <string>
#include <utility>
#include <vector>

// A reading is one line of JSON from an agent, of a step's process or of a whole host:
//   {version, time, host, cpu, memory, gpus: [{uuid, index, name, utilisation, memory, memory_total, power,
//    power_limit, temperature, lost, capability, clock, throttling, memory_errors}]}
// in percent, bytes, watts, degrees Celsius and megahertz. What the driver does not give is null. A card
// under MIG is listed as its slices, which have its `index` and their own `slice`.
//
// A host also has `cpus`, `memory_total`, the driver's version of `cuda`, `no_gpus_because`, and each GPU's
// `processes`. A process's GPUs also have `seconds` and `joules`, the totals so far. Its `ranks` are
// [{rank, waiting, loading}]: the shares of the time since the last reading in which each rank's main thread
// waited for another thread, and for data.
namespace trainyard {

// Readings are stored as series whose names start with this prefix. The name of a GPU's series ends in @UUID.
constexpr std::string_view kReadingPrefix = "trainyard/";

inline constexpr std::array kReadingFields = {"gpu_utilisation", "gpu_memory", "gpu_power",
                                              "gpu_temperature", "cpu",        "memory"};

inline bool isReadingName(std::string_view name)
{
    return name.starts_with(kReadingPrefix);
}

// It gets lines of {version, time, silent_since, stacks: [{rank, pid, program, running, frames, problem}]}
// while the process is silent, and one without stacks when it speaks again.
inline fs::path stacksFileOf(const ProcessFiles& files)
{
    return files.stem.native() + ".stacks";
}

// Returns the values that the reading has, by series name.
std::vector<std::pair<std::string, double>> readingValues(const Json& reading);

} // namespace trainyard
