#include "graph/auto_layout.h"

#include <algorithm>

namespace trainyard {
namespace {

constexpr double kRowGap = 32;
constexpr double kBandGap = 64;

double roundedUp(double value)
{
    return std::ceil(value / NodeShape::kGrid) * NodeShape::kGrid;
}

std::vector<std::vector<std::size_t>> layoutColumnsOf(const Pipeline& pipeline,
                                                      const std::vector<std::vector<std::size_t>>& upstream)
{
    const auto order = pipeline.dependencyOrder();
    std::vector<std::size_t> depth(upstream.size());
    for (const std::size_t step : order) {
        for (const std::size_t source : upstream[step])
            depth[step] = std::max(depth[step], depth[source] + 1);
    }
    // A step with no inputs stands just before the first step that needs it.
    std::map<std::size_t, std::size_t> latest;
    for (const std::size_t step : order) {
        for (const std::size_t source : upstream[step]) {
            if (upstream[source].empty())
                latest[source] =
                    std::min(latest.try_emplace(source, depth[step] - 1).first->second, depth[step] - 1);
        }
    }
    std::vector<std::vector<std::size_t>> columns;
    for (std::size_t step = 0; step < depth.size(); ++step) {
        const std::size_t column = latest.contains(step) ? latest.at(step) : depth[step];
        columns.resize(std::max(columns.size(), column + 1));
        columns[column].push_back(step);
    }
    return columns;
}

} // namespace

Position placeAfter(const std::string& step, const Positions& positions)
{
    Position place{positions.at(step).x + kColumnPitch, positions.at(step).y};
    while (std::ranges::any_of(positions, [&](const auto& other) {
        return std::abs(other.second.x - place.x) < NodeShape::kWidth &&
               std::abs(other.second.y - place.y) < kRowPitch;
    }))
        place.y += 2 * NodeShape::kGrid;
    return place;
}

Positions automaticLayout(const Pipeline& pipeline)
{
    const auto upstream = pipeline.upstreamSteps();
    auto columns = layoutColumnsOf(pipeline, upstream);
    // A short, thin pipeline wraps like text, so that it fits a window at a readable size.
    const bool wraps =
        columns.size() > 4 && columns.size() <= 15 && pipeline.steps.size() <= columns.size() + 3;
    const std::size_t perBand = !wraps                ? columns.size()
                                : columns.size() <= 6 ? 3
                                : columns.size() <= 8 ? 4
                                                      : 5;

    std::vector<double> top(upstream.size());
    Positions positions;
    double bandTop = 0;
    double bottom = 0;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (column > 0 && column % perBand == 0)
            bandTop = roundedUp(bottom + kBandGap);
        for (const std::size_t step : columns[column]) {
            double wanted = 0;
            for (const std::size_t source : upstream[step])
                wanted += top[source] / static_cast<double>(upstream[step].size());
            top[step] = std::max(wanted, bandTop);
        }
        std::ranges::stable_sort(columns[column], {}, [&](std::size_t step) { return top[step]; });
        double free = bandTop;
        for (const std::size_t step : columns[column]) {
            top[step] = roundedUp(std::max(top[step], free));
            positions[pipeline.steps[step].id] = {static_cast<double>(column % perBand) * kColumnPitch,
                                                  top[step]};
            free = top[step] + NodeShape(pipeline.steps[step]).body().height() + kRowGap;
            bottom = std::max(bottom, free - kRowGap);
        }
    }
    return positions;
}

Positions completeLayout(const Pipeline& pipeline, const Positions& remembered)
{
    Positions positions;
    for (const auto& step : pipeline.steps) {
        const Positions& source = pipeline.layout.contains(step.id) ? pipeline.layout : remembered;
        if (const auto known = source.find(step.id); known != source.end())
            positions.insert(*known);
    }
    if (positions.size() == pipeline.steps.size())
        return positions;
    double free = 0;
    for (const auto& [id, position] : positions)
        free =
            std::max(free, roundedUp(position.y + NodeShape(*pipeline.find(id)).body().height() + kBandGap));
    for (const auto& [id, position] : automaticLayout(pipeline))
        positions.try_emplace(id, position.x, position.y + free);
    return positions;
}

} // namespace trainyard
