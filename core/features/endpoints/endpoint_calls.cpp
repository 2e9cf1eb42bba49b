#include "features/endpoints/endpoint_calls.h"

#include "base/cancellation.h"
#include "base/clock.h"
#include "features/endpoints/endpoints.h"
#include "features/registry/batch_prediction.h"
#include "model_format/endpoint_contract.h"
#include "model_format/model_files.h"
#include "qt/background.h"
#include "qt/tr.h"

#include <QDate>

#include <httplib.h>

#include <condition_variable>
#include <future>

namespace trainyard {
namespace {

constexpr int kChatSeconds = 660;

httplib::Client clientOf(const EndpointConfig& config, int patienceSeconds)
{
    httplib::Client client(reachableHost(config.settings), config.setting<int>("port"));
    client.set_connection_timeout(2);
    client.set_read_timeout(patienceSeconds);
    client.set_bearer_token_auth(config.token);
    client.set_default_headers({{kTrialHeader, "1"}});
    return client;
}

// Reads a streamed answer on a thread of its own, so that it can be given up while the model is silent.
class TrialChat {
public:
    TrialChat(const EndpointConfig& config, const std::string& body)
        : m_client(clientOf(config, kChatSeconds)),
          m_reading(std::async(std::launch::async, &TrialChat::read, this, body))
    {
    }

    ~TrialChat()
    {
        // A request that has not connected yet would miss a single stop().
        while (m_reading.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready)
            m_client.stop();
    }

    std::optional<std::string> next()
    {
        std::unique_lock lock(m_mutex);
        // Only a write, here of a comment, shows that the engine's own client has gone.
        if (!m_arrived.wait_for(lock, std::chrono::milliseconds(200),
                                [&] { return m_over || !m_events.empty(); }))
            return ":\n\n";
        return m_events.empty() ? std::nullopt : std::optional(std::exchange(m_events, {}));
    }

private:
    void read(const std::string& body)
    {
        EventReader events;
        std::string start;
        const auto answer =
            m_client.Post(kChatPath, {}, body, "application/json", [&](const char* bytes, std::size_t count) {
                if (start.size() < 65'536)
                    start.append(bytes, count);
                events.take({bytes, count}, [&](std::string_view data) { add(data); });
                return true;
            });
        if (!answer)
            add(jsonText({{"error", {{"message", Tr::tr("The endpoint does not answer.")}}}}));
        else if (answer->status != 200)
            add(start);
        const std::scoped_lock lock(m_mutex);
        m_over = true;
        m_arrived.notify_one();
    }

    void add(std::string_view data)
    {
        const std::scoped_lock lock(m_mutex);
        m_events += eventOf(data);
        m_arrived.notify_one();
    }

    httplib::Client m_client;
    std::mutex m_mutex;
    std::condition_variable m_arrived;
    std::string m_events;
    bool m_over = false;
    std::future<void> m_reading;
};

} // namespace

std::optional<FrontStatus> frontStatus(const EndpointConfig& config)
{
    const auto answer = clientOf(config, 5).Get("/status");
    const Json status = answer && answer->status == 200 ? Json::parse(answer->body, nullptr, false) : Json();
    if (!status.contains("generation"))
        return std::nullopt;
    try {
        // Not decodeReport(): the process outlives its engine, so it may be of an older build.
        return api::decode<FrontStatus>(status);
    } catch (const Error&) {
        // Some other program has the port.
        return std::nullopt;
    }
}

std::string reachableHost(const Json& settings)
{
    const std::string host = settings.at("host");
    return host == "0.0.0.0" ? "127.0.0.1" : host == "::" ? "::1" : host;
}

bool isLanguageModel(const fs::path& model)
{
    const auto files = findModelFiles(model);
    return files && files->language;
}

const ServedModel& mainModelOf(const EndpointConfig& config)
{
    if (config.models.empty())
        throw Error(ErrorCode::Conflict, Tr::tr("The endpoint has no version to serve."));
    return *std::ranges::max_element(config.models, {}, [&](const ServedModel& model) {
        return model.reference() == config.rollout.candidate ? -1 : model.percent;
    });
}

EndpointConfig configOf(Endpoints& endpoints, const std::string& name)
{
    return callOnMainThread([&] { return endpoints.config(name); });
}

api::Endpoint endpointStatus(Endpoints& endpoints, const std::string& name)
{
    const auto [config, facts] =
        callOnMainThread([&] { return std::pair(endpoints.config(name), endpoints.facts(name)); });
    api::Endpoint endpoint = facts.endpoint;
    if (config.servesLanguage()) {
        const std::string base = replaced(endpoint.url, predictPath(name), kOpenAiBasePath);
        endpoint.baseUrl = base;
        // A user's own server may take Vertex AI's requests too.
        if (!config.hasOwnServer())
            endpoint.url = base;
    }
    if (auto status = config.models.empty() ? std::nullopt : frontStatus(config)) {
        endpoint.problem = status->refused ? status->refused->problem : "";
        endpoint.progress = status->progress;
        endpoint.versions = std::move(status->versions);
    } else {
        endpoint.problem = facts.failure;
    }
    if (!facts.damage.empty())
        endpoint.problem = facts.damage;
    for (const auto& version : endpoint.versions) {
        if (endpoint.problem.empty())
            endpoint.problem = version.problem;
    }
    using enum api::EndpointHealth;
    endpoint.state = !endpoint.problem.empty()                              ? Failing
                     : !facts.gpuDelay.empty() || endpoint.versions.empty() ? Starting
                                                                            : Serving;
    if (endpoint.problem.empty())
        endpoint.problem = facts.gpuDelay;
    return endpoint;
}

std::string refusalOfConfig(const EndpointConfig& config)
{
    const auto refused = frontStatus(config).value_or(FrontStatus()).refused;
    return refused && refused->generation == config.generation ? refused->problem : "";
}

EndpointConfig configWithOnly(EndpointConfig config, const ServedModel& model)
{
    config.models = {model};
    if (!contractBreach(config.contract, model.signatureFolder()).empty())
        config.contract = nullptr;
    return config;
}

std::string pathFor(const EndpointConfig& config, const Json& body)
{
    return body.contains("instances")  ? predictPath(config.name)
           : body.contains("messages") ? kChatPath
           : body.contains("prompt")   ? kCompletionsPath
                                       : predictPath(config.name);
}

api::EndpointReply sendTrialRequest(const EndpointConfig& config, const Json& body)
{
    const double began = now();
    const auto answer = clientOf(config, config.servesLanguage() ? kChatSeconds : 130)
                            .Post(pathFor(config, body), jsonText(body), "application/json");
    if (!answer)
        throw Error(ErrorCode::Conflict, Tr::tr("The endpoint does not answer."));
    const Json parsed = Json::parse(answer->body, nullptr, false);
    return {answer->status, parsed.is_discarded() ? Json(answer->body) : parsed, now() - began};
}

RawReply forwardRequest(const EndpointConfig& config, const std::string& path, const std::string& contentType,
                        const std::string& body)
{
    httplib::Client client = clientOf(config, kChatSeconds);
    client.set_default_headers({});
    auto answer = client.Post(path, body, contentType);
    if (!answer)
        throw Error(ErrorCode::Conflict, Tr::tr("The endpoint does not answer."));
    return {answer->status, answer->get_header_value("Content-Type"), std::move(answer->body)};
}

std::function<std::optional<std::string>()> openTrialChat(const EndpointConfig& config, const Json& body)
{
    return [chat = std::make_shared<TrialChat>(config, jsonText(body))] { return chat->next(); };
}

void requireRows(const EndpointConfig& config, const std::string& what)
{
    if (config.usesLlama())
        throw badInput(Tr::tr("The endpoint %1 serves a language model.", config.name) + " " + what);
}

Json runEndpointJob(const Workspace& workspace, WorkerJob job, const EndpointConfig& config)
{
    // Asking for its status makes the process write the latest requests to its log.
    frontStatus(config);
    const TemporaryPath report(workspace.scratch());
    job.with["config"] = config;
    // The endpoint's GPU is for its own replicas.
    if (!config.hasOwnServer())
        job.with["config"]["settings"]["gpu"] = false;
    job.with["now"] = now();
    job.outputs["json"] = report.path();
    // These start the user's own server.
    const bool startsServer = job.uses == "endpoint.replay" || job.uses == "endpoint.judge";
    runWorker("trainyard-endpoint", job, workspace.scratch(),
              startsServer ? currentEnvironment() : Environment());
    return parseJson(readFile(report.path()), "The report");
}

Json signatureInputs(const EndpointConfig& config)
{
    if (config.hasOwnServer() || config.servesLanguage())
        return {};
    const Json manifest = Json::parse(
        readRange(fs::path(mainModelOf(config).signatureFolder()) / kModelManifestFile, 0, SIZE_MAX), nullptr,
        false);
    return member(manifest, "inputs");
}

Json exampleInstance(const EndpointConfig& config)
{
    Json instance;
    for (const auto& input : signatureInputs(config)) {
        const std::string type = input.value("type", "");
        const double middle = input.value("fill", 0.0);
        Json& value = instance[plainText(input.at("name"))];
        if (input.contains("categories"))
            value = input.at("categories").empty() ? Json() : input.at("categories").at(0);
        else if (type == "text")
            value = "text";
        else if (type == "image")
            value = std::vector<int>(input.value("height", 0UL) * input.value("width", 0UL) *
                                     input.value("channels", 0UL));
        else if (type == "date" || type == "timestamp")
            value = QDate(1970, 1, 1).addDays(std::llround(middle)).toString(Qt::ISODate).toStdString();
        else
            value = type == "boolean"   ? Json(middle > 0.5)
                    : type == "integer" ? Json(std::llround(middle))
                                        : Json(middle);
    }
    return instance;
}

} // namespace trainyard
