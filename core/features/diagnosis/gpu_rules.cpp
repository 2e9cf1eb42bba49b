#include "features/diagnosis/rules.h"

#include "base/median.h"
#include "qt/tr.h"

#include <span>

namespace trainyard {
namespace {

using api::GpuReading;
using api::Throttling;

constexpr double kGpuSeconds = 12;
constexpr double kHotCelsius = 90;

// Empty unless the readings go back nearly that far.
std::span<const std::pair<double, GpuReading>> lastSeconds(const GpuTrack& gpu, double seconds)
{
    const double end = gpu.readings.back().first;
    if (end - gpu.readings.front().first < 0.8 * seconds)
        return {};
    return {std::ranges::find_if(gpu.readings, [&](const auto& one) { return one.first >= end - seconds; }),
            gpu.readings.end()};
}

// A passing state, as during a checkpoint, is no trouble.
bool persists(const GpuTrack& gpu, const std::function<bool(const GpuReading&)>& holds)
{
    const auto recent = lastSeconds(gpu, kGpuSeconds);
    const auto count = std::ranges::count_if(recent, [&](const auto& one) { return holds(one.second); });
    return count > 0 && 5 * count >= 4 * std::ssize(recent) && holds(gpu.latest());
}

std::optional<double> medianOfPeers(const GpuTrack& gpu, const std::vector<const GpuTrack*>& group,
                                    std::optional<double> GpuReading::* field)
{
    std::vector<double> means;
    for (const GpuTrack* peer : group) {
        if (peer == &gpu || peer->latest().name != gpu.latest().name)
            continue;
        if (const auto mean = recentMean(*peer, field, kGpuSeconds))
            means.push_back(*mean);
    }
    return means.empty() ? std::nullopt : std::optional(medianOf(means));
}

std::string figuresOf(const GpuTrack& gpu, const std::vector<const GpuTrack*>& group)
{
    Strings figures;
    const auto add = [&](std::optional<double> GpuReading::* field, const std::string& pattern) {
        const auto own = recentMean(gpu, field, kGpuSeconds);
        if (!own)
            return;
        const auto peers = medianOfPeers(gpu, group, field);
        const std::string figure = phrase(pattern, std::round(*own));
        figures.push_back(peers ? Tr::tr("%1 (its peers: %2)", figure, std::round(*peers)) : figure);
    };
    add(&GpuReading::utilisation, Tr::tr("%1% busy"));
    add(&GpuReading::temperature, "%1 °C");
    add(&GpuReading::clock, "%1 MHz");
    return Tr::tr("In the last %1 seconds: %2.", kGpuSeconds, join(figures));
}

bool lagsBehindPeers(const GpuTrack& gpu, const std::vector<const GpuTrack*>& group)
{
    const double usualUse = medianOfPeers(gpu, group, &GpuReading::utilisation).value_or(0);
    const double usualClock = medianOfPeers(gpu, group, &GpuReading::clock).value_or(0);
    // A GPU that does nothing at all has an alert of its own, after a longer delay.
    if (usualUse < 60 || recentMean(gpu, &GpuReading::utilisation, kGpuSeconds).value_or(0) < 5)
        return false;
    return persists(gpu, [&](const GpuReading& reading) {
        return reading.utilisation.value_or(usualUse) < 0.65 * usualUse ||
               reading.clock.value_or(usualClock) < 0.7 * usualClock;
    });
}

} // namespace

std::string gpuNameOf(const std::string& host, int index)
{
    return Tr::tr("GPU %1 of %2", index, host);
}

std::optional<double> recentMean(const GpuTrack& gpu, std::optional<double> GpuReading::* field,
                                 double seconds)
{
    double sum = 0;
    double count = 0;
    for (const auto& reading : lastSeconds(gpu, seconds)) {
        if (const auto& value = reading.second.*field) {
            sum += *value;
            ++count;
        }
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

std::optional<api::Finding> diagnoseGpu(const GpuTrack& gpu, const std::vector<const GpuTrack*>& group)
{
    const GpuReading& latest = gpu.latest();
    const std::string name = gpuNameOf(gpu.host, latest.index);
    const auto found = [&](const char* kind, const std::string& text, const std::string& evidence,
                           const std::string& advice) {
        return api::Finding{
            .kind = kind, .text = text, .evidence = evidence, .advice = advice, .gpu = latest.uuid};
    };
    const auto isThrottledBy = [&](Throttling cause) {
        return persists(gpu, [cause](const GpuReading& reading) { return reading.throttling == cause; });
    };
    const std::string cooling = Tr::tr("Check its fan and airflow, or lower its power limit.");

    if (latest.lost)
        return found("gpu_lost", Tr::tr("The driver has lost %1.", name), Tr::tr("It no longer answers."),
                     Tr::tr("The machine may need a restart."));
    if (const double errors = latest.memoryErrors.value_or(0); errors > 0)
        return found("gpu_errors", Tr::tr("The memory of %1 is faulty.", name),
                     Tr::tr("Errors that could not be corrected since the driver was loaded: %1.", errors),
                     Tr::tr("Distrust what ran on it, and reset the card or restart the machine."));
    if (isThrottledBy(Throttling::Heat))
        return found("gpu_throttled", Tr::tr("%1 is throttled by heat.", name), figuresOf(gpu, group),
                     cooling);
    if (isThrottledBy(Throttling::Hardware))
        return found("gpu_throttled", Tr::tr("%1 is throttled by its hardware.", name), figuresOf(gpu, group),
                     Tr::tr("Check its power supply and cables."));
    if (persists(gpu,
                 [](const GpuReading& reading) { return reading.temperature.value_or(0) >= kHotCelsius; }))
        return found("gpu_hot", Tr::tr("%1 is too hot.", name), figuresOf(gpu, group), cooling);
    if (lagsBehindPeers(gpu, group))
        return found("gpu_slow", Tr::tr("%1 lags behind its peers.", name), figuresOf(gpu, group),
                     Tr::tr("Check its rank's data loading, its power limit, and what else uses the card."));
    return std::nullopt;
}

} // namespace trainyard
