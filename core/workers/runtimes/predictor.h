#pragma once

#include "workers/runtimes/table_encoding.h"

namespace trainyard {

// Takes the inputs of some rows, and the number of rows. Returns, row by row, the standardised value or each
// class's probability.
using Scorer = std::function<Numbers(std::string_view, std::int64_t)>;

// The only path from raw rows to predictions. Evaluation and scoring both use it.
class Predictor {
public:
    // Trees are always scored on the CPU.
    explicit Predictor(const fs::path& modelFolder, int threads, bool onGpu = false);

    const ModelManifest& manifest() const { return m_manifest; }
    const RowCodec& codec() const { return m_codec; }
    const Target& target() const { return m_manifest.target; }
    // Row by row: the value for regression, or else each class's probability.
    Numbers predict(const RowBatch& rows, Surprises* surprises = nullptr) const
    {
        return predictEncoded(encode(rows, surprises));
    }
    std::string encode(const RowBatch& rows, Surprises* surprises = nullptr) const
    {
        return encodeRows(m_manifest, m_codec, rows, surprises);
    }
    Numbers predictEncoded(std::string_view encoded) const;
    // Returns the column `prediction`, and for a classifier a column `probability_CLASS` for each class.
    std::vector<OutputColumn> columnsFor(const Numbers& predicted) const;

private:
    ModelManifest m_manifest;
    RowCodec m_codec{m_manifest};
    Scorer m_scorer;
    mutable std::size_t m_bytesAtOnce; // lowered when the memory runs out
};

} // namespace trainyard
