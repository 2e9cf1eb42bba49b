#pragma once

#include "pipeline/step_type.h"

// The step types that train, and the one that reads images for them.
namespace trainyard {

StepType readImagesStep();
StepType networkStep();
StepType imageNetworkStep();
StepType treesStep();

} // namespace trainyard
