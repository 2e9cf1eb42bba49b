#include "features/comparison/overlay.h"

#include "base/text.h"

#include <set>

namespace trainyard {
namespace {

std::string sourceOf(const api::LineageInput& input)
{
    return input.step.empty() ? split(input.from, '.').front() : input.step;
}

// Without the groups around it.
std::string ownName(const ProvenanceStep& step)
{
    return split(step.step, '/').back();
}

} // namespace

Overlay::Overlay(std::array<const ProvenanceSteps*, 2> lineages,
                 std::array<const ProvenanceStep*, 2> trainers)
    : m_lineages(lineages)
{
    pairBy([&](const ProvenanceStep& step) { return contains(trainers, &step) ? "trains" : std::string(); });
    pairBy(&ProvenanceStep::step);
    pairBy(ownName);
    pairBy(&ProvenanceStep::uses);
    for (const std::size_t side : {kCandidate, kBaseline}) {
        for (const auto& step : *m_lineages[side]) {
            if (!m_placeOf[side].contains(step.step))
                add(side == kBaseline ? &step : nullptr, side == kCandidate ? &step : nullptr);
        }
    }
    for (const std::size_t side : {kBaseline, kCandidate}) {
        if (trainers[side])
            markAncestors(side, m_placeOf[side].at(trainers[side]->step));
    }
}

std::map<std::string, std::size_t> Overlay::sources(std::size_t side, std::size_t place) const
{
    std::map<std::string, std::size_t> found;
    if (const ProvenanceStep* step = m_pairs[place].sides[side]) {
        for (const auto& [port, input] : step->inputs) {
            if (const auto source = m_placeOf[side].find(sourceOf(input)); source != m_placeOf[side].end())
                found[port] = source->second;
        }
    }
    return found;
}

std::vector<std::size_t> Overlay::dependencyOrder() const
{
    std::vector<std::size_t> order;
    std::vector<bool> seen(m_pairs.size());
    // A step is on the stack twice: to look at its sources, and below them, to be listed.
    std::vector<std::pair<std::size_t, bool>> stack;
    for (std::size_t place = m_pairs.size(); place-- > 0;)
        stack.emplace_back(place, false);
    while (!stack.empty()) {
        const auto [place, sourcesDone] = stack.back();
        stack.pop_back();
        if (sourcesDone)
            order.push_back(place);
        if (seen[place])
            continue;
        seen[place] = true;
        stack.emplace_back(place, true);
        for (const std::size_t side : {kBaseline, kCandidate}) {
            for (const auto& [port, source] : sources(side, place))
                stack.emplace_back(source, false);
        }
    }
    return order;
}

void Overlay::add(const ProvenanceStep* baseline, const ProvenanceStep* candidate)
{
    Pair pair{{baseline, candidate}};
    pair.id = pair.either().step;
    if (!candidate && m_placeOf[kCandidate].contains(pair.id))
        pair.id += "@baseline";
    for (const std::size_t side : {kBaseline, kCandidate}) {
        if (pair.sides[side])
            m_placeOf[side][pair.sides[side]->step] = m_pairs.size();
    }
    m_pairs.push_back(pair);
}

void Overlay::pairBy(const std::function<std::string(const ProvenanceStep&)>& keyOf)
{
    std::map<std::string, std::array<std::vector<const ProvenanceStep*>, 2>> byKey;
    for (const std::size_t side : {kBaseline, kCandidate}) {
        for (const auto& step : *m_lineages[side]) {
            if (!m_placeOf[side].contains(step.step))
                byKey[keyOf(step)][side].push_back(&step);
        }
    }
    for (const auto& [key, steps] : byKey) {
        if (!key.empty() && steps[kBaseline].size() == 1 && steps[kCandidate].size() == 1)
            add(steps[kBaseline].front(), steps[kCandidate].front());
    }
}

void Overlay::markAncestors(std::size_t side, std::size_t trainer)
{
    std::set<std::size_t> seen{trainer};
    for (std::vector<std::size_t> open{trainer}; !open.empty();) {
        const std::size_t place = open.back();
        open.pop_back();
        m_pairs[place].shapesModel = true;
        for (const auto& [port, source] : sources(side, place)) {
            if (seen.insert(source).second)
                open.push_back(source);
        }
    }
}

} // namespace trainyard
