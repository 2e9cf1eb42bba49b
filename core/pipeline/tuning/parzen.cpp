#include "pipeline/tuning/parzen.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace trainyard {
namespace {

// Of an unscaled bell curve, between 0 and 1.
double massInside(double centre, double width)
{
    const double spread = width * std::numbers::sqrt2;
    return width * std::sqrt(std::numbers::pi / 2) *
           (std::erf((1 - centre) / spread) + std::erf(centre / spread));
}

} // namespace

ParzenDensity::ParzenDensity(const SearchSpace& space, std::vector<SpacePoint> points,
                             std::vector<double> weights)
    : m_space(&space),
      m_centres(std::move(points)),
      m_weights(std::move(weights)),
      m_widths(m_centres.size(), std::vector<double>(space.dimensions.size()))
{
    m_weights.push_back(1);
    const double total = std::reduce(m_weights.begin(), m_weights.end());
    for (double& weight : m_weights) {
        weight /= total;
        m_logScales.push_back(std::log(weight));
    }
    for (std::size_t dimension = 0; dimension < space.dimensions.size(); ++dimension)
        fitWidths(dimension);
}

double ParzenDensity::categoriesOf(std::size_t dimension) const
{
    const Dimension& own = m_space->dimensions[dimension];
    return own.kind == DimensionKind::Categorical ? own.count() : 0;
}

// A bump reaches to its farther neighbour, so the bumps narrow where the points gather. The floor keeps a few
// points from closing in on each other, and lets a whole number reach the next.
void ParzenDensity::fitWidths(std::size_t dimension)
{
    const auto number = static_cast<double>(m_centres.size());
    if (const double categories = categoriesOf(dimension); categories > 0) {
        for (auto& widths : m_widths)
            widths[dimension] = categories / (number + 1 + categories);
        return;
    }
    std::vector<std::size_t> order(m_centres.size());
    std::iota(order.begin(), order.end(), 0);
    const auto at = [&](std::size_t bump) { return m_centres[bump][dimension]; };
    std::ranges::stable_sort(order, {}, at);
    const double narrowest =
        std::max({0.025, std::pow(number + 2, -1.25), 0.5 / m_space->dimensions[dimension].count()});
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        const double centre = at(order[rank]);
        const double gap = std::max(rank > 0 ? centre - at(order[rank - 1]) : 0,
                                    rank + 1 < order.size() ? at(order[rank + 1]) - centre : 0);
        const double width = m_widths[order[rank]][dimension] = std::max(gap, narrowest);
        m_logScales[order[rank]] -= std::log(massInside(centre, width));
    }
}

SpacePoint ParzenDensity::draw(std::mt19937_64& random) const
{
    std::uniform_real_distribution<double> anywhere;
    const std::size_t bump =
        std::discrete_distribution<std::size_t>(m_weights.begin(), m_weights.end())(random);
    SpacePoint point(m_space->dimensions.size());
    for (std::size_t i = 0; i < point.size(); ++i) {
        if (bump == m_centres.size()) {
            point[i] = anywhere(random);
        } else if (categoriesOf(i) > 0) {
            point[i] = anywhere(random) < m_widths[bump][i] ? anywhere(random) : m_centres[bump][i];
        } else {
            std::normal_distribution<double> near(m_centres[bump][i], m_widths[bump][i]);
            do
                point[i] = near(random);
            while (point[i] < 0 || point[i] > 1);
        }
    }
    return point;
}

double ParzenDensity::logDensity(const SpacePoint& point) const
{
    std::vector<double> terms = m_logScales;
    for (std::size_t i = 0; i < point.size(); ++i) {
        const double categories = categoriesOf(i);
        for (std::size_t bump = 0; bump < m_centres.size(); ++bump) {
            const double width = m_widths[bump][i];
            const double distance = point[i] - m_centres[bump][i];
            terms[bump] += categories > 0 ? std::log(width + (distance == 0 ? (1 - width) * categories : 0))
                                          : -0.5 * (distance / width) * (distance / width);
        }
    }
    const double greatest = std::ranges::max(terms);
    double sum = 0;
    for (const double term : terms)
        sum += std::exp(term - greatest);
    return greatest + std::log(sum);
}

} // namespace trainyard
