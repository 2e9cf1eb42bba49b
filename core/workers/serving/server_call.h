#pragma once

#include "workers/serving/event_loop.h"

namespace trainyard {

// Where a replica's server listens: on a Unix socket, or else on a port of 127.0.0.1.
struct ServerAddress {
    std::string socket;
    int port = 0;
    std::string key; // signs the connections to the port, unless it is empty
};

// One HTTP request to a replica's server.
struct ServerCall {
    // The status of an answer that never came, because the connection failed or ended early.
    static constexpr int kClosed = 0;

    std::string route;
    std::string body; // empty for a GET
    std::string type;
    double secondsToConnect = 0;
    double secondsOfSilence = 0;
    // If it is set, it gets a stream of events as that arrives, and the answer then has no body.
    std::function<void(std::string_view)> events;
    Respond answered;
};

// Dropping the returned handle closes the connection, and nothing is called after that.
std::shared_ptr<void> callServer(EventLoop& loop, const ServerAddress& address, ServerCall call);

} // namespace trainyard
