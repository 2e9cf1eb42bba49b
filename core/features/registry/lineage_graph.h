#pragma once

#include "contract/lineage.h"
#include "store/storage.h"

// Lineage as a graph. Not for the main thread.
namespace trainyard {

// The data, code, steps and run behind a version, and the versions that were made from it.
api::LineageGraph graphOfVersion(Reader& reader, const ModelVersion& version);
// The newest versions that were made from, or evaluated on, the content with that digest.
api::LineageGraph graphOfContent(Reader& reader, const std::string& digest, const std::string& label);

} // namespace trainyard
