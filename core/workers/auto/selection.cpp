#include "workers/auto/selection.h"

#include <cmath>

namespace trainyard {
namespace {

constexpr double kLeastProbability = 1e-15;

// What a row's loss depends on: its error, or the probability of its class.
Numbers outcomesOf(const Dataset& data, const OutOfFold& member, const Places& places)
{
    const std::size_t width = data.target().width();
    Numbers outcomes;
    for (const std::size_t place : places)
        outcomes.push_back(width == 1
                               ? member[place] - data.targets[place]
                               : member[place * width + static_cast<std::size_t>(data.targets[place])]);
    return outcomes;
}

double lossOfMean(const Numbers& sums, const Numbers& added, double count, bool isRegression)
{
    double loss = 0;
    for (std::size_t row = 0; row < sums.size(); ++row) {
        const double mean = (sums[row] + added[row]) / count;
        loss += isRegression ? mean * mean : -std::log(static_cast<float>(mean + kLeastProbability));
    }
    return std::isnan(loss) ? HUGE_VAL : loss;
}

// A mean of models is less sure than it may be.
double chooseSharpness(const Dataset& data, const Numbers& predicted, const Places& places)
{
    constexpr double kStep = 0.05;
    constexpr int kMostSteps = 12;
    double least = lossOf(data, predicted, places);
    double chosen = 1;
    for (const double direction : {kStep, -kStep}) {
        for (int step = 0; step < kMostSteps; ++step) {
            Numbers sharpened = predicted;
            sharpen(sharpened, data.target().width(), chosen + direction);
            const double loss = lossOf(data, sharpened, places);
            // A gain of less than this in all is chance.
            if ((least - loss) * static_cast<double>(places.size()) < 0.5)
                break;
            least = loss;
            chosen += direction;
        }
    }
    return chosen;
}

} // namespace

Numbers Blend::predict(const Dataset& data, const std::vector<OutOfFold>& members, const Places& places) const
{
    const std::size_t width = data.target().width();
    Numbers predicted(places.size() * width);
    for (std::size_t member = 0; member < weights.size(); ++member) {
        for (std::size_t cell = 0; weights[member] > 0 && cell < predicted.size(); ++cell)
            predicted[cell] += weights[member] * members[member][places[cell / width] * width + cell % width];
    }
    if (sharpness != 1)
        sharpen(predicted, width, sharpness);
    return predicted;
}

double costOf(const Member& member)
{
    constexpr double kPerBranch = 6e-6;
    constexpr double kPerWeight = 2e-7;
    double cost = 0;
    for (const auto& learner : member.learners) {
        if (const auto trees = static_cast<double>(learner.forest.roots.size()); trees > 0)
            cost +=
                kPerBranch * trees * std::log2(1 + static_cast<double>(learner.forest.nodes.size()) / trees);
        for (const auto& layer : learner.layers)
            cost += kPerWeight * static_cast<double>(layer.numel());
    }
    return cost;
}

Blend chooseBlend(const Dataset& data, const std::vector<OutOfFold>& members, const Numbers& costs,
                  const Places& places)
{
    // The share of the loss that a millisecond is worth, and the most that any member is charged.
    constexpr double kPriceOfMillisecond = 0.0005;
    constexpr double kHighestPrice = 0.01;
    constexpr int kRounds = 32;
    constexpr std::size_t kMostRows = 20'000;
    constexpr std::size_t kMostCells = 100'000;
    const bool isRegression = data.target().isRegression();
    const Places sample = picked(places, samplePlaces(places.size(), kMostRows));
    std::vector<Numbers> outcomes;
    outcomes.reserve(members.size());
    for (const auto& member : members)
        outcomes.push_back(outcomesOf(data, member, sample));
    Blend blend{Numbers(members.size())};
    Numbers sums(sample.size());
    for (int round = 1; round <= kRounds; ++round) {
        Numbers losses;
        for (std::size_t member = 0; member < outcomes.size(); ++member) {
            const double price =
                blend.weights[member] > 0 ? 0 : std::min(kHighestPrice, kPriceOfMillisecond * costs[member]);
            losses.push_back(lossOfMean(sums, outcomes[member], round, isRegression) * (1 + price));
        }
        const auto best = static_cast<std::size_t>(std::ranges::min_element(losses) - losses.begin());
        std::ranges::transform(sums, outcomes[best], sums.begin(), std::plus());
        blend.weights[best] += 1.0 / kRounds;
    }
    if (!isRegression) {
        const Places fewer = picked(sample, samplePlaces(sample.size(), kMostCells / data.target().width()));
        blend.sharpness = chooseSharpness(data, blend.predict(data, members, fewer), fewer);
    }
    return blend;
}

double lossOf(const Dataset& data, const Numbers& predicted, const Places& places)
{
    const std::size_t width = data.target().width();
    double loss = 0;
    for (std::size_t row = 0; row < places.size(); ++row) {
        const double target = data.targets[places[row]];
        loss +=
            width == 1
                ? std::pow(predicted[row] - target, 2)
                : -std::log(predicted[row * width + static_cast<std::size_t>(target)] + kLeastProbability);
    }
    loss /= static_cast<double>(places.size());
    return width == 1 ? std::sqrt(loss) * data.target().scale : loss;
}

} // namespace trainyard
