#pragma once

namespace trainyard {

// Runs a user's server so that only its endpoint, and its own processes, can connect to the TCP ports that it
// listens on. Its connections to other services stay as they are. Without a key in $TRAINYARD_GUARD_KEY, it
// only keeps $AIP_HTTP_PORT off the network. Returns the server's exit code.
int runGuarded(char** command);

} // namespace trainyard
