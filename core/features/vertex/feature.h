#pragma once

#include "features/vertex/service.h"
#include "scheduler/extensions.h"

namespace trainyard {

// The protocols of Vertex AI, Cloud Storage and Kubeflow, and the routes of contract/vertex.h.
Routes vertexRoutes(vertex::Service& service);
// Call it after the features whose step handlers it adds to.
void addVertexSteps(Extensions& extensions, vertex::Service& service);
// A schedule's pipeline lies in the workspace, and its trigger has the whole path. Call it before the
// triggers start.
void followMovedWorkspace(Storage& storage);

} // namespace trainyard
