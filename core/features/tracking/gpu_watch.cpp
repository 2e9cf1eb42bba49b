#include "features/tracking/gpu_watch.h"

#include "qt/tr.h"

namespace trainyard {
namespace {

constexpr double kIdlePercent = 20;
constexpr double kFullShare = 0.95;

} // namespace

void GpuWatch::look(MetricIngest& ingest, const Reporter& reporter, const Json& reading)
{
    const double time = reading.at("time");
    for (const auto& gpu : reading.at("gpus")) {
        const std::string name =
            Tr::tr("GPU %1 of %2", plainText(gpu.at("index")), plainText(reading.at("host")));
        if (gpu.at("lost") == true)
            ingest.raiseAlert(reporter, "gpu_lost",
                              Tr::tr("The driver has lost %1. The machine may need a restart.", name));
        if (gpu.at("memory").is_number()) {
            const double share = gpu.at("memory").get<double>() / gpu.at("memory_total").get<double>();
            if (share >= kFullShare)
                ingest.raiseAlert(
                    reporter, "gpu_memory",
                    Tr::tr("The memory of %1 is nearly full (%2%). A smaller batch would leave room.", name,
                           std::floor(100 * share)));
        }
        if (!gpu.at("utilisation").is_number())
            continue;
        Spell& spell = m_utilisation.try_emplace(plainText(gpu.at("uuid")), Spell{time}).first->second;
        spell.sum += gpu.at("utilisation").get<double>();
        ++spell.count;
        if (time - spell.start < ingest.patience())
            continue;
        if (const double mean = spell.sum / spell.count; mean < kIdlePercent)
            ingest.raiseAlert(reporter, "gpu_idle",
                              Tr::tr("%1 is mostly idle (busy %2% of %3). It may be waiting for data.", name,
                                     std::round(mean), durationText(std::floor(time - spell.start))));
        spell = {time};
    }
}

} // namespace trainyard
