#pragma once

#include "pipeline/tuning/search_space.h"

#include <random>

namespace trainyard {

// A position in each dimension of a search space.
using SpacePoint = std::vector<double>;

// A kernel density estimate over a search space: a kernel around each point, plus a uniform prior that keeps
// the whole space possible. A kernel spans all dimensions, so values that only work together stay together.
class ParzenDensity {
public:
    // The weights should average 1, which is the weight of the uniform prior.
    ParzenDensity(const SearchSpace& space, std::vector<SpacePoint> points, std::vector<double> weights);

    SpacePoint draw(std::mt19937_64& random) const;
    double logDensity(const SpacePoint& point) const;

private:
    void fitWidths(std::size_t dimension);
    double categoriesOf(std::size_t dimension) const;

    const SearchSpace* m_space;
    std::vector<SpacePoint> m_centres;
    std::vector<double> m_weights; // they sum to 1; the last is the prior's
    // By kernel and dimension: the standard deviation or, for categories, the probability of a fresh draw.
    std::vector<std::vector<double>> m_widths;
    std::vector<double> m_logScales; // by kernel: log of its weight over its mass inside the space
};

} // namespace trainyard
