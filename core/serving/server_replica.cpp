#include "protocol/free_ports.h"
#include "serving/replica.h"

#include <httplib.h>

#include <thread>

namespace trainyard {
namespace {

// The server's whole process group ends when the socket does, and the socket when the server does.
constexpr auto kGuardedStart = R"(exec 3<&1 >>"$0" 2>&1
{ trap '' TERM; read -r _ <&3; exec 3<&-; kill -TERM 0; sleep 15; kill -KILL 0; } &
"$@" 3<&-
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

class ServerReplica : public Replica, public std::enable_shared_from_this<ServerReplica> {
public:
    ServerReplica(EventLoop& loop, const EndpointConfig& config, const ServedModel& model, Events events)
        : Replica(loop, config, std::move(events)), m_mostAtOnce(config.setting<std::size_t>("concurrency"))
    {
        Environment own = servingVariables(config, model, model.path, m_port);
        m_healthRoute = own.at("AIP_HEALTH_ROUTE");
        m_predictRoute = own.at("AIP_PREDICT_ROUTE");
        Command command{{}, currentEnvironment(), fs::is_directory(model.path) ? model.path : config.folder};
        for (const auto& word : config.setting<Strings>("command"))
            command.arguments.push_back(withVariables(word, own));
        if (config.settings.contains("image")) {
            const Json with = {{"image", config.settings.at("image")},
                               {"run", command.arguments},
                               {"variables", keysOf(own)},
                               {"readable", Json::array({model.path})},
                               {"grace", 10},
                               {"own_folder", true}};
            command.arguments = {siblingProgram("trainyard-component"),
                                 writeJob({.uses = "command", .with = with})};
        }
        own["PATH"] = config.setting("path", environmentValue("PATH"));
        // A stored model is read-only.
        own["PYTHONDONTWRITEBYTECODE"] = "1";
        own.merge(command.environment);
        command.environment = std::move(own);
        launch(kGuardedStart, command, [](std::string_view) {});
    }

    void take(std::deque<Errand>& waiting) override
    {
        for (; isReady() && inFlight().size() < m_mostAtOnce && !waiting.empty(); waiting.pop_front()) {
            const auto errand = inFlight().insert(inFlight().end(), std::move(waiting.front()));
            noteUse();
            ask(m_predictRoute, errand->payload, errand->type, [this, errand](HttpAnswer answer) {
                const Respond done = std::move(errand->done);
                inFlight().erase(errand);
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
    // A GET if there is no body. `answered` is dropped with this object.
    void ask(const std::string& route, const std::string& body, const std::string& type,
             std::function<void(HttpAnswer)> answered)
    {
        std::thread([self = weak_from_this(), &loop = loop(), port = m_port, route, body, type,
                     answered = std::move(answered)] {
            httplib::Client client("127.0.0.1", port);
            client.set_tcp_nodelay(true);
            const double patience = body.empty() ? kHealthSeconds : kErrandSeconds;
            client.set_read_timeout(static_cast<time_t>(patience));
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

    int m_port = freePorts(1).front();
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
