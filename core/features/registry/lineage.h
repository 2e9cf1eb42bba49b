#pragma once

#include "contract/lineage.h"
#include "store/storage.h"

namespace trainyard {

// In the `pipeline` folder of an exported version.
constexpr auto kLineageFile = "lineage.json";

// The step and all that fed it, nearest first, each with the run that did the work and the inputs, code and
// parameters that it had. It is JSON in the form of api::Lineage, as an archive stores it.
Json lineageOf(Storage& storage, const StepRecord& step);
// From the step that first made the artifact.
Json lineageOf(Storage& storage, const std::string& digest);
// Empty for a folder that was registered by hand. An imported version has the steps that its archive lists.
Json lineageOf(Storage& storage, const ModelVersion& version);
// The same with the `paths` that each step's files had. It takes a Reader, and is not for the main thread.
Json lineageWithPaths(Storage& storage, const ModelVersion& version);

// An imported archive may hold anything in its steps, so a field of the wrong type is left at its default.
api::Lineage lineageView(const Json& lineage);

} // namespace trainyard
