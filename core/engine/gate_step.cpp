#include "engine/engine_steps.h"
#include "pipeline/requirement.h"
#include "pipeline/tr.h"

namespace trainyard {

AttemptResult gateModel(const AttemptContext& context)
{
    const Json metrics = readEvaluation(context).at("metrics");
    Strings unmet;
    for (const auto& text : context.step->with.at("require")) {
        const Requirement requirement = Requirement::parse(plainText(text));
        if (!metrics.contains(requirement.metric)) {
            throw badInput(Tr::tr("The evaluation has no metric '%1'.", requirement.metric) +
                           suggestion(requirement.metric, keysOf(metrics.get_ref<const Json::object_t&>())));
        }
        const double value = decodeNumber(metrics.at(requirement.metric));
        const bool met = requirement.isMetBy(value);
        // Rounding must not make a refused value look as if it met its bound.
        const std::string shown =
            roundedText(value) == roundedText(requirement.bound) ? numberText(value) : roundedText(value);
        const std::string verdict =
            met ? Tr::tr("%1 is %2, which meets %3", requirement.metric, shown, requirement.text())
                : Tr::tr("%1 is %2, which does not meet %3", requirement.metric, shown, requirement.text());
        logLine(context, verdict);
        if (!met)
            unmet.push_back(verdict);
    }
    if (!unmet.empty())
        return {State::Rejected, join(unmet, "; ")};
    return {.outputs = {{"evaluation", context.inputs.at("evaluation")}}};
}

} // namespace trainyard
