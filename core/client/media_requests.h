#pragma once

#include "client/engine_client.h"
#include "contract/media.h"

namespace trainyard {

// Returns the item's bytes, as they were logged. It blocks.
std::string fetchMedia(EngineClient& client, const api::MediaItem& item);
// The ending for a file with these bytes, without its dot. It is "bin" for a format that is not known.
std::string mediaExtension(api::MediaKind kind, std::string_view bytes);

} // namespace trainyard
