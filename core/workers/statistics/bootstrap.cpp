#include "workers/statistics/bootstrap.h"

#include "model_format/mixing.h"
#include "protocol/worker_job.h"

#include <algorithm>
#include <future>
#include <numbers>
#include <numeric>
#include <unordered_map>

namespace trainyard {
namespace {

constexpr std::size_t kLeastGroups = 20;
constexpr std::size_t kLeastOfAClass = 10;

double normalTail(double value)
{
    return std::erfc(value / std::numbers::sqrt2) / 2;
}

// As NumPy's default: linear between the two nearest.
double quantile(const Numbers& sorted, double share)
{
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                     place - std::floor(place));
}

RowWeights resample(const Units& units, std::size_t count, std::size_t number)
{
    RowWeights drawn(count);
    const std::uint64_t seed = mixed(number);
    for (std::size_t draw = 0; draw < count; ++draw)
        ++drawn[((mixed(seed + draw) >> 32U) * count) >> 32U];
    if (count == units.size())
        return drawn;
    RowWeights weights(units.size());
    std::ranges::transform(units, weights.begin(), [&](std::uint32_t unit) { return drawn[unit]; });
    return weights;
}

std::size_t unitsWithClass(const Predictions& rows, const Units& units, std::size_t label)
{
    std::vector<bool> has(unitCount(units));
    for (std::size_t place = 0; place < rows.size(); ++place) {
        if (rows.actualClass(place) == label)
            has[units[place]] = true;
    }
    return static_cast<std::size_t>(std::ranges::count(has, true));
}

} // namespace

Units unitsOf(const std::vector<std::uint64_t>& keys)
{
    std::unordered_map<std::uint64_t, std::uint32_t> numbers;
    Units units;
    units.reserve(keys.size());
    for (const std::uint64_t key : keys)
        units.push_back(numbers.try_emplace(key, static_cast<std::uint32_t>(numbers.size())).first->second);
    return units;
}

Units singleRows(std::size_t count)
{
    Units units(count);
    std::iota(units.begin(), units.end(), 0);
    return units;
}

std::size_t unitCount(const Units& units)
{
    return units.empty() ? 0 : std::size_t{1} + std::ranges::max(units);
}

std::string verdictName(Verdict verdict)
{
    return verdict == Verdict::Better ? "better" : verdict == Verdict::Worse ? "worse" : "inconclusive";
}

bool isHigherBetter(const std::string& metric)
{
    return metric != "log_loss" && metric != "loss" && metric != "rmse" && metric != "mae";
}

Verdict Difference::verdict() const
{
    // Equal areas that were summed in another order differ by rounding.
    constexpr double kRounding = 1e-13;
    return gains().low > kRounding  ? Verdict::Better
           : isWorseThan(kRounding) ? Verdict::Worse
                                    : Verdict::Inconclusive;
}

bool Difference::isNoWorseThan(double margin, std::size_t units) const
{
    // Two models can agree on all n rows and still differ on 3 in n of all rows, which no resample shows.
    const bool countsRows = contains(Strings{"accuracy", "precision", "recall", "f1", "exact_match"}, metric);
    const bool resolves = !countsRows || margin * static_cast<double>(units) >= 3;
    return verdict() == Verdict::Better || (resolves && gains().low > -margin);
}

std::string shortage(const Predictions& rows, const Units& units, const std::string& metric)
{
    const std::size_t count = unitCount(units);
    if (rows.size() < kLeastRowsToCompare)
        return phrase("an interval needs %1 rows, and there are %2", kLeastRowsToCompare, rows.size());
    if (count < kLeastGroups)
        return phrase("an interval needs %1 groups, and there are %2", kLeastGroups, count);
    if (!rows.isBinary() || metric == "accuracy" || metric == "log_loss")
        return {};
    for (std::size_t label = metric == "recall" ? 1 : 0; label < 2; ++label) {
        if (const std::size_t found = unitsWithClass(rows, units, label); found < kLeastOfAClass) {
            return phrase("an interval needs %1 %2 the class '%3', and there are %4", kLeastOfAClass,
                          count < rows.size() ? "groups with" : "rows of", rows.classes[label], found);
        }
    }
    return {};
}

std::size_t resamplesFor(const Predictions& rows)
{
    constexpr std::size_t kCellsInAll = 500'000'000;
    const std::size_t cells = rows.size() * (rows.knownClasses > 2 ? rows.knownClasses : 1);
    return std::clamp<std::size_t>(kCellsInAll / (cells + 1), 500, 2000);
}

double studentBound(double tail, double freedom)
{
    double z = 0;
    for (int halving = 0; halving < 50; ++halving) {
        const double step = std::ldexp(8.0, -halving);
        z += normalTail(z + step) > tail ? step : 0;
    }
    // Fisher's expansion in powers of 1 / freedom.
    const double square = z * z;
    const double first = (square + 1) / 4;
    const double second = ((5 * square + 16) * square + 3) / 96;
    const double third = (((3 * square + 19) * square + 17) * square - 15) / 384;
    return z * (1 + (first + (second + third / freedom) / freedom) / freedom);
}

PairedBootstrap::PairedBootstrap(const std::vector<Predictions>& versions, const Units& units,
                                 Strings metrics, std::size_t resamples, int threads)
    : m_metrics(std::move(metrics)), m_units(static_cast<double>(unitCount(units)))
{
    for (const auto& metric : m_metrics)
        m_enough.push_back(shortage(versions.front(), units, metric).empty());
    std::vector<WeightedMetrics> scorers;
    for (const auto& version : versions)
        m_values.push_back(scorers.emplace_back(version, m_metrics).ofAllRows());
    m_draws.resize(contains(m_enough, true) ? resamples : 0);

    const auto lanes = static_cast<std::size_t>(std::max(threads, 1));
    const auto drawLane = [&](std::size_t lane) {
        for (std::size_t number = lane; number < m_draws.size(); number += lanes) {
            const RowWeights weights = resample(units, static_cast<std::size_t>(m_units), number);
            for (const auto& scorer : scorers)
                m_draws[number].push_back(scorer(weights));
        }
    };
    std::vector<std::future<void>> others;
    for (std::size_t lane = 1; lane < lanes; ++lane)
        others.push_back(std::async(std::launch::async, drawLane, lane));
    drawLane(0);
    for (auto& other : others)
        other.get();
}

Numbers PairedBootstrap::draws(std::size_t version, std::size_t metric, bool lessBaseline) const
{
    Numbers defined;
    for (const auto& draw : m_draws) {
        const double value = draw[version][metric] - (lessBaseline ? draw[0][metric] : 0);
        if (std::isfinite(value))
            defined.push_back(value);
    }
    return m_enough[metric] && defined.size() * 100 >= m_draws.size() * 99 ? defined : Numbers();
}

Interval PairedBootstrap::percentiles(Numbers draws, double level) const
{
    if (draws.empty())
        return {};
    std::ranges::sort(draws);
    // Plain percentiles are too close together for few units. These are widened as a t interval is.
    const double tail =
        normalTail(std::sqrt(m_units / (m_units - 1)) * studentBound((1 - level) / 2, m_units - 1));
    return {quantile(draws, tail), quantile(draws, 1 - tail)};
}

Interval PairedBootstrap::interval(std::size_t version, std::size_t metric, double level) const
{
    return percentiles(draws(version, metric, false), level);
}

Difference PairedBootstrap::difference(std::size_t version, std::size_t metric, double level) const
{
    return {m_metrics[metric], value(version, metric) - value(0, metric),
            percentiles(draws(version, metric, true), level)};
}

Difference PairedBootstrap::differenceByDeviation(std::size_t version, std::size_t metric, double level) const
{
    return withDeviationOf(draws(version, metric, true), metric, value(version, metric) - value(0, metric),
                           level);
}

Difference PairedBootstrap::distanceFrom(double fixed, std::size_t metric, double level) const
{
    return withDeviationOf(draws(0, metric, false), metric, value(0, metric) - fixed, level);
}

Difference PairedBootstrap::withDeviationOf(const Numbers& deltas, std::size_t metric, double delta,
                                            double level) const
{
    if (deltas.empty())
        return {m_metrics[metric], delta};
    const auto count = static_cast<double>(deltas.size());
    const double mean = std::reduce(deltas.begin(), deltas.end()) / count;
    double squares = 0;
    for (const double each : deltas)
        squares += (each - mean) * (each - mean);
    const double reach = std::sqrt(squares / (count - 1) * m_units / (m_units - 1)) *
                         studentBound((1 - level) / 2, m_units - 1);
    return {m_metrics[metric], delta, {delta - reach, delta + reach}};
}

} // namespace trainyard
