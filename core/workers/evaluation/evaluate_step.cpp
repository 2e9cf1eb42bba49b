#include "workers/evaluation/evaluation_files.h"
#include "workers/evaluation/row_identity.h"
#include "workers/evaluation/scoring.h"
#include "workers/evaluation/steps.h"
#include "workers/runtimes/gpu.h"
#include "workers/runtimes/suspect_columns.h"

#include <algorithm>

namespace trainyard {
namespace {

// Another framework sorts its classes, whichever of them is the one of interest.
void choosePositive(Predictions& predictions, const WorkerJob& job)
{
    const Strings classes{predictions.classes[0], predictions.classes[1]};
    const auto named =
        Categories(classes).find(job.text(job.with.contains("positive") ? "positive" : "earlier_positive"));
    if (!named && job.with.contains("positive"))
        throw badInput(phrase("`positive` must be one of the two classes: %1.", join(classes)));
    if (named.value_or(positiveOf(classes, {std::ranges::count(predictions.actual, 0),
                                            std::ranges::count(predictions.actual, 1)})) == 1)
        return;
    std::vector<Predictions> swapped{{.classes = {classes[1], classes[0]}, .knownClasses = 2},
                                     std::move(predictions)};
    shareClasses(swapped);
    predictions = std::move(swapped[1]);
}

} // namespace

void evaluateModel(const WorkerJob& job)
{
    const JobInput& table = job.inputs.at("table");
    Predictor predictor(job.inputs.at("model").path, job.threads, hasGpuGrant());
    const bool knowsTarget = !predictor.target().name.empty();
    if (!knowsTarget)
        predictor.nameTarget(job.text("target").empty() ? guessTarget(predictor, table) : job.text("target"));
    else if (job.with.contains("target") && lowered(job.text("target")) != lowered(predictor.target().name))
        throw badInput(phrase("The model predicts '%1', so leave `target` out.", predictor.target().name));
    Surprises surprises;
    Predictions predictions = scoreTable(predictor, table, &surprises);
    if (predictions.isBinary() && (!knowsTarget || job.with.contains("positive")))
        choosePositive(predictions, job);
    // Any test rows have a few.
    constexpr double kAlarmingShare = 0.05;
    const auto rows = static_cast<std::int64_t>(countRows(table));
    const Strings alarming = surprises.sentences(rows, kAlarmingShare);
    for (const auto& sentence : surprises.sentences(rows))
        (contains(alarming, sentence) ? logWarning : logLine)(sentence);
    if (!predictions.isRegression()) {
        std::vector<std::int64_t> counts(predictions.classes.size());
        for (const double actual : predictions.actual)
            ++counts[static_cast<std::size_t>(actual)];
        warnOfAbsentClasses(
            {predictions.target,
             {predictions.classes.begin(),
              predictions.classes.begin() + static_cast<std::ptrdiff_t>(predictions.knownClasses)}},
            counts, "test");
    }
    writeEvaluation(job, table, predictions, {{"unseen", surprises.unseenCounts()}});
}

} // namespace trainyard
