#include "workers/statistics/slices.h"

#include <algorithm>
#include <map>

namespace trainyard {
namespace {

constexpr auto kMissing = "(missing)";
constexpr std::size_t kSliceResamples = 400;

void addSlice(std::vector<Slice>& slices, const std::string& column, const std::string& label, Places places)
{
    std::ranges::sort(places);
    if (!places.empty())
        slices.push_back({column, slices.size(), label, std::move(places)});
}

Units unitsWithin(const Units& units, const Slice& slice)
{
    const Units kept = picked(units, slice.places);
    return unitsOf({kept.begin(), kept.end()});
}

double correctedLevel(const Predictions& rows, const Units& units, const std::vector<Slice>& slices,
                      const std::string& metric, double level)
{
    const auto large = std::ranges::count_if(slices, [&](const Slice& slice) {
        return shortage(rows.subset(slice.places), unitsWithin(units, slice), metric).empty();
    });
    return 1 - (1 - level) / std::max(1.0, static_cast<double>(large));
}

void sortWorstFirst(std::vector<SliceResult>& results)
{
    std::ranges::stable_sort(results, {}, [](const SliceResult& result) {
        const double gain = result.difference.gain();
        return std::pair(!result.isJudged(), std::isnan(gain) ? HUGE_VAL : gain);
    });
}

} // namespace

std::vector<Slice> sliceNumbers(const std::string& column, const Numbers& values,
                                const std::function<std::string(std::size_t)>& textAt)
{
    constexpr std::size_t kFewValues = 10;
    Places order;
    Places missing;
    for (std::size_t place = 0; place < values.size(); ++place)
        (std::isnan(values[place]) ? missing : order).push_back(place);
    std::ranges::sort(order, {}, [&](std::size_t place) { return values[place]; });
    Places ends; // of each run of equal values
    for (std::size_t end = 1; end <= order.size(); ++end) {
        if (end == order.size() || values[order[end]] != values[order[end - 1]])
            ends.push_back(end);
    }

    std::vector<Slice> slices;
    std::size_t start = 0;
    for (const std::size_t end : ends) {
        if (ends.size() > kFewValues && end * 4 / order.size() == start * 4 / order.size())
            continue;
        const std::string first = textAt(order[start]);
        const std::string last = textAt(order[end - 1]);
        addSlice(slices, column, first == last ? first : phrase("%1 to %2", first, last),
                 {order.data() + start, order.data() + end});
        start = end;
    }
    addSlice(slices, column, kMissing, std::move(missing));
    return slices;
}

std::vector<Slice> sliceTexts(const std::string& column,
                              const std::vector<std::optional<std::string>>& values)
{
    constexpr std::size_t kMostValues = 100;
    constexpr std::size_t kLeastRows = 5;
    std::map<std::string, Places> byValue;
    Places missing;
    for (std::size_t place = 0; place < values.size(); ++place) {
        const auto& value = values[place];
        (value ? byValue[*value] : missing).push_back(place);
    }
    std::vector<std::pair<std::string, Places>> commonest(byValue.begin(), byValue.end());
    std::ranges::stable_sort(commonest, std::greater(),
                             [](const auto& entry) { return entry.second.size(); });

    std::vector<Slice> slices;
    Places others;
    for (auto& [value, places] : commonest) {
        if (slices.size() < kMostValues && places.size() >= kLeastRows)
            addSlice(slices, column, value, std::move(places));
        else
            others.insert(others.end(), places.begin(), places.end());
    }
    addSlice(slices, column, "(other)", std::move(others));
    addSlice(slices, column, kMissing, std::move(missing));
    return slices;
}

std::vector<SliceResult> judgeSlices(const Predictions& baseline, const Predictions& candidate,
                                     const Units& units, std::vector<Slice> slices, const std::string& metric,
                                     double level, int threads)
{
    const double corrected = correctedLevel(baseline, units, slices, metric, level);
    std::vector<SliceResult> results;
    for (auto& slice : slices) {
        const PairedBootstrap bootstrap({baseline.subset(slice.places), candidate.subset(slice.places)},
                                        unitsWithin(units, slice), {metric}, kSliceResamples, threads);
        results.push_back({std::move(slice), bootstrap.value(0, 0), bootstrap.value(1, 0),
                           bootstrap.differenceByDeviation(1, 0, corrected)});
    }
    sortWorstFirst(results);
    return results;
}

std::vector<SliceResult> findWeakSlices(const Predictions& predictions, const Units& units,
                                        std::vector<Slice> slices, const std::string& metric, double level,
                                        int threads)
{
    const double corrected = correctedLevel(predictions, units, slices, metric, level);
    // The value on all rows moves with the slice's, so treating it as fixed errs on the cautious side.
    const double overall = WeightedMetrics(predictions, {metric}).ofAllRows().front();
    std::vector<SliceResult> results;
    for (auto& slice : slices) {
        const PairedBootstrap bootstrap({predictions.subset(slice.places)}, unitsWithin(units, slice),
                                        {metric}, kSliceResamples, threads);
        results.push_back({std::move(slice), overall, bootstrap.value(0, 0),
                           bootstrap.distanceFrom(overall, 0, corrected)});
    }
    sortWorstFirst(results);
    std::ranges::stable_partition(
        results, [](const SliceResult& result) { return result.difference.verdict() == Verdict::Worse; });
    return results;
}

} // namespace trainyard
