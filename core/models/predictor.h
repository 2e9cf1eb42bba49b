#pragma once

#include "models/manifest.h"

namespace trainyard {

class Network;

// The one way from raw rows to predictions, for evaluation and for scoring alike.
class Predictor {
public:
    explicit Predictor(const fs::path& modelFolder, int threads);
    ~Predictor();

    const Target& target() const { return m_manifest.target; }
    // Row by row: the value for regression, or else each class's probability.
    Numbers predict(const RowBatch& rows) const;
    // `prediction`, and for a classifier `probability_CLASS` for each class.
    std::vector<OutputColumn> columnsFor(const Numbers& predicted) const;

private:
    ModelManifest m_manifest;
    std::unique_ptr<Network> m_network;
};

} // namespace trainyard
