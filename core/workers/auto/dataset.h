#pragma once

#include "model_format/manifest.h"
#include "workers/evaluation/folds.h"

#include <span>

namespace trainyard {

// The training rows that have a target, encoded and in memory. A row is known by its place here.
struct Dataset {
    ModelManifest manifest;
    std::vector<float> cells;
    std::vector<float> targets; // a class's index, or the standardised value
    Numbers actual;             // a class's index, or the value
    FoldRows rows;

    // Takes a sample if the table has more than `mostCells`, and no rows once the time is past `deadline`.
    static Dataset load(const WorkerJob& job, double mostCells, double deadline);

    const Target& target() const { return manifest.target; }
    std::size_t size() const { return targets.size(); }
    std::size_t features() const { return manifest.features.size(); }
    const float* row(std::size_t place) const { return &cells[place * features()]; }
    std::vector<float> cellsAt(const Places& places) const;
};

} // namespace trainyard
