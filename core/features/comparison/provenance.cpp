#include "features/comparison/provenance.h"

#include <algorithm>
#include <set>
#include <utility>

namespace trainyard {

ProvenanceSteps withTrialsFolded(const api::Lineage& lineage)
{
    ProvenanceSteps steps;
    for (const auto& step : lineage)
        steps.push_back({step});
    std::set<std::string> folded;
    for (auto& step : steps) {
        const std::string name = step.step;
        const auto trial = std::ranges::find_if(
            steps, [&](const ProvenanceStep& other) { return other.step.starts_with(name + "["); });
        if (!step.doesWork() || trial == steps.end())
            continue;
        step = *trial;
        folded.insert(step.step);
        step.trial = std::exchange(step.step, name);
    }
    std::erase_if(steps, [&](const ProvenanceStep& step) { return folded.contains(step.step); });
    return steps;
}

const ProvenanceStep* trainingStep(const Provenance& version)
{
    // Groups and choices pass the model on, so it is the one farthest from the registry.
    const ProvenanceStep* found = nullptr;
    for (const auto& step : version.steps) {
        const bool givesModel = std::ranges::any_of(
            step.outputs, [&](const auto& output) { return output.second.digest == version.digest; });
        if (givesModel && (!found || step.doesWork()))
            found = &step;
    }
    // A model that MLflow's client has registered is no step's output, and comes from the step that did so.
    return found || version.steps.empty() ? found : &version.steps.front();
}

} // namespace trainyard
