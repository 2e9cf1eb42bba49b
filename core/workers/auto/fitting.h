#pragma once

#include "workers/auto/dataset.h"
#include "workers/auto/portfolio.h"
#include "workers/runtimes/ensembles/ensemble.h"

// Trains one candidate on one fold.
namespace trainyard {

struct FitTask {
    const Dataset* data = nullptr;
    const Candidate* candidate = nullptr;
    const std::vector<std::uint64_t>* units = nullptr; // as in Folds
    Places training;
    Places validation; // empty for a last training on all rows
    std::size_t mostStages = SIZE_MAX;
    std::uint64_t seed = 0;
    double deadline = 0;
    int threads = 1;
    at::Device device = at::kCPU;

    bool isOver() const;
};

// A training goes through stages, such as rounds of boosting. Which one to keep is decided later, from the
// other folds' losses, so that no fold's own rows have a say in the model that is scored on them.
struct Fit {
    Numbers losses; // on the validation rows, by stage
    std::function<Learner(std::size_t stage)> learnerAt;
};

Fit fitTrees(const FitTask& task);
Fit fitNetwork(const FitTask& task);

// A candidate's inputs. A category becomes the target's mean in its rows, and a training row gets the mean of
// other rows than itself, or the learner would trust it too much.
class FittedInputs {
public:
    explicit FittedInputs(const FitTask& task);

    // For rows that the learner does not train on.
    const InputMap& map() const { return m_maps.back(); }
    std::size_t width() const { return m_width; }
    // Writes width() values for each place.
    void fill(std::span<const std::size_t> places, bool areTraining, float* inputs) const;

private:
    const FitTask& m_task;
    std::vector<InputMap> m_maps; // one without each part of the training rows, and one with all
    std::size_t m_width = 0;
};

} // namespace trainyard
