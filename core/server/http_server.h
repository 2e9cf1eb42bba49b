#pragma once

#include "server/gatekeeper.h"

#include <atomic>
#include <thread>

namespace httplib {
class Server;
}

namespace trainyard {

// Serves routes on loopback. Every request, also one for an unknown route, must bear a token that the
// gatekeeper knows, and whose role suffices for the route.
class HttpServer {
public:
    HttpServer(const Routes& routes, const Gatekeeper& gate);
    ~HttpServer();

    // Takes another port if the preferred one is 0 or taken, and returns the one that it got.
    int listen(int preferredPort);
    // Returns when the requests in progress have been answered.
    void stop();

    // Returns 0 while a request is being answered.
    double secondsSinceLastRequest() const;

private:
    std::unique_ptr<httplib::Server> m_server;
    std::thread m_listener;
    std::atomic<int> m_requestsInProgress = 0;
    std::atomic<double> m_lastRequest;
};

} // namespace trainyard
