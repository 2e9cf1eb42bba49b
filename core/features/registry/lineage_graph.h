#pragma once

#include "features/registry/registry_views.h"
#include "store/storage.h"

// Lineage as {subject, nodes, edges}; docs/api/registry.md has the fields. Not for the main thread.
namespace trainyard {

// The data, code, steps and run behind a version, and the versions that were made from it.
Json graphOfVersion(Reader& reader, const ModelVersion& version);
// The newest versions that were made from, or evaluated on, the content with that digest.
Json graphOfContent(Reader& reader, const std::string& digest, const std::string& label);

} // namespace trainyard
