#pragma once

#include "base/files.h"
#include "model_format/features.h"
#include "workers/runtimes/ensembles/forest.h"
#include "workers/runtimes/ensembles/input_map.h"

#include <ATen/core/Tensor.h>

// What train.auto makes: a weighted mean of members, each of which is the mean of its folds' learners.
namespace trainyard {

// A learner has one output for a quantity or for two classes, and else one for each class.
std::size_t outputsFor(const Target& target);

// A forest, or else a perceptron with SiLU between its layers.
struct Learner {
    InputMap inputs;
    Forest forest;
    std::vector<at::Tensor> layers; // each one's weights and then its biases

    // Takes encoded rows. Returns, row by row, the standardised value or each class's probability.
    std::vector<float> predict(std::span<const float> rows, std::size_t features, const Target& target) const;
};

struct Member {
    std::string name;
    double loss = 0; // out of fold
    double weight = 0;
    std::vector<Learner> learners; // none if it has no weight
};

struct Ensemble {
    std::vector<Member> members;
    double sharpness = 1; // the power that the mean probabilities are raised to

    // As Learner::predict().
    std::vector<double> predict(std::span<const float> rows, std::size_t features,
                                const Target& target) const;

    void write(const fs::path& modelFolder) const;
    static Ensemble read(const fs::path& modelFolder, std::size_t features, const Target& target);
};

void sharpen(std::span<double> probabilities, std::size_t classes, double sharpness);

} // namespace trainyard
