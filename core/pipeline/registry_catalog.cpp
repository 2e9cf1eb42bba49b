#include "pipeline/catalogs.h"
#include "pipeline/names.h"
#include "pipeline/pipeline.h"
#include "pipeline/tr.h"

namespace trainyard {
namespace {

using enum OptionKind;

void finishRegister(Step& step, const Complain& complain)
{
    if (const auto fault = identifierFault(step.with.value("name", "unnamed")))
        complain("name", *fault);
    for (const auto& alias : member(step.with, "aliases")) {
        if (const auto fault = aliasFault(plainText(alias)))
            complain("aliases", *fault);
    }
}

StepType registerStep()
{
    return {.name = "model.register",
            .group = Tr::tr("Models"),
            .summary = Tr::tr("Adds a model to the registry as a new version, unless it is there already, "
                              "and moves aliases to it."),
            .inputs = {{"model", PortType::Model}, {"evaluation", PortType::Evaluation, true}},
            .outputs = {{"version", PortType::Value}},
            .options = {{"name", Text, Tr::tr("The model's name in the registry."), {}, true},
                        {"aliases", Texts, Tr::tr("Aliases to move to this version, such as champion.")}},
            .alwaysRuns = true,
            .finish = finishRegister};
}

} // namespace

std::vector<StepType> registrySteps()
{
    return {registerStep()};
}

} // namespace trainyard
