#pragma once

#include "model_format/manifest.h"

#include <memory>

namespace trainyard {

// A model's output for some rows. It has one of the two, as its target's `output` says.
struct Scores {
    std::vector<double> numbers; // row by row: the value, or each class's probability
    std::vector<Json> answers;
};

// How a language model did on one row.
struct Grade {
    std::string expected;
    std::string answer;
    double loss = 0; // the mean over the expected answer's tokens
    double tokens = 0;
};

struct RuntimeSetup {
    int threads = 1;
    bool onGpu = false;
};

// A loaded model of one kind.
class Runtime {
public:
    Runtime() = default;
    Runtime(const Runtime&) = delete;
    Runtime& operator=(const Runtime&) = delete;
    virtual ~Runtime() = default;

    virtual const ModelManifest& signature() const = 0;
    // Takes rows as encodeRows() and RowReader make them. Throws BadInput if the model refuses one.
    virtual Scores score(std::string_view encoded) = 0;
    virtual std::vector<Grade> grade(std::string_view /*encoded*/, const Json& /*expected*/)
    {
        throw badInput("This is not a language model.");
    }
};

std::unique_ptr<Runtime> loadRuntime(const fs::path& model, const RuntimeSetup& setup);

// Each kind has a file of its own. A build without a kind's library has the no_ file beside it.
std::unique_ptr<Runtime> loadBuiltIn(const ModelFiles& files, const RuntimeSetup& setup);
std::unique_ptr<Runtime> loadEnsemble(const ModelFiles& files, const RuntimeSetup& setup);
std::unique_ptr<Runtime> loadPrepared(const ModelFiles& files, const RuntimeSetup& setup);
std::unique_ptr<Runtime> loadOnnx(const ModelFiles& files, const RuntimeSetup& setup);
std::unique_ptr<Runtime> loadXgboost(const ModelFiles& files, const RuntimeSetup& setup);
std::unique_ptr<Runtime> loadLightgbm(const ModelFiles& files, const RuntimeSetup& setup);
std::unique_ptr<Runtime> loadPython(const ModelFiles& files, const RuntimeSetup& setup);

} // namespace trainyard
