#pragma once

#include "pipeline/step_type.h"

// What the built-in trainers' declarations share with those of the recipes.
namespace trainyard {

// The first choice is the default.
Option choiceOption(const char* name, std::string help, Strings choices);
Option epochsOption(int fallback);
Option patienceOption();
std::vector<Option> targetOptions();

void checkTraining(Step& step, const Complain& complain);
// Adds the ports, and the options of cross-validation and `seed`.
StepType trainingStep(const char* name, std::string summary,
                      std::initializer_list<std::vector<Option>> optionGroups);

} // namespace trainyard
