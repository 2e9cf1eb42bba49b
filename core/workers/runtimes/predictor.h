#pragma once

#include "workers/runtimes/runtime.h"
#include "workers/runtimes/table_encoding.h"

namespace trainyard {

// The only path from raw rows to predictions, for every kind of model. Evaluation and scoring both use it.
class Predictor {
public:
    // `model` is a folder or a single file.
    explicit Predictor(const fs::path& model, int threads, bool onGpu = false);

    const ModelManifest& manifest() const { return m_manifest; }
    const Target& target() const { return m_manifest.target; }
    // Another framework's model does not say which column it predicts. This tells it, unless it knows.
    void nameTarget(const std::string& column);
    // Returns the table's column for each feature.
    Strings columnsIn(const RowBatch& rows) const;
    const RowCodec& codec() const { return m_codec; }

    Scores predict(const RowBatch& rows, Surprises* surprises = nullptr) const
    {
        return predictEncoded(encode(rows, surprises));
    }
    std::string encode(const RowBatch& rows, Surprises* surprises = nullptr) const
    {
        return encodeRows(m_manifest, m_codec, rows, surprises, columnsIn(rows));
    }
    Scores predictEncoded(std::string_view encoded) const;
    // For a language model.
    std::vector<Grade> grade(const RowBatch& rows) const;
    // Returns the column `prediction`, and a column `probability_CLASS` for each class that gets one. Of two
    // classes, the positive one is predicted where its probability is above a `threshold`.
    std::vector<OutputColumn> columnsFor(const Scores& scores, std::optional<double> threshold = {}) const;

private:
    std::unique_ptr<Runtime> m_runtime;
    ModelManifest m_manifest = m_runtime->signature();
    RowCodec m_codec{m_manifest};
};

} // namespace trainyard
