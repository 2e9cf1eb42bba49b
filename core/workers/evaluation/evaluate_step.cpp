#include "workers/evaluation/evaluation_files.h"
#include "workers/evaluation/row_identity.h"
#include "workers/evaluation/scoring.h"
#include "workers/evaluation/steps.h"
#include "workers/runtimes/gpu.h"
#include "workers/runtimes/prepared_tables.h"
#include "workers/runtimes/suspect_columns.h"

#include <algorithm>

namespace trainyard {

void evaluateModel(const WorkerJob& job)
{
    const JobInput& table = job.inputs.at("table");
    Predictor predictor(modelForTable(job.inputs.at("model").path, table), job.threads, hasGpuGrant());
    const bool knowsTarget = !predictor.target().name.empty();
    if (!knowsTarget)
        predictor.nameTarget(job.text("target").empty() ? guessTarget(predictor, table) : job.text("target"));
    else if (job.with.contains("target") && lowered(job.text("target")) != lowered(predictor.target().name))
        throw badInput(phrase("The model predicts '%1', so leave `target` out.", predictor.target().name));
    Surprises surprises;
    Predictions predictions = scoreTable(predictor, table, &surprises);
    if (const std::string positive = job.text("positive"); !positive.empty()) {
        if (!predictions.isBinary() || !Categories(predictions.classes).find(positive))
            throw badInput(phrase("`positive` must be one of exactly two classes; there are: %1.",
                                  shortened(join(predictions.classes), 200)));
        choosePositive(predictions, positive);
    } else if (!knowsTarget) {
        choosePositive(predictions, job.text("earlier_positive"));
    }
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
