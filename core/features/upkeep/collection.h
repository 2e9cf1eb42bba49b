#pragma once

#include "contract/upkeep.h"
#include "store/storage.h"

namespace trainyard {

enum class Collection : std::uint8_t { Preview, Free };

// Finds the artifacts, checkpoints, files and logs that only runs older than `age` seconds need. It is slow,
// and must run in the engine's process, off its main thread.
api::GarbageReport collectGarbage(Storage& storage, double age, Collection mode);

} // namespace trainyard
