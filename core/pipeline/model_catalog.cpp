#include "pipeline/catalogs.h"
#include "pipeline/pipeline.h"
#include "pipeline/requirement.h"
#include "pipeline/tr.h"

namespace trainyard {
namespace {

using enum OptionKind;

void finishGate(Step& step, const Complain& complain)
{
    if (member(step.with, "require") == Json::array())
        complain("require", Tr::tr("A gate needs at least one requirement."));
    for (const auto& text : member(step.with, "require")) {
        try {
            Requirement::parse(plainText(text));
        } catch (const Error& error) {
            complain("require", error.what());
        }
    }
}

StepType evaluateStep()
{
    return {
        .name = "model.evaluate",
        .group = Tr::tr("Models"),
        .summary = Tr::tr(
            "Scores a model on a table: metrics, curves, the confusion matrix and each row's prediction."),
        .runner = Runner::ModelWorker,
        .inputs = {{"model", PortType::Model}, {"table", PortType::Table}},
        .outputs = {{"evaluation", PortType::Evaluation}}};
}

StepType gateStep()
{
    return {
        .name = "model.gate",
        .group = Tr::tr("Models"),
        .summary =
            Tr::tr("Passes an evaluation on if it meets every requirement, and rejects the run if not."),
        .inputs = {{"evaluation", PortType::Evaluation}},
        .outputs = {{"evaluation", PortType::Evaluation}},
        .options = {{"require",
                     Texts,
                     Tr::tr("Requirements such as roc_auc >= 0.85. A metric that is not finite meets none."),
                     {},
                     true}},
        .finish = finishGate};
}

} // namespace

std::vector<StepType> modelSteps()
{
    return {evaluateStep(), gateStep()};
}

} // namespace trainyard
