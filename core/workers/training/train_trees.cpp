#include "base/process.h"
#include "protocol/metric_lines.h"
#include "protocol/trainer_orders.h"
#include "workers/runtimes/target.h"
#include "workers/runtimes/xgboost_calls.h"
#include "workers/training/early_stopping.h"
#include "workers/training/examples.h"
#include "workers/training/feature_fitting.h"
#include "workers/training/ranks/stop_signal.h"
#include "workers/training/steps.h"

#include <xgboost/c_api.h>

#include <cmath>
#include <span>

namespace trainyard {
namespace {

// Hands examples to XGBoost a part at a time, and XGBoost keeps only each value's bin.
class MatrixFeed {
public:
    MatrixFeed(const Examples& examples, const std::vector<float>& classWeights)
        : m_examples(examples), m_classWeights(classWeights)
    {
    }

    // With the bins of `reference`, if that is given.
    XgboostHandle build(const XgboostHandle& reference, int threads)
    {
        DMatrixHandle made = nullptr;
        checkBooster(XGProxyDMatrixCreate(&made));
        m_proxy = {made, XGDMatrixFree};
        checkBooster(XGQuantileDMatrixCreateFromCallback(
            this, m_proxy.get(), reference.get(),
            [](void* feed) { static_cast<MatrixFeed*>(feed)->m_next = 0; },
            [](void* feed) { return static_cast<MatrixFeed*>(feed)->offerPart() ? 1 : 0; },
            phrase(R"({"missing": NaN, "nthread": %1, "max_bin": 256})", threads).c_str(), &made));
        return {made, XGDMatrixFree};
    }

private:
    bool offerPart()
    {
        constexpr std::int64_t kValuesAtOnce = 4 << 20;
        const auto width = static_cast<std::int64_t>(m_examples.inputBytes() / sizeof(float));
        const std::int64_t rows = std::min(kValuesAtOnce / width + 1, m_examples.size() - m_next);
        if (rows == 0)
            return false;
        m_inputs.resize(static_cast<std::size_t>(rows * width));
        std::vector<float> targets;
        std::vector<float> weights;
        for (std::int64_t row = 0; row < rows; ++row, ++m_next) {
            m_examples.copyInputs({&m_next, 1}, reinterpret_cast<char*>(m_inputs.data() + row * width));
            targets.push_back(m_examples.target(m_next));
            if (!m_classWeights.empty())
                weights.push_back(m_classWeights[static_cast<std::size_t>(targets.back())]);
        }
        checkBooster(XGProxyDMatrixSetDataDense(m_proxy.get(),
                                                arrayInterface(m_inputs.data(), {rows, width}).c_str()));
        checkBooster(XGDMatrixSetInfoFromInterface(m_proxy.get(), "label",
                                                   arrayInterface(targets.data(), {rows}).c_str()));
        if (!weights.empty())
            checkBooster(XGDMatrixSetInfoFromInterface(m_proxy.get(), "weight",
                                                       arrayInterface(weights.data(), {rows}).c_str()));
        return true;
    }

    const Examples& m_examples;
    const std::vector<float>& m_classWeights;
    XgboostHandle m_proxy;
    std::int64_t m_next = 0;
    std::vector<float> m_inputs;
};

Json parametersOf(const WorkerJob& job, const Target& target)
{
    Json parameters = {{"nthread", job.threads},
                       {"seed", job.option("seed")},
                       {"max_depth", job.option("max_depth")},
                       {"learning_rate", job.option("learning_rate")},
                       {"subsample", job.option("row_share")},
                       {"colsample_bytree", job.option("column_share")},
                       {"min_child_weight", job.option("min_child_weight")},
                       {"reg_lambda", job.option("l2")}};
    if (target.isRegression())
        parameters["objective"] = "reg:squarederror";
    else if (target.width() == 2)
        parameters["objective"] = "binary:logistic";
    else
        parameters.update({{"objective", "multi:softprob"}, {"num_class", target.width()}});
    return parameters;
}

// The same quantity as a network's loss.
double lossOn(const XgboostHandle& booster, const XgboostHandle& matrix, int round, const Target& target)
{
    DMatrixHandle handle = matrix.get();
    const char* name = "rows";
    const char* report = nullptr;
    checkBooster(XGBoosterEvalOneIter(booster.get(), round, &handle, &name, 1, &report));
    const double value = parseNumber(split(report, ':').back()).value_or(NAN);
    return target.isRegression() ? value * value : value;
}

// Returns the number of rounds to keep.
std::int64_t boost(const XgboostHandle& booster, const XgboostHandle& training,
                   const XgboostHandle& validation, const XgboostHandle& unweighted, const Target& target,
                   const WorkerJob& job)
{
    const int rounds = job.option("rounds");
    MetricWriter metrics;
    EarlyStopping stopping;
    int done = 0;
    for (int round = 1; round <= rounds && (done == 0 || !stopRequested()); done = round++) {
        checkBooster(XGBoosterUpdateOneIter(booster.get(), round - 1, training.get()));
        const double loss = lossOn(booster, training, round, target);
        MetricLine line{
            .step = round, .progress = static_cast<double>(round) / rounds, .values = {{"loss", loss}}};
        if (validation) {
            line.values.emplace_back("validation_loss", lossOn(booster, validation, round, target));
            stopping.improves(round, line.values.back().second);
            if (unweighted)
                line.values.emplace_back("unweighted_validation_loss",
                                         lossOn(booster, unweighted, round, target));
        }
        metrics.write(line);
        if (!std::isfinite(loss))
            throw badInput(phrase("The loss became %1 in round %2. Lower `learning_rate`.", loss, round));
        if (const std::int64_t patience = job.with.value("patience", 0); stopping.isDue(round, patience)) {
            logLine(phrase("Stopped early: no better validation loss for %1 rounds.", patience));
            break;
        }
    }
    if (stopping.bestAt == 0)
        return done;
    logLine(phrase("Kept the trees up to round %1, which had the lowest validation loss.", stopping.bestAt));
    return stopping.bestAt;
}

// Where a stopped training leaves its best trees, in case it is asked to finish with them. It cannot resume
// from them, since XGBoost's random state would be another.
fs::path stoppedTreesFile()
{
    const fs::path folder = environmentValue("AIP_CHECKPOINT_DIR");
    return folder.empty() ? folder : folder / "trees-so-far.json";
}

} // namespace

void trainTrees(const WorkerJob& job)
{
    ModelManifest manifest{.kind = ModelKind::Trees, .target = fitTarget(job.inputs.at("train"), job)};
    fitFeatures(job.inputs.at("train"), manifest, job);
    const fs::path folder = job.outputs.at("model");
    const fs::path stopped = stoppedTreesFile();
    if (environmentValue(kFinishVariable) == "1") {
        if (!fs::exists(stopped))
            throw badInput("It left no trees when it was stopped, so there is nothing to keep.");
        logLine("Stopped early on request.");
        writeFile(folder / kModelTreesFile, readFile(stopped));
        manifest.write(folder);
        return;
    }
    Examples::prepare(job, "train", manifest);
    Examples::prepare(job, "validation", manifest);
    const Examples trainingRows(job, "train", manifest);
    const Examples validationRows(job, "validation", manifest);
    logLine(phrase("%1 on '%2', %3 rows, %4 inputs", manifest.target.task(), manifest.target.name,
                   trainingRows.size(), inputWidth(manifest.features)));
    logPositiveClass(manifest.target.classes);

    const auto weights = trainingRows.weightsOfClasses(manifest.target, job);
    const XgboostHandle training = MatrixFeed(trainingRows, weights).build(nullptr, job.threads);
    XgboostHandle validation;
    XgboostHandle unweighted;
    std::vector<DMatrixHandle> matrices{training.get()};
    if (validationRows.size() > 0) {
        validation = MatrixFeed(validationRows, weights).build(training, job.threads);
        matrices.push_back(validation.get());
        if (reportsUnweightedLoss(job))
            matrices.push_back(
                (unweighted = MatrixFeed(validationRows, {}).build(training, job.threads)).get());
    }
    const XgboostHandle booster = makeBooster(matrices, parametersOf(job, manifest.target));
    if (!stopped.empty()) {
        removeTree(stopped);
        listenForStop();
    }
    const auto rounds =
        static_cast<int>(boost(booster, training, validation, unweighted, manifest.target, job));

    BoosterHandle made = nullptr;
    checkBooster(XGBoosterSlice(booster.get(), 0, rounds, 1, &made));
    const XgboostHandle kept(made, XGBoosterFree);
    bst_ulong size = 0;
    const char* text = nullptr;
    checkBooster(XGBoosterSaveModelToBuffer(kept.get(), R"({"format": "json"})", &size, &text));
    if (stopRequested()) {
        replaceFile(stopped, {text, size});
        endAsStopped();
    }
    writeFile(folder / kModelTreesFile, {text, size});
    manifest.write(folder);
}

} // namespace trainyard
