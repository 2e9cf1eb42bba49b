#include "features/endpoints/endpoint_calls.h"

#include "base/cancellation.h"
#include "base/clock.h"
#include "features/endpoints/endpoints.h"
#include "features/registry/batch_prediction.h"
#include "model_format/endpoint_contract.h"
#include "qt/background.h"
#include "qt/tr.h"

#include <QDate>

#include <httplib.h>

#include <thread>

namespace trainyard {
namespace {

constexpr std::chrono::milliseconds kPollInterval{20};

httplib::Client clientOf(const EndpointConfig& config, int patienceSeconds)
{
    httplib::Client client(reachableHost(config.settings), config.setting<int>("port"));
    client.set_connection_timeout(2);
    client.set_read_timeout(patienceSeconds);
    client.set_bearer_token_auth(config.token);
    client.set_default_headers({{kTrialHeader, "1"}});
    return client;
}

// Null if it does not answer.
Json frontStatus(const EndpointConfig& config)
{
    const auto answer = clientOf(config, 5).Get("/status");
    const Json status = answer && answer->status == 200 ? Json::parse(answer->body, nullptr, false) : Json();
    return status.contains("generation") ? status : Json();
}

void requireNotCancelled()
{
    if (const auto* scope = CancellationScope::current(); scope && scope->isCancelled())
        throw Error(ErrorCode::Conflict, Tr::tr("It was stopped before the endpoint had taken the change."));
}

void pauseUnlessCancelled()
{
    requireNotCancelled();
    std::this_thread::sleep_for(kPollInterval);
}

void awaitEffect(Services& services, const std::string& name)
{
    while (callOnMainThread([&] { return services.endpoints->isPreparing(name); }))
        pauseUnlessCancelled();
    // The front that had the port may need this long to leave.
    constexpr double kSecondsToListen = 3;
    for (const double began = now();; pauseUnlessCancelled()) {
        const auto [config, view] = callOnMainThread(
            [&] { return std::pair(services.endpoints->config(name), services.endpoints->view(name)); });
        const Json status = frontStatus(config);
        if (plainText(member(status, "generation")) == config.generation)
            return;
        if (const Json& refused = member(status, "refused");
            plainText(member(refused, "generation")) == config.generation)
            throw badInput(refused.at("problem"));
        if (status.is_null() &&
            now() > began + (plainText(view.at("failure")).empty() ? 30 : kSecondsToListen))
            throw badInput(Tr::tr("The endpoint does not start. %1", plainText(view.at("failure"))));
    }
}

} // namespace

std::string reachableHost(const Json& settings)
{
    const std::string host = settings.at("host");
    return host == "0.0.0.0" ? "127.0.0.1" : host == "::" ? "::1" : host;
}

const ServedModel& mainModelOf(const EndpointConfig& config)
{
    if (config.models.empty())
        throw Error(ErrorCode::Conflict, Tr::tr("The endpoint has no version to serve."));
    return *std::ranges::max_element(config.models, {}, [&](const ServedModel& model) {
        return model.reference() == config.rollout.candidate ? -1 : model.percent;
    });
}

Json endpointStatus(Services& services, const std::string& name)
{
    auto [config, view] = callOnMainThread(
        [&] { return std::pair(services.endpoints->config(name), services.endpoints->view(name)); });
    const Json status = config.models.empty() ? Json() : frontStatus(config);
    const Json& refused = member(status, "refused");
    view["problem"] = status.is_null() ? view.at("failure") : refused.is_null() ? "" : refused.at("problem");
    if (!plainText(view.at("damage")).empty())
        view["problem"] = view.at("damage");
    view["versions"] = status.is_null() ? Json::array() : status.at("versions");
    for (const auto& version : view.at("versions")) {
        if (plainText(view.at("problem")).empty())
            view["problem"] = version.at("problem");
    }
    view["state"] = !plainText(view.at("problem")).empty()   ? "failing"
                    : !plainText(view.at("waiting")).empty() ? "starting"
                    : view.at("versions").empty()            ? "starting"
                                                             : "serving";
    if (plainText(view.at("problem")).empty())
        view["problem"] = view.at("waiting");
    view.erase("waiting");
    view.erase("failure");
    view.erase("damage");
    return view;
}

std::unique_lock<std::timed_mutex> awaitTurnAt(const std::string& name)
{
    static std::mutex guard;
    static std::map<std::string, std::timed_mutex> turns;
    std::unique_lock finding(guard);
    std::unique_lock turn(turns[name], std::defer_lock);
    finding.unlock();
    while (!turn.try_lock_for(kPollInterval))
        requireNotCancelled();
    return turn;
}

void awaitStoredState(Services& services, const std::string& name)
{
    try {
        callOnMainThread([&] { services.endpoints->refresh(); });
        awaitEffect(services, name);
    } catch (const Error&) {
        return;
    }
}

std::string refusalOfConfig(const EndpointConfig& config)
{
    const Json refused = member(frontStatus(config), "refused");
    return plainText(member(refused, "generation")) == config.generation ? plainText(refused.at("problem"))
                                                                         : "";
}

EndpointConfig configWithOnly(EndpointConfig config, const ServedModel& model)
{
    config.models = {model};
    if (!contractBreach(config.contract, model.path).empty())
        config.contract = nullptr;
    return config;
}

Json changeEndpoint(Services& services, const std::string& name, const EndpointChange& change)
{
    const auto turn = awaitTurnAt(name);
    try {
        callOnMainThread([&] { services.endpoints->propose(name, change); });
        awaitEffect(services, name);
        callOnMainThread([&] { services.endpoints->settle(name, true); });
    } catch (const std::exception&) {
        callOnMainThread([&] { services.endpoints->settle(name, false); });
        throw;
    }
    return endpointStatus(services, name);
}

Json tryEndpoint(const EndpointConfig& config, const Json& body)
{
    const double began = now();
    const auto answer =
        clientOf(config, 130).Post(predictPath(config.name), jsonText(body), "application/json");
    if (!answer)
        throw Error(ErrorCode::Conflict, Tr::tr("The endpoint does not answer."));
    const Json parsed = Json::parse(answer->body, nullptr, false);
    return {{"status", answer->status},
            {"answer", parsed.is_discarded() ? Json(answer->body) : parsed},
            {"seconds", now() - began}};
}

Json runEndpointJob(const Services& services, WorkerJob job, const EndpointConfig& config)
{
    // That also makes it write the last requests to its log.
    frontStatus(config);
    const TemporaryPath report(services.workspace.scratch());
    job.with["config"] = config;
    // The endpoint's GPU is for its own replicas.
    if (!config.hasOwnServer())
        job.with["config"]["settings"]["gpu"] = false;
    job.with["now"] = now();
    job.outputs["json"] = report.path();
    runWorker("trainyard-endpoint", job, services.workspace.scratch());
    return parseJson(readFile(report.path()), "The report");
}

Json exampleInstance(const EndpointConfig& config)
{
    const Json manifest = Json::parse(
        readRange(fs::path(mainModelOf(config).path) / kModelManifestFile, 0, SIZE_MAX), nullptr, false);
    Json instance;
    for (const auto& input : config.hasOwnServer() ? Json() : member(manifest, "inputs")) {
        const std::string type = input.value("type", "");
        const double middle = input.value("fill", 0.0);
        Json& value = instance[plainText(input.at("name"))];
        if (input.contains("categories"))
            value = input.at("categories").empty() ? Json() : input.at("categories").at(0);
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
