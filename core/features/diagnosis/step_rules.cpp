#include "features/diagnosis/rules.h"

#include "base/median.h"
#include "base/units.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

constexpr double kLeastSharesSeconds = 15;

double percentOf(double share)
{
    return std::round(100 * share);
}

std::optional<api::Finding> hangOf(const StepEvidence& evidence)
{
    if (!evidence.stalled || evidence.stacks.empty())
        return std::nullopt;
    std::map<std::string, Strings> ranksAt;
    for (const auto& stack : evidence.stacks)
        ranksAt[api::placeOf(stack)].push_back(toText(stack.rank));
    // The odd one out is the likely cause.
    std::vector<std::pair<std::string, Strings>> places(ranksAt.begin(), ranksAt.end());
    std::ranges::stable_sort(places, {}, [](const auto& place) { return place.second.size(); });
    Strings parts;
    parts.reserve(places.size());
    for (const auto& [place, ranks] : places) {
        parts.push_back(evidence.stacks.size() == 1 ? Tr::tr("It stands at %1.", place)
                        : ranks.size() == 1         ? Tr::tr("Rank %1 stands at %2.", ranks[0], place)
                        : places.size() == 1
                            ? Tr::tr("All ranks stand at %1.", place)
                            : Tr::tr("Ranks %1 stand at %2.", shortened(join(ranks)), place));
    }
    return api::Finding{"hung",
                        Tr::tr("The step seems to hang: it has been silent for %1.",
                               durationText(std::floor(evidence.silentSeconds))),
                        join(parts, " "),
                        places.size() > 1
                            ? Tr::tr("Every rank must make the same collective calls in the same order.")
                            : Tr::tr("Check what it waits for there.")};
}

std::optional<api::Finding> stragglerOf(const StepEvidence& evidence)
{
    if (!evidence.even || evidence.shares.size() < 2 || evidence.sharesSeconds < kLeastSharesSeconds)
        return std::nullopt;
    const auto& [rank, own] =
        *std::ranges::min_element(evidence.shares, {}, [](const auto& one) { return one.second.waiting; });
    std::vector<double> others;
    for (const auto& other : evidence.shares) {
        if (other.first != rank)
            others.push_back(other.second.waiting);
    }
    const double usual = medianOf(others);
    // Ranks that only wait, while nothing is logged, are at a barrier: one validates or saves.
    if (usual - own.waiting < (evidence.sharesReported ? 0.35 : 0.45) ||
        (!evidence.advancing && usual > 0.97))
        return std::nullopt;
    return api::Finding{
        "slow_rank", Tr::tr("Rank %1 is slower than its peers.", rank),
        Tr::tr("They wait %1% of the time, and it waits %2%.", percentOf(usual), percentOf(own.waiting)),
        own.loading > 0.3
            ? Tr::tr("It waits for data %1% of the time, so check its disk and its share of the data.",
                     percentOf(own.loading))
            : Tr::tr("Check for work that only it does, a larger share of the data, or a busy machine.")};
}

std::optional<api::Finding> starvationOf(const StepEvidence& evidence)
{
    if (!evidence.advancing)
        return std::nullopt;
    const std::string advice =
        Tr::tr("Load with more workers and CPUs, prepare the data beforehand, or put it on a local disk.");
    std::vector<double> loading;
    loading.reserve(evidence.shares.size());
    for (const auto& rank : evidence.shares)
        loading.push_back(rank.second.loading);
    if (evidence.sharesSeconds >= kLeastSharesSeconds && !loading.empty() && medianOf(loading) >= 0.6)
        return api::Finding{
            "starved", Tr::tr("Training is starved of data."),
            Tr::tr("It waits for the next batch %1% of the time.", percentOf(medianOf(loading))), advice};
    double busiest = 0;
    for (const auto& gpu : evidence.gpus)
        busiest =
            std::max(busiest, recentMean(gpu, &api::GpuReading::utilisation, evidence.patience).value_or(0));
    if (busiest < 2 || busiest >= 40)
        return std::nullopt;
    return api::Finding{"starved", Tr::tr("The GPUs are starved of work."),
                        Tr::tr("None was busy for more than %1% of the last %2.", std::round(busiest),
                               durationText(evidence.patience)),
                        advice + " " + Tr::tr("A small model needs larger batches.")};
}

std::optional<api::Finding> leakOf(const StepEvidence& evidence)
{
    for (const auto& [rank, gpu, all, seconds, limit] : evidence.memory) {
        if (all.size() < 10 || seconds < evidence.patience)
            continue;
        // Caches and pools fill in the beginning.
        const std::vector<double> bytes(all.begin() + 2, all.end());
        const double growth = bytes.back() - bytes.front();
        const double usualRise = growth / static_cast<double>(bytes.size() - 1);
        std::size_t pauses = 0;
        for (std::size_t i = 1; i < bytes.size(); ++i)
            pauses += bytes[i] - bytes[i - 1] < 0.25 * usualRise ? 1 : 0;
        if (growth < std::max(2e8, 0.1 * bytes.front()) || pauses > 1)
            continue;
        const double rate = usualRise * static_cast<double>(all.size()) / seconds;
        std::string figures = Tr::tr("It rose steadily from %1 to %2, by %3 a minute.",
                                     bytesText(bytes.front()), bytesText(bytes.back()), bytesText(60 * rate));
        if (const double room = limit.value_or(0) - bytes.back(); room > 0)
            figures += " " + Tr::tr("At that rate it is full in %1.", durationText(std::ceil(room / rate)));
        return api::Finding{
            "leak",
            gpu.empty() ? Tr::tr("Rank %1 seems to leak memory.", rank)
                        : Tr::tr("Memory seems to leak on %1.", gpu),
            figures, Tr::tr("Look for a list or a sum that keeps tensors, such as a loss without .item().")};
    }
    return std::nullopt;
}

} // namespace

Findings diagnoseStep(const StepEvidence& evidence)
{
    Findings findings;
    const auto add = [&](const std::optional<api::Finding>& finding) {
        if (finding)
            findings.push_back(*finding);
    };
    std::vector<const GpuTrack*> group;
    for (const auto& gpu : evidence.gpus) {
        if (evidence.even)
            group.push_back(&gpu);
    }
    for (const auto& gpu : evidence.gpus)
        add(diagnoseGpu(gpu, group));
    add(hangOf(evidence));
    // A sick GPU explains these two.
    if (findings.empty())
        add(stragglerOf(evidence));
    if (findings.empty())
        add(starvationOf(evidence));
    add(leakOf(evidence));
    std::ranges::move(diagnoseLearning(evidence), std::back_inserter(findings));
    return findings;
}

} // namespace trainyard
