#pragma once

#include "base/json.h"
#include "base/text.h"

namespace trainyard {

// A run's tags as NAME or NAME=VALUE, without those that MLflow's client adds by itself.
Strings tagLabels(const Json& tags);
// The `tags` of a change to a run that adds these labels.
Json tagsFromLabels(const Strings& labels);
// What to call a run, as the API gives it: its name, else its pipeline's.
std::string runTitle(const Json& run);

} // namespace trainyard
