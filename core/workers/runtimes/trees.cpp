#include "workers/runtimes/trees.h"

#include "workers/runtimes/frameworks/matrices.h"
#include "workers/runtimes/xgboost_calls.h"

namespace trainyard {

Scorer treesScorer(const ModelManifest& manifest, const fs::path& modelFolder, int threads)
{
    const XgboostHandle booster = makeBooster({}, {{"nthread", threads}});
    const std::string stored = readFile(modelFolder / kModelTreesFile);
    if (XGBoosterLoadModelFromBuffer(booster.get(), stored.data(), stored.size()) != 0)
        throw badInput(phrase("The model's %1 is damaged.", kModelTreesFile));
    const auto width = static_cast<std::int64_t>(inputWidth(manifest.features));
    return [booster, width, outputs = manifest.target.width()](std::string_view encoded, std::int64_t rows) {
        const Numbers predicted = predictDense(booster, encoded.data(), {rows, width});
        return outputs == 2 ? bothProbabilities(predicted) : predicted;
    };
}

} // namespace trainyard
