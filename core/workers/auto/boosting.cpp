#include "base/clock.h"
#include "workers/auto/fitting.h"

#include <LightGBM/c_api.h>

#include <cfloat>
#include <cmath>

namespace trainyard {
namespace {

using LightgbmHandle = std::shared_ptr<void>;

void checkLightgbm(int status)
{
    if (status != 0)
        throw Error(ErrorCode::Internal, phrase("LightGBM failed: %1", LGBM_GetLastError()));
}

std::string parametersOf(const FitTask& task)
{
    const Target& target = task.data->target();
    // Without a bound, a leaf of rare classes takes steps that diverge.
    const std::string objective = target.isRegression() ? "regression"
                                  : target.width() == 2
                                      ? "binary max_delta_step=4"
                                      : phrase("multiclass max_delta_step=4 num_class=%1", target.width());
    return phrase("%1 objective=%2 learning_rate=%3 seed=%4 num_threads=%5 force_row_wise=true verbosity=-1 "
                  "bin_construct_sample_cnt=50000 min_data_in_bin=1",
                  task.candidate->lightgbm, objective, task.candidate->rate, task.seed % INT32_MAX,
                  task.threads);
}

LightgbmHandle datasetOf(const FitTask& task, const FittedInputs& inputs, const LightgbmHandle& reference)
{
    const Places& places = reference ? task.validation : task.training;
    const auto rows = static_cast<std::int32_t>(places.size());
    std::vector<float> matrix(places.size() * inputs.width());
    inputs.fill(places, !reference, matrix.data());
    DatasetHandle made = nullptr;
    checkLightgbm(LGBM_DatasetCreateFromMat(matrix.data(), C_API_DTYPE_FLOAT32, rows,
                                            static_cast<std::int32_t>(inputs.width()), 1,
                                            parametersOf(task).c_str(), reference.get(), &made));
    LightgbmHandle dataset(made, LGBM_DatasetFree);
    checkLightgbm(LGBM_DatasetSetField(made, "label", picked(task.data->targets, places).data(), rows,
                                       C_API_DTYPE_FLOAT32));
    return dataset;
}

// One tree of LightGBM's text format, which has a line KEY=NUMBERS for each array.
class WrittenTree {
public:
    explicit WrittenTree(std::string_view text) : m_text(text) {}

    void appendTo(Forest& forest) const
    {
        const Numbers inputs = array("split_feature");
        const Numbers thresholds = array("threshold");
        const Numbers decisions = array("decision_type");
        const Numbers leaves = array("leaf_value");
        const std::array children{array("left_child"), array("right_child")};
        const auto root = static_cast<std::int32_t>(forest.nodes.size());
        forest.roots.push_back(root);
        // Breadth first, which puts siblings side by side. A leaf's number is complemented.
        std::vector<std::int32_t> queue{inputs.empty() ? ~0 : 0};
        for (std::int32_t done = 0; done < std::ssize(queue); ++done) {
            const std::int32_t number = queue[static_cast<std::size_t>(done)];
            const auto node = static_cast<std::size_t>(number < 0 ? ~number : number);
            if (number < 0) {
                forest.nodes.push_back({static_cast<float>(leaves.at(node)), 0, root + done});
                continue;
            }
            const auto decision = static_cast<unsigned>(decisions.at(node));
            // Where training had no missing value, LightGBM takes one for 0.
            const bool missingGoesLeft =
                decision >> 2U == 0 ? thresholds.at(node) >= 0 : (decision & 2U) != 0;
            forest.nodes.push_back({floatBelow(thresholds.at(node)),
                                    2 * static_cast<std::int32_t>(inputs[node]) + (missingGoesLeft ? 1 : 2),
                                    root + static_cast<std::int32_t>(queue.size())});
            for (const auto& side : children)
                queue.push_back(static_cast<std::int32_t>(side.at(node)));
        }
    }

private:
    static float floatBelow(double value)
    {
        const auto near = static_cast<float>(std::clamp<double>(value, -FLT_MAX, FLT_MAX));
        return near > value ? std::nextafter(near, -FLT_MAX) : near;
    }

    Numbers array(const char* key) const
    {
        const std::string start = phrase("\n%1=", key);
        const std::string_view rest = m_text.substr(m_text.find(start) + start.size());
        Numbers values;
        for (const auto& word : split(rest.substr(0, rest.find('\n')), ' ')) {
            if (!word.empty())
                values.push_back(parseNumber(word).value_or(word.starts_with('-') ? -HUGE_VAL : HUGE_VAL));
        }
        return values;
    }

    std::string_view m_text;
};

Forest forestOf(const LightgbmHandle& booster, std::size_t roughBytes)
{
    std::string text;
    for (auto needed = static_cast<std::int64_t>(roughBytes); needed > std::ssize(text);) {
        text.resize(static_cast<std::size_t>(needed));
        checkLightgbm(
            LGBM_BoosterSaveModelToString(booster.get(), 0, -1, 0, std::ssize(text), &needed, text.data()));
    }
    Forest forest;
    const std::string_view trees = std::string_view(text).substr(0, text.find("\nend of trees"));
    for (auto start = trees.find("\nTree="); start != std::string::npos;
         start = trees.find("\nTree=", start + 1))
        WrittenTree(trees.substr(start)).appendTo(forest);
    return forest;
}

// Boosting is about done when the rates of its rounds add up to this.
constexpr double kUsualDistance = 25;

double rateFor(const FitTask& task, double secondsPerRound)
{
    constexpr double kHighestRate = 0.2;
    const double rounds = std::max(1.0, (task.deadline - now()) / secondsPerRound);
    return std::clamp(kUsualDistance / rounds, task.candidate->rate, kHighestRate);
}

} // namespace

Fit fitTrees(const FitTask& task)
{
    constexpr std::size_t kMostRounds = 3000;
    constexpr std::size_t kTimedRounds = 5;
    // Writing the trees down and scoring them takes time too.
    constexpr double kShareOfBoosting = 0.8;
    const FittedInputs inputs(task);
    const LightgbmHandle training = datasetOf(task, inputs, nullptr);
    const LightgbmHandle validation = task.validation.empty() ? nullptr : datasetOf(task, inputs, training);
    BoosterHandle made = nullptr;
    checkLightgbm(LGBM_BoosterCreate(training.get(), parametersOf(task).c_str(), &made));
    const LightgbmHandle booster(made, LGBM_BoosterFree);
    if (validation)
        checkLightgbm(LGBM_BoosterAddValidData(made, validation.get()));

    Fit fit;
    const double began = now();
    const double end = began + (task.deadline - began) * kShareOfBoosting;
    double rate = task.candidate->rate;
    for (std::size_t best = 0; fit.losses.size() < std::min(kMostRounds, task.mostStages);) {
        int isFinished = 0;
        int count = 0;
        checkLightgbm(LGBM_BoosterUpdateOneIter(made, &isFinished));
        double& loss = fit.losses.emplace_back(-static_cast<double>(fit.losses.size()));
        if (validation)
            checkLightgbm(LGBM_BoosterGetEval(made, 1, &count, &loss));
        const std::size_t rounds = fit.losses.size();
        if (loss < fit.losses[best])
            best = rounds - 1;
        const double patience = 2 / rate + 0.2 * static_cast<double>(best);
        if (static_cast<double>(rounds - best) > patience || now() > end || task.isOver())
            break;
        if (rounds == kTimedRounds) {
            rate = rateFor(task, (now() - began) / kTimedRounds);
            checkLightgbm(LGBM_BoosterResetParameter(made, phrase("learning_rate=%1", rate).c_str()));
        }
    }
    const std::size_t outputs = outputsFor(task.data->target());
    constexpr std::size_t kRoughBytesOfTree = 8000;
    fit.learnerAt = [whole = Learner{inputs.map(), forestOf(booster, (fit.losses.size() * outputs + 10) *
                                                                         kRoughBytesOfTree)},
                     outputs](std::size_t stage) {
        Learner learner = whole;
        learner.forest.keepFirst((stage + 1) * outputs);
        return learner;
    };
    return fit;
}

} // namespace trainyard
