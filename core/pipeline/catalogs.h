#pragma once

#include "pipeline/step_type.h"

// The step types that stepTypes() takes from other files.
namespace trainyard {

std::vector<StepType> preparationSteps();
StepType readImagesStep();
StepType autoStep();
StepType networkStep();
StepType imageNetworkStep();
StepType treesStep();
StepType pythonStep();
std::vector<StepType> recipeSteps();

// Returns the metrics by which a gate or a rollout can compare models.
Strings comparedMetrics();
std::vector<StepType> modelSteps();
std::vector<StepType> registrySteps();
std::vector<StepType> flowSteps();
std::vector<StepType> componentSteps();

} // namespace trainyard
