#pragma once

#include "features/tracking/proto_fields.h"
#include "store/media_store.h"

namespace trainyard {

// Returns the media in a Summary.Value of TensorBoard's, with their kind, content and caption. `plugin` says
// what a tensor is.
std::vector<LoggedMedia> mediaInSummaryValue(pbf_reader value, const std::string& plugin);

} // namespace trainyard
