#pragma once

#include "pipeline/tuning/search_space.h"

#include <random>

namespace trainyard {

// A position in each dimension of a search space.
using SpacePoint = std::vector<double>;

// A density over a search space: a bump around each of some points, and a flat part that keeps all of the
// space possible. A bump spans all dimensions at once, so values that only work together stay together.
class ParzenDensity {
public:
    // The weights should average 1, which is what the flat part weighs.
    ParzenDensity(const SearchSpace& space, std::vector<SpacePoint> points, std::vector<double> weights);

    SpacePoint draw(std::mt19937_64& random) const;
    double logDensity(const SpacePoint& point) const;

private:
    void fitWidths(std::size_t dimension);
    double categoriesOf(std::size_t dimension) const;

    const SearchSpace* m_space;
    std::vector<SpacePoint> m_centres;
    std::vector<double> m_weights; // they sum to 1; the last is the flat part's
    // By bump and dimension: the standard deviation, or for categories the chance of a fresh draw.
    std::vector<std::vector<double>> m_widths;
    std::vector<double> m_logScales; // by bump: its weight, over its mass inside the space
};

} // namespace trainyard
