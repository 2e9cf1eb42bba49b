#pragma once

#include "protocol/endpoint_config.h"

namespace trainyard {

// How the answers have fared against the labels that came later:
//   scores   each version's, over the same period for those that served side by side
//   history  the endpoint's, window by window
//   trend    whether the latest rows score clearly worse than those before
Json liveScores(const EndpointConfig& config);

} // namespace trainyard
