#pragma once

#include "model_format/data_order.h"
#include "model_format/derivations.h"
#include "model_format/features.h"
#include "model_format/image.h"
#include "model_format/model_files.h"
#include "protocol/worker_job.h"

namespace trainyard {

// In a Prepared model's folder: the model that takes the derived columns.
constexpr auto kTrainedModelFolder = "trained";

// model.json: with the weights, all that is needed to predict from raw rows. It holds no time, path or name
// of a run, so the same training gives the same bytes. For another framework's model it is only the
// signature.
struct ModelManifest {
    ModelKind kind = ModelKind::Network;
    Features features;
    std::optional<ImageInput> image; // in place of features
    Target target;
    bool hasModule = false; // a TorchScript module comes before the layers
    Strings layers;         // without the output layer
    std::optional<DataOrder> order;
    Strings leftOut;            // the columns that would have leaked the target
    bool unnamedInputs = false; // a table's columns are then taken in their order
    Derivations derivations;    // of the features and the target, as the training table had them

    bool isBuiltIn() const { return trainyard::isBuiltIn(kind); }
    // The size of the model's input for one row: its floats, or an image's bytes.
    std::size_t inputBytes() const;
    // The size of a row as RowCodec encodes it, or of an image.
    std::size_t encodedBytes() const;
    // Sets the words that mean "missing" for each column whose notation has none. Does nothing if `words` is
    // null.
    void assumeMissing(const Json& words);

    void write(const fs::path& modelFolder) const;
    static ModelManifest fromJson(const Json& json);
    static ModelManifest read(const fs::path& modelFolder);
};

// The layers of a multi-layer perceptron.
Strings perceptronLayers(const std::vector<std::int64_t>& hidden, double dropout);

} // namespace trainyard
