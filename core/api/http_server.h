#pragma once

#include "api/route.h"

#include <atomic>
#include <thread>

namespace httplib {
class Server;
}

namespace trainyard {

// Serves routes on loopback. Every request, also one for an unknown route, must bear the token. MLflow's
// routes also take `trackingToken`, alone or followed by a dot and a scope. A webhook also takes its own
// secret.
class HttpServer {
public:
    using SecretCheck = std::function<bool(const std::string& hook, const std::string& secret)>;

    HttpServer(const Routes& routes, const std::string& token, const std::string& trackingToken,
               const SecretCheck& isSecretOf);
    ~HttpServer();

    // Takes another port if the preferred one is 0 or taken, and returns the one that it got.
    int listen(int preferredPort);
    // Returns when the requests in progress have been answered.
    void stop();

    // 0 while a request is being answered.
    double secondsSinceLastRequest() const;

private:
    std::unique_ptr<httplib::Server> m_server;
    std::thread m_listener;
    std::atomic<int> m_requestsInProgress = 0;
    std::atomic<double> m_lastRequest;
};

} // namespace trainyard
