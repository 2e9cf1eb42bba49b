#pragma once

#include "features/registry/registration.h"
#include "features/vertex/call.h"

// A model of Vertex AI's is a model of the registry, under its id.
namespace trainyard::vertex {

// What an upload has said beyond its files: {version, upload, artifactUri, containerSpec}. Null for a version
// that came in another way.
Json uploadFacts(const fs::path& folder);

// The registry's name for an UploadModelRequest. Throws if its parent does not exist, or its id does. For the
// main thread.
std::string modelNameFor(Registry& registry, const Json& upload);
// Registers the files at the request's artifactUri. `registration` gives the cause, and what a step adds. A
// path in place of an address is taken only from a step.
ModelVersion uploadModel(Service& service, const Json& upload, Registration registration, bool fromStep);

// Takes a model's resource name, with or without a version or an alias.
ModelVersion versionNamed(Storage& storage, const std::string& name);

} // namespace trainyard::vertex
