#pragma once

#include "client/engine_client.h"

namespace trainyard {

// Makes a run of each folder below `folder` that holds TensorBoard event files. Importing it again adds only
// what is new. Returns [{id, name, new, points, faults}]; `imported` gets each of them as it is done.
Json importTensorBoard(EngineClient& client, const fs::path& folder,
                       const std::function<void(const Json&)>& imported = {});

} // namespace trainyard
