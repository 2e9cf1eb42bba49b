#pragma once

#include "base/process.h"

// The environment of a script or a step under `trainyard vertex`.
namespace trainyard {

constexpr auto kVertexUrlVariable = "TRAINYARD_VERTEX_URL";
// For a step: the folder with the Python hook, and the one to mount at /gcs.
constexpr auto kVertexHookVariable = "TRAINYARD_VERTEX_HOOK";
constexpr auto kVertexBucketsVariable = "TRAINYARD_VERTEX_BUCKETS";

// Removes all that leads to the user's account at Google, and what an outer launcher has set.
void forgetGoogle(Environment& variables);
// Points Google's clients at the engine, and keeps those that the hook does not reach from finding
// credentials.
void pointClientsAt(Environment& variables, const std::string& engineUrl, const std::string& token);
// The variables that a container needs for that.
Strings vertexVariableNames();

void prependToPath(std::string& path, const std::string& folder);

} // namespace trainyard
