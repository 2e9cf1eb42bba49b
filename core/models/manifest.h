#pragma once

#include "models/features.h"
#include "models/target.h"

namespace trainyard {

// model.json: with the weights, all that is needed to predict from raw rows. It holds no time, path or name
// of a run, so the same training gives the same bytes.
struct ModelManifest {
    Features features;
    Target target;
    std::vector<std::int64_t> hidden;

    // The input, the hidden layers and the output.
    std::vector<std::int64_t> layerWidths() const;

    void write(const fs::path& modelFolder) const;
    static ModelManifest read(const fs::path& modelFolder);
};

} // namespace trainyard
