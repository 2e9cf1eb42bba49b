#pragma once

#include "pipeline/importers/kfp/task.h"

// The components of google_cloud_pipeline_components, whose images would call Google's services.
namespace trainyard::kfp {

// Returns a name such as upload_model, or an empty text for any other component. Throws if it cannot be
// carried out.
std::string googleComponentIn(const Json& container, const Translation& translation);
// Gives the step Trainyard's own program for that component, which calls the engine.
void carryOutHere(const std::string& component, Json& step, const Translation& translation);

} // namespace trainyard::kfp
