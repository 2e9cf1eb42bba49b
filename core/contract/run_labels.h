#pragma once

#include "contract/tracking.h"

namespace trainyard {

// Tags as NAME or NAME=VALUE, without those that MLflow's client adds by itself.
Strings tagLabels(const api::Texts& tags);

// These read labels of the form NAME or NAME=VALUE.
api::Texts tagsFromLabels(const Strings& labels);
api::TagChanges addingTags(const Strings& labels);
api::TagChanges removingTags(const Strings& labels);

} // namespace trainyard
