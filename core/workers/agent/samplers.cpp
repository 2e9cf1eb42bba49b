#include "workers/agent/samplers.h"

#include "base/clock.h"
#include "base/process.h"
#include "base/process_table.h"
#include "protocol/agent_record.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <numeric>

#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

namespace trainyard {
namespace {

Json emptyReading()
{
    std::array<char, 256> host{};
    ::gethostname(host.data(), host.size() - 1);
    return {{"version", 1}, {"time", now()}, {"host", host.data()}, {"gpus", Json::array()}};
}

std::map<std::string, double> memoryFigures()
{
    std::map<std::string, double> bytes;
    std::ifstream file("/proc/meminfo");
    std::string name;
    std::string unit;
    for (double kilobytes = 0; file >> name >> kilobytes && std::getline(file, unit);)
        bytes[name] = kilobytes * 1024;
    return bytes;
}

// Leaves the command's other arguments out, since they may hold secrets.
Json describeGpuProcess(const Nvml::Process& process)
{
    Json described = {{"pid", process.pid},
                      {"name", ""},
                      {"user", ""},
                      {"memory", process.memory ? Json(*process.memory) : Json()},
                      {"in_step", variablesOf(process.pid).contains(kMarkerVariable)}};
    const auto state = stateOf(process.pid);
    struct stat folder{};
    if (!state || ::stat(phrase("/proc/%1", process.pid).c_str(), &folder) != 0)
        return described;
    const Strings words = split(readProcFile(process.pid, "cmdline"), '\0');
    const bool runsScript = words.size() > 1 && words[1].ends_with(".py");
    described["name"] = runsScript ? fs::path(words[1]).filename().native() : state->name;
    const passwd* owner = ::getpwuid(folder.st_uid);
    described["user"] = owner ? std::string(owner->pw_name) : toText(folder.st_uid);
    return described;
}

} // namespace

std::vector<int> ownFamily(const std::string& marker)
{
    std::vector<int> family = descendantsOf(::getpid());
    for (const int pid : marker.empty() ? std::vector<int>() : processesWithVariable(marker)) {
        if (pid != ::getpid() && !contains(family, pid))
            family.push_back(pid);
    }
    return family;
}

Json HostSampler::sample()
{
    Json reading = emptyReading();
    // user, nice, system, idle, iowait, irq, softirq, steal
    std::array<double, 8> ticks{};
    std::ifstream stat("/proc/stat");
    stat.ignore(3);
    for (double& count : ticks)
        stat >> count;
    const double all = std::accumulate(ticks.begin(), ticks.end(), 0.0);
    const double busy = all - ticks[3] - ticks[4];
    if (m_allTicks > 0 && all > m_allTicks)
        reading["cpu"] = std::clamp(100 * (busy - m_busyTicks) / (all - m_allTicks), 0.0, 100.0);
    std::tie(m_busyTicks, m_allTicks) = std::pair(busy, all);
    reading["cpus"] = ::sysconf(_SC_NPROCESSORS_ONLN);

    if (auto memory = memoryFigures(); memory.contains("MemAvailable:")) {
        reading["memory"] = memory["MemTotal:"] - memory["MemAvailable:"];
        reading["memory_total"] = memory["MemTotal:"];
    }
    // The driver may be loaded later.
    if (m_nvml.gpuCount() == 0 && ++m_samples % 5 == 0)
        m_nvml = Nvml();
    reading["cuda"] = m_nvml.cudaVersion();
    for (std::size_t gpu = 0; gpu < m_nvml.gpuCount(); ++gpu) {
        Json& entry = reading["gpus"].emplace_back(m_nvml.read(gpu));
        for (const auto& process : m_nvml.processesOn(gpu))
            entry["processes"].push_back(describeGpuProcess(process));
    }
    if (m_nvml.gpuCount() == 0)
        reading["no_gpus_because"] = m_nvml.absenceCause();
    return reading;
}

Json FamilySampler::sample()
{
    Json reading = emptyReading();
    const double interval = std::max(1e-3, now() - std::exchange(m_time, now()));
    const std::vector<int> family = ownFamily(m_marker);
    double cpuSeconds = usageOf(::getpid()).endedChildrenSeconds;
    double memory = 0;
    for (const int pid : family) {
        const ProcessUsage usage = usageOf(pid);
        cpuSeconds += usage.ownSeconds + usage.endedChildrenSeconds;
        memory += usage.residentBytes;
    }
    // A process that ends during the count is missed once, so the total can seem to fall.
    cpuSeconds = std::max(cpuSeconds, m_cpuSeconds);
    reading["cpu"] = 100 * (cpuSeconds - std::exchange(m_cpuSeconds, cpuSeconds)) / interval;
    reading["memory"] = memory > 0 ? Json(memory) : Json();

    reading["ranks"] = readRanks(family);
    findGpus(family);
    for (const auto& used : m_gpus)
        reading["gpus"].push_back(readGpu(used.first, interval));
    return reading;
}

void FamilySampler::glance()
{
    for (auto& rank : m_ranks) {
        const Activity activity = activityOf(rank.process);
        ++rank.count;
        rank.waiting += activity == Activity::Waiting ? 1 : 0;
        rank.loading += activity == Activity::Loading ? 1 : 0;
    }
}

Json FamilySampler::readRanks(const std::vector<int>& family)
{
    Json ranks = Json::array();
    for (const auto& [process, count, waiting, loading] : std::exchange(m_ranks, {})) {
        if (count > 0)
            ranks.push_back({{"rank", process.rank ? Json(*process.rank) : Json()},
                             {"waiting", waiting / count},
                             {"loading", loading / count}});
    }
    for (const auto& process : rankProcessesIn(family))
        m_ranks.push_back({process});
    return ranks;
}

// A GPU stays the step's once it has been: a lost one lists no process.
void FamilySampler::findGpus(const std::vector<int>& family)
{
    for (const std::size_t gpu : assignedGpus())
        m_gpus.try_emplace(gpu);
    for (std::size_t gpu = 0; gpu < m_nvml.gpuCount(); ++gpu) {
        if (!m_gpus.contains(gpu) && std::ranges::any_of(m_nvml.processesOn(gpu), [&](const auto& process) {
                return contains(family, process.pid);
            }))
            m_gpus.try_emplace(gpu);
    }
}

// The only clue in a container, where the driver's process ids are not ours, and under WSL.
std::vector<std::size_t> FamilySampler::assignedGpus() const
{
    const Strings uuids = split(environmentValue("TRAINYARD_GPU_UUIDS"), ',');
    std::vector<std::size_t> gpus;
    for (std::size_t gpu = 0; gpu < m_nvml.gpuCount(); ++gpu) {
        if (contains(uuids, m_nvml.uuid(gpu)))
            gpus.push_back(gpu);
    }
    return gpus;
}

Json FamilySampler::readGpu(std::size_t gpu, double interval)
{
    Json reading = m_nvml.read(gpu);
    GpuUse& use = m_gpus[gpu];
    const auto counter = m_nvml.joulesSinceDriverLoad(gpu);
    if (counter && use.counter && *counter >= *use.counter)
        use.joules = use.joules.value_or(0) + *counter - *use.counter;
    else if (reading["power"].is_number())
        use.joules = use.joules.value_or(0) + reading["power"].get<double>() * interval;
    use.counter = counter;
    use.seconds += interval;
    reading["seconds"] = use.seconds;
    reading["joules"] = use.joules ? Json(*use.joules) : Json();
    return reading;
}

} // namespace trainyard
