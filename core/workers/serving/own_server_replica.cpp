#include "protocol/free_ports.h"
#include "protocol/tcp_signature.h"
#include "protocol/workspace.h"
#include "workers/serving/server_replica.h"

namespace trainyard {
namespace {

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

// From vLLM's metrics, under the old name or the new.
std::optional<double> cacheUsageIn(const std::string& metrics)
{
    for (const auto& line : split(metrics, '\n')) {
        if (line.starts_with("vllm:gpu_cache_usage_perc") || line.starts_with("vllm:kv_cache_usage_perc"))
            return parseNumber(split(trimmed(line), ' ').back());
    }
    return std::nullopt;
}

class OwnServerReplica : public ServerReplica {
public:
    OwnServerReplica(EventLoop& loop, const EndpointConfig& config, const ServedModel& model, Events events)
        : ServerReplica(loop, config, std::move(events), serverFor(config, model)), m_modelName(config.name)
    {
        // In a pod, the server is the container beside this one.
        if (!config.standalone)
            start(config, model);
    }

    void tick() override
    {
        if (isReady() && now() >= m_nextReading)
            readCacheUsage();
        ServerReplica::tick();
    }

    std::optional<double> cacheUsage() const override { return m_cacheUsage; }

private:
    static Server serverFor(const EndpointConfig& config, const ServedModel& model)
    {
        const int port = config.standalone ? kPodServerPort : freePorts(1).front();
        const Environment variables = servingVariables(config, model, model.path, port);
        return {{.port = port, .key = config.token.empty() || config.standalone ? "" : randomHex(32)},
                variables.at("AIP_HEALTH_ROUTE"),
                variables.at("AIP_PREDICT_ROUTE")};
    }

    void start(const EndpointConfig& config, const ServedModel& model)
    {
        const bool inImage = config.settings.contains("image");
        const fs::path copy = Workspace::locate(config.setting<std::string>("workspace")).scratch() /
                              ("replica-" + randomHex(12));
        Environment own = servingVariables(config, model, inImage ? model.path : (copy / "model").native(),
                                           server().address.port);
        own.merge(config.setting<Environment>("gpu_variables"));
        Strings words;
        for (const auto& word : config.setting<Strings>("command"))
            words.push_back(withVariables(word, own));
        const Environment secrets = secretVariables(config);
        for (const auto& [variable, value] : secrets)
            own[variable] = value;
        own[kGuardKeyVariable] = server().address.key;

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
        startServer(config, command, secrets);
    }

    std::string bodyOf(Generation& generation) const override
    {
        return generation.bodyForServer(m_modelName);
    }

    // A server that lists models is an OpenAI-compatible one, and may have vLLM's metrics.
    void noteHealth(const Json& answer) override
    {
        const Json& models = member(answer, "data");
        if (!models.is_array() || models.empty() || !member(models.front(), "id").is_string())
            return;
        m_modelName = models.front().at("id");
        if (!m_reading)
            m_nextReading = 0;
    }

    void readCacheUsage()
    {
        m_nextReading = HUGE_VAL;
        m_reading = ask("/metrics", [this](const HttpAnswer& answer) {
            m_cacheUsage = cacheUsageIn(answer.body);
            m_nextReading = now() + (m_cacheUsage ? 1 : 60);
        });
    }

    std::string m_modelName; // as the server knows it
    std::optional<double> m_cacheUsage;
    std::shared_ptr<void> m_reading;
    double m_nextReading = HUGE_VAL;
};

} // namespace

std::shared_ptr<Replica> startOwnServer(EventLoop& loop, const EndpointConfig& config,
                                        const ServedModel& model, Replica::Events events)
{
    return std::make_shared<OwnServerReplica>(loop, config, model, std::move(events));
}

} // namespace trainyard
