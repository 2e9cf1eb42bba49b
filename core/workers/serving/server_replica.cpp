#include "workers/serving/server_replica.h"

#include "protocol/secret_mask.h"
#include "protocol/secrets.h"
#include "protocol/workspace.h"

#include <fstream>

namespace trainyard {
namespace {

// $1 is a model to copy to $2, or empty: a server may write where it starts, and the store must not change.
// The server's whole process group ends when the socket does, and the socket when the server does.
constexpr auto kServerStart = R"(model=$1 copy=$2; shift 2
{ trap '' TERM; read -r _ <&3; exec 3<&-; kill -TERM 0; sleep 15; rm -rf "$copy"; kill -KILL 0; } &
if [ -n "$model" ]; then
    mkdir "$copy" && cp -R --reflink=auto "$model" "$copy/model" && chmod -R u+w "$copy" &&
        { cd "$copy/model" 2>/dev/null || cd "$copy"; }
fi && "$@" 3<&-
rm -rf "$copy"
kill -KILL 0)";
constexpr double kHealthSeconds = 10;
constexpr double kUnhealthySeconds = 120;
constexpr int kFailuresBeforeWithdrawal = 4;
// A server says nothing while it writes an answer that is not streamed.
constexpr double kSilentGenerationSeconds = 3600;

} // namespace

ServerReplica::ServerReplica(EventLoop& loop, const EndpointConfig& config, Events events, Server server)
    : Replica(loop, config, std::move(events)),
      m_server(std::move(server)),
      m_mostAtOnce(config.setting<std::size_t>("concurrency"))
{
}

Environment ServerReplica::secretVariables(const EndpointConfig& config)
{
    const Secrets secrets(Workspace::locate(config.setting<std::string>("workspace")).root());
    Environment variables;
    for (const auto& [variable, name] : config.secrets())
        variables[variable] = secrets.value(name);
    return variables;
}

void ServerReplica::startServer(const EndpointConfig& config, const Command& command,
                                const Environment& secrets)
{
    Strings hidden;
    for (const auto& secret : secrets)
        hidden.push_back(secret.second);
    // Output that may hold a secret comes through the socket.
    const std::string script =
        phrase("exec 3<&1 %1 2>&1\n%2", hidden.empty() ? R"(>>"$0")" : "", kServerStart);
    launch(script.c_str(), command,
           [log = fs::path(config.folder) / kReplicaLogFile, mask = SecretMask(hidden)](
               std::string_view output) mutable { std::ofstream(log, std::ios::app) << mask.take(output); });
}

std::shared_ptr<void> ServerReplica::ask(const std::string& route, Respond answered) const
{
    // A closed port does not refuse a signed connection, but stays silent.
    return callServer(loop(), m_server.address,
                      {.route = route,
                       .secondsToConnect = hasBeenReady() ? kHealthSeconds : 0.1,
                       .secondsOfSilence = kHealthSeconds,
                       .answered = std::move(answered)});
}

void ServerReplica::take(std::deque<ReplicaRequest>& waiting)
{
    for (; isReady() && inFlight().size() < m_mostAtOnce && !waiting.empty(); waiting.pop_front()) {
        noteUse();
        send(
            m_calls.insert(m_calls.end(), {inFlight().insert(inFlight().end(), std::move(waiting.front()))}));
    }
}

void ServerReplica::send(std::list<Call>::iterator call)
{
    ReplicaRequest& request = *call->request;
    ServerCall sent{m_server.predictRoute, request.payload, request.type, kRequestSeconds, kRequestSeconds};
    if (const auto& generation = request.generation) {
        sent.route = generation->path();
        sent.body = bodyOf(*generation);
        sent.secondsOfSilence = kSilentGenerationSeconds;
        sent.events = [&request, generation](std::string_view events) {
            generation->take(events);
            request.repeated = request.repeated || generation->hasBegun();
        };
    }
    sent.answered = [this, call](HttpAnswer answer) {
        if (answer.status != ServerCall::kClosed) {
            finish(call, std::move(answer));
            return;
        }
        // If the server has died, that is noticed meanwhile, and another one gets the request.
        call->failure = HttpAnswer{502, answer.body};
        call->due = now() + 0.5;
    };
    call->connection = callServer(loop(), m_server.address, std::move(sent));
}

void ServerReplica::finish(std::list<Call>::iterator call, HttpAnswer answer)
{
    const Respond done = std::move(call->request->done);
    inFlight().erase(call->request);
    m_calls.erase(call);
    noteUse();
    done(std::move(answer));
    events().free();
}

void ServerReplica::tick()
{
    for (auto next = m_calls.begin(); next != m_calls.end();) {
        const auto call = next++;
        if (call->request->isAbandoned())
            finish(call, clientLeft());
        else if (now() > call->due)
            finish(call, call->failure);
    }
    if (!hasBeenReady() && now() > lastUsed() + m_server.secondsToStart)
        die(phrase("did not become healthy on %1", m_server.healthRoute));
    else if (hasBeenReady() && now() > m_lastHealthy + kUnhealthySeconds && !isReady())
        die(phrase("stayed unhealthy on %1", m_server.healthRoute));
    else if (now() >= m_nextCheck)
        checkHealth();
}

void ServerReplica::checkHealth()
{
    m_nextCheck = HUGE_VAL;
    m_check = ask(m_server.healthRoute, [this](const HttpAnswer& answer) {
        m_failedChecks = answer.status == 200 ? 0 : m_failedChecks + 1;
        m_nextCheck = now() + (isReady() || m_failedChecks == 0 ? kHealthSeconds : 0);
        if (m_failedChecks == 0) {
            m_lastHealthy = now();
            noteHealth(Json::parse(answer.body, nullptr, false));
        }
        if (m_failedChecks == 0 || m_failedChecks >= kFailuresBeforeWithdrawal)
            setReady(m_failedChecks == 0);
    });
}

} // namespace trainyard
