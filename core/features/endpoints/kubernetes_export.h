#pragma once

#include "base/process.h"
#include "protocol/endpoint_config.h"

namespace trainyard {

// A List of a Deployment, a Service and a HorizontalPodAutoscaler, with what they need. `image` has the
// workers. Models too large for a ConfigMap are copied below `storage`, a bucket. It blocks.
Json kubernetesManifests(EndpointConfig config, const std::string& image, const std::string& storage,
                         const Environment& credentials);

} // namespace trainyard
