#pragma once

namespace trainyard {

// Ends the log of a built-in worker that stopped only to keep in step with another, so that it is not blamed.
constexpr auto kStoppedWithPeer = "Stopped, because another rank was told to stop.";

} // namespace trainyard
