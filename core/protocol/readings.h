#pragma once

#include "base/json.h"

#include <array>
#include <string>
#include <utility>
#include <vector>

// A reading is one line of JSON from an agent, of a step's process or of a whole host:
//   {version, time, host, cpu, memory, gpus: [{uuid, index, name, utilisation, memory, memory_total, power,
//    power_limit, temperature, lost, capability}]}
// in percent, bytes, watts and degrees Celsius. What the driver does not give is null. A process's GPUs also
// have `seconds` and `joules`, the totals so far; a host also has `cpus`, `memory_total`, the
// driver's version of `cuda`, and `no_gpus_because`. A card under MIG is listed as its slices, which have its
// `index` and their own `slice`.
namespace trainyard {

// Readings are stored as series whose names start with this prefix. The name of a GPU's series ends in @UUID.
constexpr std::string_view kReadingPrefix = "trainyard/";

inline constexpr std::array kReadingFields = {"gpu_utilisation", "gpu_memory", "gpu_power",
                                              "gpu_temperature", "cpu",        "memory"};

inline bool isReadingName(std::string_view name)
{
    return name.starts_with(kReadingPrefix);
}

// Returns the values that the reading has, by series name.
std::vector<std::pair<std::string, double>> readingValues(const Json& reading);

} // namespace trainyard
