#pragma once

#include "features/comparison/provenance.h"

#include <array>
#include <functional>
#include <map>

namespace trainyard {

constexpr std::size_t kBaseline = 0;
constexpr std::size_t kCandidate = 1;

// The steps of two lineages, matched with each other.
class Overlay {
public:
    // A step of the overlay, with its entry in each lineage that has it.
    struct Pair {
        std::array<const ProvenanceStep*, 2> sides{};
        std::string id;
        bool shapesModel = false;

        const ProvenanceStep& either() const
        {
            return *(sides[kCandidate] ? sides[kCandidate] : sides[kBaseline]);
        }
    };

    // The `trainers`, which may be null, are entries of the `lineages`, and are matched whatever their names.
    Overlay(std::array<const ProvenanceSteps*, 2> lineages, std::array<const ProvenanceStep*, 2> trainers);

    const std::vector<Pair>& pairs() const { return m_pairs; }
    // The places of the steps that feed that one on that side, by input port.
    std::map<std::string, std::size_t> sources(std::size_t side, std::size_t place) const;
    std::vector<std::size_t> dependencyOrder() const;

private:
    void add(const ProvenanceStep* baseline, const ProvenanceStep* candidate);
    // Pairs the steps that are still unpaired, where exactly one on each side has that key.
    void pairBy(const std::function<std::string(const ProvenanceStep&)>& keyOf);
    void markAncestors(std::size_t side, std::size_t trainer);

    std::array<const ProvenanceSteps*, 2> m_lineages;
    std::array<std::map<std::string, std::size_t>, 2> m_placeOf;
    std::vector<Pair> m_pairs;
};

} // namespace trainyard
