#pragma once

#include "features/vertex/objects.h"

// Cloud Storage's ways to upload an object. None holds the content in memory.
namespace trainyard::vertex {

// The object as Cloud Storage describes it.
Json objectView(const std::string& bucket, const Object& object);
// The parts of a description that are kept with an object.
Json objectFacts(const Json& description);
// Returns a refusal if the request's `ifGeneration…` conditions do not hold for the object.
std::optional<Response> unmetCondition(const Request& request, const std::optional<Object>& object);

// Takes a whole object, begins a resumable upload, or takes a piece of one.
Response upload(Call& call);

} // namespace trainyard::vertex
