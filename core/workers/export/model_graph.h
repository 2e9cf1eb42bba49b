#pragma once

#include "model_format/manifest.h"
#include "workers/export/onnx_graph.h"

namespace trainyard {

constexpr auto kOnnxPrediction = "prediction";
constexpr auto kOnnxProbabilities = "probabilities";

// Returns the ONNX file of a built-in model, as docs/onnx-export.md describes it.
std::string onnxFileOf(const ModelManifest& manifest, const fs::path& modelFolder);

// Its parts. This one declares an input for each feature, and returns their meanings, as model_format/codec.h
// defines them: doubles of shape [N, features].
std::string addMeanings(OnnxGraph& graph, const Features& features);
// These declare the inputs. They return floats of shape [N, outputs]: the standardised value, or each class's
// probability.
std::string addNetwork(OnnxGraph& graph, const ModelManifest& manifest, const fs::path& modelFolder);
std::string addTrees(OnnxGraph& graph, const ModelManifest& manifest, const fs::path& modelFolder);

} // namespace trainyard
