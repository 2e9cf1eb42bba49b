#pragma once

#include "base/files.h"

// These change the calling process, which must have one thread.
namespace trainyard {

constexpr auto kBucketsMount = "/gcs";

// Gives it a mount namespace, in a user namespace in which it keeps its ids.
bool enterOwnUserNamespace();
// Shows the folder at /gcs, to this process and its children alone. Returns false where the system does not
// allow that, or TRAINYARD_GCS_MOUNT is 0.
bool mountBuckets(const fs::path& folder) noexcept;

} // namespace trainyard
