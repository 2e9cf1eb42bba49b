#pragma once

#include "client/http_client.h"
#include "contract/engine.h"
#include "contract/events.h"
#include "protocol/workspace.h"

#include <mutex>

namespace trainyard {

class Tunnel;

// Calls a workspace's engine, and starts one when there is none. For a workspace that is connected to an
// engine on another machine, it opens a tunnel instead. Every call blocks; any thread may make one.
class EngineClient {
public:
    using Notice = std::function<void(const std::string&)>;

    // `notice` receives messages for the user, such as that the engine has another version.
    EngineClient(Workspace workspace, Notice notice);

    const Workspace& workspace() const { return m_workspace; }
    bool isRemote() const;
    // The port on 127.0.0.1 that leads to the engine, which it starts if need be.
    int port() { return connection().port; }

    // Every route is idempotent, so if the engine dies during a call, the call is retried with a new engine.
    template <typename Params, typename Answer>
    Answer call(const api::Route<Params, Answer>& route, const std::type_identity_t<Params>& params = {})
    {
        return api::decode<Answer>(callUntyped(callOf(route, params)));
    }
    Json callUntyped(const ApiCall& request);
    // These two are for an answer that is not JSON.
    std::string fetch(const ApiCall& request);
    void stream(const ApiCall& request, const AnswerSink& sink);

    // Calls `handle` with each event of the run (of all runs if `run` is empty), and with an empty event
    // every second, until it returns false. If the engine dies, another is started, and the events begin
    // again with a hello.
    void follow(std::string run, const std::function<bool(const api::Event&)>& handle);

    // These two never start an engine on this machine, and return nothing if none is running.
    std::optional<api::EngineStatus> status();
    std::optional<api::EngineStatus> stopEngine();

private:
    struct Connection {
        int port = 0;
        std::string token;
        api::EngineStatus status;
    };

    // Returns true if the stream ended because `handle` returned false.
    bool listen(const std::string& run, const std::function<bool(const api::Event&)>& handle);
    Connection connection();
    Connection throughTunnel();
    std::optional<Connection> findEngine() const;
    bool retireIfUnsuitable(const Connection& engine);
    Connection startEngine() const;
    void awaitExit(const Connection& engine) const;

    Workspace m_workspace;
    Notice m_notice;
    std::mutex m_mutex;
    std::optional<Connection> m_connection;
    std::shared_ptr<Tunnel> m_tunnel;
};

} // namespace trainyard
