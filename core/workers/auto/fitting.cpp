#include "workers/auto/fitting.h"

#include "base/clock.h"
#include "model_format/mixing.h"
#include "workers/training/ranks/stop_signal.h"

#include <algorithm>
#include <cmath>

namespace trainyard {
namespace {

constexpr std::size_t kParts = 5;

std::size_t partOf(const FitTask& task, std::size_t place)
{
    return mixed(task.seed, (*task.units)[place]) % kParts;
}

// For each category, how far the target's mean in the rows outside `part` lies from its overall mean.
Input targetMeans(const FitTask& task, std::size_t feature, std::size_t part)
{
    // A category counts as if it also had so many average rows.
    constexpr double kPriorRows = 5;
    const Dataset& data = *task.data;
    const std::size_t width = outputsFor(data.target());
    const std::size_t rows = data.manifest.features[feature].categories.size() + 2;
    Numbers sums(rows * width);
    Numbers counts(rows);
    Numbers overall(width);
    double total = 0;
    for (const std::size_t place : task.training) {
        if (partOf(task, place) == part)
            continue;
        const float value = data.row(place)[feature];
        const std::size_t row = std::isnan(value) ? 0 : static_cast<std::size_t>(value + 2);
        const std::size_t output = width == 1 ? 0 : static_cast<std::size_t>(data.targets[place]);
        const double amount = width == 1 ? data.targets[place] : 1;
        sums[row * width + output] += amount;
        overall[output] += amount;
        ++counts[row];
        ++total;
    }
    Input input{Input::Kind::Lookup, feature, width};
    for (std::size_t cell = 0; cell < sums.size(); ++cell) {
        const double mean = overall[cell % width] / std::max(total, 1.0);
        const double spread = data.target().isRegression() ? 1 : std::sqrt(mean * (1 - mean)) + 0.01;
        const double count = counts[cell / width];
        input.values.push_back(
            static_cast<float>((sums[cell] - count * mean) / (count + kPriorRows) / spread));
    }
    return input;
}

void addCategory(const FitTask& task, std::size_t feature, InputMap& map)
{
    constexpr std::size_t kMostOutputsForMeans = 10;
    constexpr std::size_t kFewCategories = 4;
    const Candidate& candidate = *task.candidate;
    const Feature& own = task.data->manifest.features[feature];
    const std::size_t count = own.categories.size();
    const bool hasMeans = count > kFewCategories && outputsFor(task.data->target()) <= kMostOutputsForMeans;
    const std::size_t lit = std::min<std::size_t>(count, candidate.isNetwork()           ? 64
                                                         : candidate.oneHot || !hasMeans ? 24
                                                                                         : 0);
    if (lit > 0)
        map.push_back({Input::Kind::OneHot, feature, lit});
    if (lit > 0 && own.flagsMissing)
        map.push_back({Input::Kind::Missing, feature});
    if (hasMeans && lit < count)
        map.push_back(targetMeans(task, feature, kParts));
    // The categories are in the order of their frequency, which often tells something too.
    if (!candidate.isNetwork() && lit < count)
        map.push_back({Input::Kind::Plain, feature});
    if (count == 0 && own.flagsMissing)
        map.push_back({Input::Kind::Missing, feature});
}

void addNumberForNetwork(const FitTask& task, std::size_t feature, const Places& sample, InputMap& map)
{
    constexpr std::size_t kMostRamps = 600;
    std::vector<float> values;
    for (const std::size_t place : sample) {
        if (const float value = task.data->row(place)[feature]; !std::isnan(value))
            values.push_back(value);
    }
    if (task.data->manifest.features[feature].flagsMissing || values.empty())
        map.push_back({Input::Kind::Missing, feature});
    if (values.empty())
        return;
    std::ranges::sort(values);
    const auto quantile = [&](std::size_t part, std::size_t parts) {
        return values[(values.size() - 1) * part / parts];
    };
    const float middle = quantile(3, 4) - quantile(1, 4);
    const float spread = middle > 0 ? middle : (values.back() - values.front()) / 2;
    map.push_back(
        {Input::Kind::Scaled, feature, 1, {quantile(1, 2), std::isnormal(1 / spread) ? 1 / spread : 1}});

    const std::size_t ramps = std::min(task.candidate->ramps, kMostRamps / task.data->features());
    std::vector<float> knots;
    for (std::size_t knot = 0; ramps > 1 && knot <= ramps; ++knot)
        knots.push_back(quantile(knot, ramps));
    knots.erase(std::ranges::unique(knots).begin(), knots.end());
    if (knots.size() > 2 && std::isfinite(knots.back() - knots.front()))
        map.push_back({Input::Kind::Ramps, feature, knots.size() - 1, knots});
}

} // namespace

bool FitTask::isOver() const
{
    return now() >= deadline || stopRequested();
}

FittedInputs::FittedInputs(const FitTask& task) : m_task(task)
{
    constexpr std::size_t kRowsForQuantiles = 10'000;
    const Places sample = picked(task.training, samplePlaces(task.training.size(), kRowsForQuantiles));
    InputMap map;
    for (std::size_t feature = 0; const Feature& own : task.data->manifest.features) {
        if (own.categorical)
            addCategory(task, feature, map);
        else if (task.candidate->isNetwork())
            addNumberForNetwork(task, feature, sample, map);
        else
            map.push_back({Input::Kind::Plain, feature});
        if (own.isTime() && !own.categorical)
            map.push_back({Input::Kind::Calendar, feature, kCalendarInputs});
        ++feature;
    }
    m_width = widthOf(map);
    m_maps.assign(kParts + 1, map);
    for (std::size_t part = 0; part < kParts; ++part) {
        for (Input& input : m_maps[part]) {
            if (input.kind == Input::Kind::Lookup)
                input = targetMeans(task, input.feature, part);
        }
    }
}

void FittedInputs::fill(std::span<const std::size_t> places, bool areTraining, float* inputs) const
{
    for (const std::size_t place : places) {
        fillInputs(m_maps[areTraining ? partOf(m_task, place) : kParts], m_task.data->row(place), inputs);
        inputs += m_width;
    }
}

} // namespace trainyard
