#pragma once

namespace trainyard {

// The last log line of a built-in worker that stopped only because another rank did, so that it is not blamed
// for the failure.
constexpr auto kStoppedWithPeer = "Stopped, because another rank was told to stop.";

} // namespace trainyard
