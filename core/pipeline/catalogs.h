#pragma once

#include "pipeline/step_type.h"

// The step types that stepTypes() takes from other files.
namespace trainyard {

StepType readImagesStep();
StepType networkStep();
StepType imageNetworkStep();
StepType treesStep();

std::vector<StepType> modelSteps();
std::vector<StepType> registrySteps();
std::vector<StepType> flowSteps();
std::vector<StepType> componentSteps();

} // namespace trainyard
