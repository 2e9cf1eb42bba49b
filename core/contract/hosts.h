#pragma once

#include "contract/charts.h"

namespace trainyard::api {

// Why a GPU runs below its highest clock. A busy, healthy card is often at its power limit.
enum class Throttling : std::uint8_t { None, PowerLimit, Heat, Hardware };

inline const auto& enumNames(Throttling /*throttling*/)
{
    static constexpr std::array<std::string_view, 4> kNames = {"none", "power_limit", "heat", "hardware"};
    return kNames;
}

struct GpuProcess {
    int pid = 0;
    std::string name; // empty, like `user`, if the process is outside the agent's container
    std::string user;
    std::optional<double> memory;
    bool inStep = false;
};

// In percent, bytes, watts, degrees Celsius and megahertz. What the driver does not give is empty.
struct GpuReading {
    std::string uuid;
    int index = 0;    // nvidia-smi's
    IfSet<int> slice; // a card under MIG is listed as its slices, which share its index
    std::string name;
    bool lost = false; // it no longer answers the driver
    std::optional<double> utilisation;
    std::optional<double> memory;
    std::optional<double> memoryTotal;
    std::optional<double> power;
    std::optional<double> powerLimit;
    std::optional<double> temperature;
    std::optional<double> capability;
    std::optional<double> clock;
    std::optional<Throttling> throttling;
    std::optional<double> memoryErrors; // those that could not be corrected, since the driver was loaded
    IfAny<std::vector<GpuProcess>> processes;
};

// What an agent reports of its machine.
struct HostReading {
    int version = 1;
    double time = 0;
    std::string host;
    IfSet<std::string> target; // unless it is the engine's own machine
    int cpus = 0;
    IfSet<double> cpu; // busy, in percent. An agent's first reading lacks it
    IfSet<double> memory;
    IfSet<double> memoryTotal;
    IfSet<std::uint64_t> diskFree; // in the target's folder
    std::optional<double> cuda;    // the version that the driver offers
    std::vector<GpuReading> gpus;
    IfSet<std::string> noGpusBecause;
};

struct ReadHostHistory {
    std::string host;
    Whole<1> seconds; // default: 600
};

// Its axis is in seconds since 1970.
struct HostHistory {
    double from = 0;
    double to = 0;
    std::map<std::string, ChartLine> curves; // by series name
};

inline constexpr Route<NoParams, std::vector<HostReading>> listHosts{
    Method::Get, "/hosts", Role::Viewer, "Each host's latest reading, the engine's own first"};
inline constexpr Route<ReadHostHistory, HostHistory> getHostHistory{
    Method::Get, "/hosts/:host/history", Role::Viewer, "A host's readings over time"};

} // namespace trainyard::api
