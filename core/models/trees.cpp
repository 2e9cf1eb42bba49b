#include "models/trees.h"

#include "models/early_stopping.h"
#include "models/examples.h"
#include "models/feature_fitting.h"
#include "models/steps.h"
#include "models/target.h"
#include "protocol/metric_lines.h"

#include <xgboost/c_api.h>

#include <cmath>
#include <span>

namespace trainyard {
namespace {

// A matrix or a booster, with the function that frees it.
using Handle = std::shared_ptr<void>;

void checkBooster(int status)
{
    if (status != 0)
        throw Error(ErrorCode::Internal, "XGBoost failed: " + split(XGBGetLastError(), '\n').front());
}

std::string arrayInterface(const void* floats, const std::vector<std::int64_t>& shape)
{
    return jsonText({{"data", {reinterpret_cast<std::uintptr_t>(floats), true}},
                     {"shape", shape},
                     {"typestr", "<f4"},
                     {"version", 3}});
}

// Hands examples to XGBoost a part at a time, and XGBoost keeps only each value's bin.
class MatrixFeed {
public:
    MatrixFeed(const Examples& examples, const std::vector<float>& classWeights)
        : m_examples(examples), m_classWeights(classWeights)
    {
    }

    // With the bins of `reference`, if that is given.
    Handle build(const Handle& reference, int threads)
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
    Handle m_proxy;
    std::int64_t m_next = 0;
    std::vector<float> m_inputs;
};

Handle makeBooster(const std::vector<DMatrixHandle>& matrices, const Json& parameters)
{
    BoosterHandle made = nullptr;
    checkBooster(XGBoosterCreate(matrices.data(), matrices.size(), &made));
    Handle booster(made, XGBoosterFree);
    for (const auto& [name, value] : parameters.items())
        checkBooster(XGBoosterSetParam(made, name.c_str(), plainText(value).c_str()));
    return booster;
}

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
double lossOn(const Handle& booster, const Handle& matrix, int round, const Target& target)
{
    DMatrixHandle handle = matrix.get();
    const char* name = "rows";
    const char* report = nullptr;
    checkBooster(XGBoosterEvalOneIter(booster.get(), round, &handle, &name, 1, &report));
    const double value = parseNumber(split(report, ':').back()).value_or(NAN);
    return target.isRegression() ? value * value : value;
}

// Returns the number of rounds to keep.
std::int64_t boost(const Handle& booster, const Handle& training, const Handle& validation,
                   const Handle& unweighted, const Target& target, const WorkerJob& job)
{
    const int rounds = job.option("rounds");
    MetricWriter metrics;
    EarlyStopping stopping;
    for (int round = 1; round <= rounds; ++round) {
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
        return rounds;
    logLine(phrase("Kept the trees up to round %1, which had the lowest validation loss.", stopping.bestAt));
    return stopping.bestAt;
}

} // namespace

void trainTrees(const WorkerJob& job)
{
    ModelManifest manifest{.kind = ModelKind::Trees, .target = fitTarget(job.inputs.at("train"), job)};
    fitFeatures(job.inputs.at("train"), manifest, job);
    Examples::prepare(job, "train", manifest);
    Examples::prepare(job, "validation", manifest);
    const Examples trainingRows(job, "train", manifest);
    const Examples validationRows(job, "validation", manifest);
    logLine(phrase("%1 on '%2', %3 rows, %4 inputs", manifest.target.task(), manifest.target.name,
                   trainingRows.size(), inputWidth(manifest.features)));
    logPositiveClass(manifest.target.classes);

    const auto weights = trainingRows.weightsOfClasses(manifest.target, job);
    const Handle training = MatrixFeed(trainingRows, weights).build(nullptr, job.threads);
    Handle validation;
    Handle unweighted;
    std::vector<DMatrixHandle> matrices{training.get()};
    if (validationRows.size() > 0) {
        validation = MatrixFeed(validationRows, weights).build(training, job.threads);
        matrices.push_back(validation.get());
        if (reportsUnweightedLoss(job))
            matrices.push_back(
                (unweighted = MatrixFeed(validationRows, {}).build(training, job.threads)).get());
    }
    const Handle booster = makeBooster(matrices, parametersOf(job, manifest.target));
    const auto rounds =
        static_cast<int>(boost(booster, training, validation, unweighted, manifest.target, job));

    BoosterHandle made = nullptr;
    checkBooster(XGBoosterSlice(booster.get(), 0, rounds, 1, &made));
    const Handle kept(made, XGBoosterFree);
    bst_ulong size = 0;
    const char* text = nullptr;
    checkBooster(XGBoosterSaveModelToBuffer(kept.get(), R"({"format": "json"})", &size, &text));
    const fs::path folder = job.outputs.at("model");
    writeFile(folder / kModelTreesFile, {text, size});
    manifest.write(folder);
}

Scorer treesScorer(const ModelManifest& manifest, const fs::path& modelFolder, int threads)
{
    const Handle booster = makeBooster({}, {{"nthread", threads}});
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
