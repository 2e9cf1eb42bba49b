#include "features/comparison/requirements.h"

#include "features/registry/registry_views.h"
#include "pipeline/requirement.h"
#include "protocol/worker_job.h"
#include "qt/tr.h"
#include "scheduler/engine_steps.h"

namespace trainyard {
namespace {

struct NewRows {
    Json metrics;
    std::size_t count = 0;
    std::size_t leftOut = 0;
};

NewRows newRowsOf(const Json& evaluation, const std::optional<api::Comparison>& comparison, bool keepsTrained)
{
    NewRows rows{evaluation.at("metrics")};
    if (const Json& trained = member(evaluation, "rows_in_training"); trained.is_number() && !keepsTrained) {
        rows.leftOut = trained;
        rows.count = evaluation.value("rows", rows.leftOut) - rows.leftOut;
        rows.metrics.update(evaluation.value("metrics_on_new_rows", Json::object()));
    }
    if (comparison && comparison->leftOut > 0) {
        rows.leftOut = comparison->leftOut;
        rows.count = comparison->rows;
        for (const auto& [name, score] : comparison->versions.at(1).metrics)
            rows.metrics[name] = encodeNumber(score.value);
    }
    return rows;
}

} // namespace

Strings unmetRequirements(const AttemptContext& context, const Json& evaluation,
                          const std::optional<api::Comparison>& comparison)
{
    const Json& with = context.step->with;
    const NewRows rows = newRowsOf(evaluation, comparison, with.value("keep_trained", false));
    Strings unmet;
    // A comparison says this itself.
    if (rows.leftOut > 0 && rows.count < kLeastRowsToCompare && (!comparison || with.contains("require"))) {
        logLine(context, unmet.emplace_back(
                             Tr::tr("only %1 test rows are new, after leaving out %2 that a model trained "
                                    "on, and a gate needs %3",
                                    rows.count, rows.leftOut, kLeastRowsToCompare)));
        return unmet;
    }
    const std::string positive = positiveClassIn(evaluation);
    for (const auto& text : member(with, "require")) {
        const Requirement requirement = Requirement::parse(plainText(text));
        if (!rows.metrics.contains(requirement.metric)) {
            throw badInput(
                Tr::tr("The evaluation has no metric '%1'.", requirement.metric) +
                suggestion(requirement.metric, keysOf(rows.metrics.get_ref<const Json::object_t&>())));
        }
        const double value = decodeNumber(rows.metrics.at(requirement.metric));
        const bool met = requirement.isMetBy(value);
        // Rounding must not make a refused value look as if it met its bound.
        const std::string shown =
            roundedText(value) == roundedText(requirement.bound) ? numberText(value) : roundedText(value);
        std::string verdict =
            met ? Tr::tr("%1 is %2, which meets %3", requirement.metric, shown, requirement.text())
                : Tr::tr("%1 is %2, which does not meet %3", requirement.metric, shown, requirement.text());
        if (!positive.empty() && contains(Strings{"precision", "recall", "f1", "pr_auc"}, requirement.metric))
            verdict += Tr::tr(" (positive class '%1')", positive);
        if (rows.leftOut > 0)
            verdict += Tr::tr(", on the %1 rows that no model trained on", rows.count);
        logLine(context, verdict);
        if (!met)
            unmet.push_back(verdict);
    }
    return unmet;
}

} // namespace trainyard
