#include "scheduler/capacity.h"

#include "base/process.h"
#include "base/units.h"
#include "pipeline/compute.h"

#include <QThread>

#include <cmath>
#include <fstream>

#include <unistd.h>

namespace trainyard {

int availableCpus()
{
    if (const auto chosen = parseInteger(environmentValue("TRAINYARD_CPUS")); chosen && *chosen > 0)
        return static_cast<int>(std::min<std::int64_t>(*chosen, 65536));
    double quota = 0;
    double period = 0;
    std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period;
    const int allowed = QThread::idealThreadCount();
    return quota > 0 && period > 0 ? std::min(allowed, static_cast<int>(std::ceil(quota / period))) : allowed;
}

double availableMemory()
{
    if (const auto chosen = parseBytes(environmentValue("TRAINYARD_MEMORY")))
        return *chosen;
    double limit = 0;
    std::ifstream("/sys/fs/cgroup/memory.max") >> limit;
    const auto physical = static_cast<double>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE));
    return limit > 0 ? std::min(limit, physical) : physical;
}

} // namespace trainyard
