#include "scheduler/gpu_ledger.h"

#include "base/units.h"
#include "pipeline/pipeline.h"
#include "protocol/gpu_selection.h"
#include "qt/tr.h"

#include <cmath>

namespace trainyard {
namespace {

double totalMemoryOf(const Json& gpu)
{
    return member(gpu, "memory_total").is_number() ? gpu.at("memory_total").get<double>() : 0;
}

std::string unsuitability(const Json& reading, const Json& gpu, const GpuDemand& demand)
{
    if (demand.joined && isGpuSlice(gpu))
        return Tr::tr("MIG slices cannot work together in one step.");
    if (totalMemoryOf(gpu) > 0 && demand.memory > totalMemoryOf(gpu))
        return Tr::tr("`gpu_memory` is %1, and the %2 has %3.", bytesText(demand.memory),
                      plainText(gpu.at("name")), bytesText(totalMemoryOf(gpu)));
    return demand.builtIn ? cudaWorkerFault(reading, gpu) : "";
}

} // namespace

GpuDemand GpuDemand::of(const Step& step)
{
    const Compute& compute = step.compute;
    return {.count = compute.perNode(&Pool::gpus),
            .memory = compute.gpuMemory,
            .joined = compute.total(&Pool::gpus) > 1,
            .builtIn = step.needsCudaWorker(),
            .seesFree = compute.seesFreeGpus};
}

int cpusBesideGpus(int wanted, int gpus, int machineCpus, const Json& reading)
{
    const auto all = static_cast<int>(member(reading, "gpus").size());
    return all == 0 ? wanted : std::min(wanted, machineCpus * gpus / all);
}

void OutsideGpuUse::update(const Json& reading, const Strings& held)
{
    for (const auto& gpu : member(reading, "gpus")) {
        const std::string uuid = gpu.at("uuid");
        m_shares[uuid] = contains(held, uuid) ? std::min(of(uuid), usedShareOfGpu(gpu)) : usedShareOfGpu(gpu);
    }
}

void GpuLedger::hold(const Strings& uuids, double memory)
{
    for (const auto& uuid : uuids)
        m_reserved[uuid] += memory > 0 ? memory : HUGE_VAL;
}

GpuLedger::Offer GpuLedger::offer(const Json& reading, const GpuDemand& demand) const
{
    Offer found;
    std::multimap<std::pair<long, bool>, std::string> byUse;
    for (const auto& gpu : selectedGpus(reading, demand.selection)) {
        if (std::string fault = unsuitability(reading, gpu, demand); !fault.empty()) {
            found.refusal = std::move(fault);
            continue;
        }
        ++found.present;
        const std::string uuid = gpu.at("uuid");
        const double total = totalMemoryOf(gpu);
        const double reserved = m_reserved.contains(uuid) ? m_reserved.at(uuid) : 0;
        const double taken =
            std::max(usedShareOfGpu(gpu), total > 0 ? m_outside.of(uuid) + reserved / total : 0);
        // Of a card whose size is unknown, a share takes all.
        const bool fits = demand.memory > 0 && total > 0 ? taken + demand.memory / total <= 1 + 1e-9
                                                         : reserved == 0 && !isFilledGpu(gpu);
        if (fits)
            byUse.emplace(std::pair(std::lround(taken * 50), m_expected.contains(uuid)), uuid);
        else if (reserved > 0 && std::isfinite(reserved))
            found.shared.push_back(uuid);
        else if (reserved == 0 && !m_distrusted.contains(uuid))
            found.filled.push_back(plainText(gpu.at("index")));
    }
    for (const auto& gpu : byUse)
        found.available.push_back(gpu.second);
    return found;
}

std::optional<Strings> GpuLedger::freeView(const Json& reading, const GpuDemand& demand) const
{
    Strings uuids = uuidsOf(selectedGpus(reading, demand.selection));
    const bool hidesSome =
        std::erase_if(uuids, [&](const auto& uuid) { return m_reserved.contains(uuid); }) > 0;
    return hidesSome ? std::optional(uuids) : std::nullopt;
}

} // namespace trainyard
