#include "workers/statistics/shapley.h"

#include <algorithm>
#include <cmath>

namespace trainyard {

ShapleyValues sampleShapleyValues(std::size_t features, std::size_t backgroundRows, const FeatureWalk& walk)
{
    const auto count = static_cast<double>(backgroundRows);
    ShapleyValues values{.amounts = Numbers(features)};
    std::vector<Numbers> draws(backgroundRows, Numbers(features));
    for (std::size_t background = 0; background < backgroundRows; ++background) {
        Places order = shuffledPlaces(features, background);
        for (int direction = 0; direction < 2; ++direction, std::ranges::reverse(order)) {
            const Numbers outputs = walk(background, order);
            for (std::size_t step = 0; step < features; ++step)
                draws[background][order[step]] += (outputs.at(step + 1) - outputs[step]) / 2;
            values.mean += outputs.front() / (2 * count);
            values.prediction = outputs.back();
        }
    }
    for (std::size_t feature = 0; feature < features; ++feature) {
        double squares = 0;
        for (const Numbers& draw : draws)
            values.amounts[feature] += draw[feature] / count;
        for (const Numbers& draw : draws)
            squares += std::pow(draw[feature] - values.amounts[feature], 2);
        values.errors.push_back(std::sqrt(squares / (count - 1) / count));
    }
    return values;
}

} // namespace trainyard
