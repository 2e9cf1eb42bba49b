#include "protocol/free_ports.h"
#include "protocol/secret_mask.h"
#include "protocol/secrets.h"
#include "protocol/tcp_signature.h"
#include "protocol/workspace.h"
#include "workers/serving/replica.h"

#include <httplib.h>

#include <fstream>
#include <thread>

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

// $(NAME) is replaced, $$ is a $, and an unknown name stays.
std::string withVariables(std::string_view text, const Environment& variables)
{
    std::string result;
    while (!text.empty()) {
        const auto end = text.starts_with("$(") ? text.find(')') : std::string_view::npos;
        const auto known = end == std::string_view::npos
                               ? variables.end()
                               : variables.find(std::string(text.substr(2, end - 2)));
        result += known != variables.end() ? known->second : std::string(1, text[0]);
        text.remove_prefix(known != variables.end() ? end + 1 : text.starts_with("$$") ? 2 : 1);
    }
    return result;
}

// Nothing of the terminal that happened to start the engine, except who the user is.
Environment basicVariables(const EndpointConfig& config)
{
    Environment variables{{"PATH", config.setting("path", environmentValue("PATH"))}};
    for (const char* name : {"HOME", "USER", "LOGNAME", "LANG"}) {
        if (std::string value = environmentValue(name); !value.empty())
            variables[name] = std::move(value);
    }
    return variables;
}

class ServerReplica : public Replica, public std::enable_shared_from_this<ServerReplica> {
public:
    ServerReplica(EventLoop& loop, const EndpointConfig& config, const ServedModel& model, Events events)
        : Replica(loop, config, std::move(events)),
          m_port(config.standalone ? kPodServerPort : freePorts(1).front()),
          m_mostAtOnce(config.setting<std::size_t>("concurrency"))
    {
        const Environment variables = servingVariables(config, model, model.path, m_port);
        m_healthRoute = variables.at("AIP_HEALTH_ROUTE");
        m_predictRoute = variables.at("AIP_PREDICT_ROUTE");
        // In a pod, the server is the container beside this one.
        if (!config.standalone)
            startServer(config, model, variables);
    }

    void take(std::deque<ReplicaRequest>& waiting) override
    {
        for (; isReady() && inFlight().size() < m_mostAtOnce && !waiting.empty(); waiting.pop_front()) {
            const auto request = inFlight().insert(inFlight().end(), std::move(waiting.front()));
            noteUse();
            ask(m_predictRoute, request->payload, request->type, [this, request](HttpAnswer answer) {
                const Respond done = std::move(request->done);
                inFlight().erase(request);
                done(std::move(answer));
                events().free();
            });
        }
    }

    void tick() override
    {
        if (!hasBeenReady() && now() > lastUsed() + kReplicaStartSeconds) {
            die(phrase("did not become healthy on %1", m_healthRoute));
            return;
        }
        if (hasBeenReady() && now() > m_lastHealthy + kUnhealthySeconds && !isReady()) {
            die(phrase("stayed unhealthy on %1", m_healthRoute));
            return;
        }
        if (now() < m_nextCheck)
            return;
        m_nextCheck = HUGE_VAL;
        ask(m_healthRoute, {}, {}, [this](const HttpAnswer& answer) {
            m_failedChecks = answer.status == 200 ? 0 : m_failedChecks + 1;
            m_lastHealthy = m_failedChecks == 0 ? now() : m_lastHealthy;
            m_nextCheck = now() + (isReady() || m_failedChecks == 0 ? kHealthSeconds : 0);
            if (m_failedChecks == 0 || m_failedChecks >= kFailuresBeforeWithdrawal)
                setReady(m_failedChecks == 0);
        });
    }

private:
    void startServer(const EndpointConfig& config, const ServedModel& model, Environment own)
    {
        const Workspace workspace = Workspace::locate(config.setting<std::string>("workspace"));
        const bool inImage = config.settings.contains("image");
        const fs::path copy = workspace.scratch() / ("replica-" + randomHex(12));
        if (!inImage)
            own["AIP_STORAGE_URI"] = copy / "model";
        own.merge(config.setting<Environment>("gpu_variables"));
        Strings words;
        for (const auto& word : config.setting<Strings>("command"))
            words.push_back(withVariables(word, own));
        Strings secrets;
        for (const auto& [variable, name] : config.secrets())
            own[variable] = secrets.emplace_back(Secrets(workspace.root()).value(name));
        own[kGuardKeyVariable] = m_key = config.token.empty() ? "" : randomHex(32);

        const fs::path guard = siblingProgram("trainyard-guard");
        Command command{{inImage ? "" : model.path, copy}, own};
        command.environment.merge(basicVariables(config));
        if (inImage) {
            const Json with = {{"image", config.settings.at("image")},
                               {"run", words},
                               {"guard", guard},
                               {"variables", keysOf(own)},
                               {"readable", Json::array({model.path})},
                               {"grace", 10},
                               {"own_folder", true}};
            words = {siblingProgram("trainyard-component"), writeJob({.uses = "command", .with = with})};
            // For the container runtime alone.
            command.environment.merge(currentEnvironment());
        } else {
            words.insert(words.begin(), guard);
        }
        command.arguments.insert(command.arguments.end(), words.begin(), words.end());
        // Output that may hold a secret comes through the socket.
        const std::string script =
            phrase("exec 3<&1 %1 2>&1\n%2", secrets.empty() ? R"(>>"$0")" : "", kServerStart);
        launch(script.c_str(), command,
               [log = fs::path(config.folder) / kReplicaLogFile,
                mask = SecretMask(secrets)](std::string_view output) mutable {
                   std::ofstream(log, std::ios::app) << mask.take(output);
               });
    }

    // A GET if there is no body. `answered` is dropped with this object.
    void ask(const std::string& route, const std::string& body, const std::string& type,
             std::function<void(HttpAnswer)> answered)
    {
        std::thread([self = weak_from_this(), &loop = loop(), port = m_port, key = m_key,
                     starting = !hasBeenReady(), route, body, type, answered = std::move(answered)] {
            httplib::Client client("127.0.0.1", port);
            client.set_tcp_nodelay(true);
            const double patience = body.empty() ? kHealthSeconds : kRequestSeconds;
            client.set_read_timeout(static_cast<time_t>(patience));
            // A closed port does not refuse a signed connection, but stays silent.
            client.set_connection_timeout(
                std::chrono::milliseconds(starting ? 100 : std::lround(patience * 1000)));
            if (!key.empty())
                client.set_socket_options([&](int socket) { requireSignature(socket, AF_INET, key); });
            const double began = now();
            const auto result = body.empty() ? client.Get(route) : client.Post(route, body, type);
            HttpAnswer answer = refusalOf(502, "The model's server closed the connection.");
            if (result)
                answer = {result->status, result->body,
                          result->get_header_value("Content-Type", "application/json")};
            else if (now() >= began + patience)
                answer = refusalOf(504, "The model's server did not answer in time.");
            // If the server has died, that is noticed meanwhile, and another one gets the request.
            else if (!body.empty())
                std::this_thread::sleep_for(std::chrono::milliseconds(500));
            loop.post([self, answered, answer] {
                if (const auto alive = self.lock())
                    answered(answer);
            });
        }).detach();
    }

    int m_port;
    std::string m_key; // empty if connections are not signed
    std::size_t m_mostAtOnce;
    std::string m_healthRoute;
    std::string m_predictRoute;
    double m_nextCheck = 0;
    double m_lastHealthy = 0;
    int m_failedChecks = 0;
};

} // namespace

std::shared_ptr<Replica> startServerReplica(EventLoop& loop, const EndpointConfig& config,
                                            const ServedModel& model, Replica::Events events)
{
    return std::make_shared<ServerReplica>(loop, config, model, std::move(events));
}

} // namespace trainyard
