#include "features/registry/thresholds.h"

#include "features/registry/model_signatures.h"
#include "model_format/categories.h"
#include "model_format/manifest.h"

namespace trainyard {
namespace {

Strings twoClassesOf(const Storage& storage, const std::string& model)
{
    const auto files = runnableFiles(storage.artifacts, model);
    if (!files)
        throw badInput("Trainyard cannot run this model, so it cannot apply a threshold to it.");
    const Target target =
        files->language ? Target() : ModelManifest::read(provideSignature(storage, model)).target;
    if (target.output != Target::Output::Numbers || target.classes.size() != 2)
        throw badInput("A threshold is for a model that gives the probabilities of two classes.");
    return target.classes;
}

std::size_t placeOf(const Strings& classes, const std::string& name)
{
    if (const auto place = Categories(classes).find(name))
        return *place;
    throw badInput(phrase("The model has no class '%1'. Name one of these as the positive class: %2.",
                          shortened(name), join(classes)));
}

} // namespace

api::DecisionThreshold thresholdFor(const Storage& storage, const std::string& model,
                                    const std::string& positive, double value)
{
    const Strings classes = twoClassesOf(storage, model);
    return {classes[positive.empty() ? 1 : placeOf(classes, positive)], value};
}

double thresholdOfSecondClass(const Storage& storage, const std::string& model,
                              const api::DecisionThreshold& threshold)
{
    // A probability that equals the threshold is not above it, also where the subtraction rounds.
    constexpr double kRounding = 1e-12;
    return placeOf(twoClassesOf(storage, model), threshold.positive) == 1 ? threshold.value
                                                                          : 1 - threshold.value - kRounding;
}

} // namespace trainyard
