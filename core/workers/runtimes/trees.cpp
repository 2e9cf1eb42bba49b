#include "workers/runtimes/trees.h"

#include "workers/runtimes/xgboost_calls.h"

#include <span>

namespace trainyard {

Scorer treesScorer(const ModelManifest& manifest, const fs::path& modelFolder, int threads)
{
    const XgboostHandle booster = makeBooster({}, {{"nthread", threads}});
    const std::string stored = readFile(modelFolder / kModelTreesFile);
    if (XGBoosterLoadModelFromBuffer(booster.get(), stored.data(), stored.size()) != 0)
        throw badInput(phrase("The model's %1 is damaged.", kModelTreesFile));
    const auto width = static_cast<std::int64_t>(inputWidth(manifest.features));
    return [booster, width, outputs = manifest.target.width()](std::string_view encoded, std::int64_t rows) {
        constexpr auto kPlainPrediction = R"({"type": 0, "training": false, "iteration_begin": 0,
            "iteration_end": 0, "strict_shape": true, "missing": NaN, "cache_id": 0})";
        const bst_ulong* shape = nullptr;
        bst_ulong dimensions = 0;
        const float* values = nullptr;
        checkBooster(XGBoosterPredictFromDense(booster.get(),
                                               arrayInterface(encoded.data(), {rows, width}).c_str(),
                                               kPlainPrediction, nullptr, &shape, &dimensions, &values));
        Numbers predicted;
        for (const double value : std::span(values, shape[0] * shape[1])) {
            if (outputs == 2)
                predicted.push_back(1 - value);
            predicted.push_back(value);
        }
        return predicted;
    };
}

} // namespace trainyard
