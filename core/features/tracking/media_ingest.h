#pragma once

#include "features/tracking/metric_ingest.h"
#include "store/media_store.h"

namespace trainyard {

// Moves the large items into the artifact store. Any thread may call it.
void keepLargeMedia(const ArtifactStore& artifacts, std::vector<LoggedMedia>& media);

// Call these two in the transaction that stores the cursor of the file that they came from.
void storeMedia(Storage& storage, RunSecrets& secrets, const Reporter& reporter,
                std::vector<LoggedMedia> media);
void storeConfig(Storage& storage, RunSecrets& secrets, const Reporter& reporter, const api::Texts& config);

// Stores a copy of the bytes, and returns their digest.
std::string keepBytes(const ArtifactStore& artifacts, std::string_view bytes);

} // namespace trainyard
