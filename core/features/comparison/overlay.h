#pragma once

#include "base/json.h"

#include <array>
#include <functional>
#include <map>

namespace trainyard {

constexpr std::size_t kBaseline = 0;
constexpr std::size_t kCandidate = 1;

inline std::string nameOf(const Json& step)
{
    return step.at("step");
}

// The steps of two lineages, matched with each other.
class Overlay {
public:
    // A step of the overlay, with its entry in each lineage that has it.
    struct Pair {
        std::array<const Json*, 2> sides{};
        std::string id;
        bool shapesModel = false;

        const Json& either() const { return *(sides[kCandidate] ? sides[kCandidate] : sides[kBaseline]); }
    };

    // The `trainers`, which may be null, are entries of the `lineages`, and are matched whatever their names.
    Overlay(std::array<const Json*, 2> lineages, std::array<const Json*, 2> trainers);

    const std::vector<Pair>& pairs() const { return m_pairs; }
    // The places of the steps that feed that one on that side, by input port.
    std::map<std::string, std::size_t> sources(std::size_t side, std::size_t place) const;
    std::vector<std::size_t> dependencyOrder() const;

private:
    void add(const Json* baseline, const Json* candidate);
    // Pairs the free steps that are alone with their key on both sides.
    void pairBy(const std::function<std::string(const Json&)>& keyOf);
    void markAncestors(std::size_t side, std::size_t trainer);

    std::array<const Json*, 2> m_lineages;
    std::array<std::map<std::string, std::size_t>, 2> m_placeOf;
    std::vector<Pair> m_pairs;
};

} // namespace trainyard
