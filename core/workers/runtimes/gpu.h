#pragma once

#include <c10/core/Stream.h>

namespace trainyard {

// Whether the engine has given this process a GPU.
bool hasGpuGrant();

// Makes GPU $LOCAL_RANK, and a new stream on it, current for this thread. Throws an error that says what is
// missing. `exact` gives the same results each time, in full precision, at some cost in speed.
c10::Device claimGpu(bool exact);
c10::Device claimGpu(bool exact, std::int64_t index);

c10::Stream currentGpuStream();
c10::Stream newGpuStream();
// Waits for what has been queued on the current stream.
void awaitGpu();

} // namespace trainyard
