#pragma once

#include "workers/serving/replica.h"
#include "workers/serving/server_call.h"

namespace trainyard {

// A replica that is an HTTP server: it passes requests on, and checks the server's health.
class ServerReplica : public Replica {
public:
    void take(std::deque<ReplicaRequest>& waiting) override;
    void tick() override;

protected:
    struct Server {
        ServerAddress address;
        std::string healthRoute;
        std::string predictRoute;
        double secondsToStart = kReplicaStartSeconds;
    };

    ServerReplica(EventLoop& loop, const EndpointConfig& config, Events events, Server server);

    // Returns the variables that hold the endpoint's secrets.
    static Environment secretVariables(const EndpointConfig& config);
    // The command's first two arguments are a model, or an empty text, and a folder for its copy. That folder
    // is removed when the server ends. The `secrets` are masked in the server's output.
    void startServer(const EndpointConfig& config, const Command& command, const Environment& secrets);
    const Server& server() const { return m_server; }
    // A GET, for as long as the returned handle lives.
    std::shared_ptr<void> ask(const std::string& route, Respond answered) const;

    virtual std::string bodyOf(Generation& generation) const = 0;
    // Gets the body of each good answer on the health route.
    virtual void noteHealth(const Json& answer) = 0;

private:
    struct Call {
        std::list<ReplicaRequest>::iterator request;
        std::shared_ptr<void> connection;
        HttpAnswer failure; // held back until `due`
        double due = HUGE_VAL;
    };

    void send(std::list<Call>::iterator call);
    void finish(std::list<Call>::iterator call, HttpAnswer answer);
    void checkHealth();

    Server m_server;
    std::size_t m_mostAtOnce;
    std::list<Call> m_calls;
    std::shared_ptr<void> m_check;
    double m_nextCheck = 0;
    double m_lastHealthy = 0;
    int m_failedChecks = 0;
};

// Starts a replica that runs the user's own server, under Vertex AI's contract.
std::shared_ptr<Replica> startOwnServer(EventLoop& loop, const EndpointConfig& config,
                                        const ServedModel& model, Replica::Events events);
// Starts a replica that runs llama.cpp's server, after it has provided that and the model's GGUF file.
std::shared_ptr<Replica> startLlamaServer(EventLoop& loop, const EndpointConfig& config,
                                          const ServedModel& model, Replica::Events events);

} // namespace trainyard
