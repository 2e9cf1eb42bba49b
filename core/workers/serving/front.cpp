#include "workers/serving/front.h"

#include "protocol/capped_log.h"
#include "workers/serving/open_inference.h"

#include <cstring>

namespace trainyard {
namespace {

constexpr std::size_t kMostRowsInRequest = 10'000;

// In a time that does not tell where they differ.
bool isSameText(std::string_view given, std::string_view expected)
{
    unsigned difference = given.size() == expected.size() ? 0 : 1;
    for (std::size_t index = 0; index < std::min(given.size(), expected.size()); ++index)
        difference |= static_cast<unsigned char>(given[index] ^ expected[index]);
    return difference == 0;
}

// In JSON, a line break can only be white space.
std::string onOneLine(std::string json)
{
    for (const char ending : {'\n', '\r'}) {
        for (auto place = json.find(ending); place != std::string::npos; place = json.find(ending, place))
            json[place] = ' ';
    }
    return json.starts_with("\xEF\xBB\xBF") ? json.substr(3) : std::move(json);
}

// Python's json module writes a missing number as a bare NaN, which JSON does not have.
std::string withoutBareNumbers(std::string_view json)
{
    std::string fixed;
    for (bool inText = false; !json.empty();) {
        const std::string_view word = inText                          ? ""
                                      : json.starts_with("NaN")       ? "NaN"
                                      : json.starts_with("Infinity")  ? "Infinity"
                                      : json.starts_with("-Infinity") ? "-Infinity"
                                                                      : "";
        const std::size_t length = !word.empty() ? word.size() : inText && json[0] == '\\' ? 2 : 1;
        fixed += word.empty()    ? std::string(json.substr(0, length))
                 : word == "NaN" ? "null"
                                 : phrase("\"%1\"", word);
        inText = inText != (json[0] == '"');
        json.remove_prefix(std::min(length, json.size()));
    }
    return fixed;
}

} // namespace

Front::Front(EventLoop& loop) : m_traffic(loop)
{
    loop.every(std::chrono::milliseconds(100), [this] {
        m_traffic.tick();
        flushLog();
    });
}

void Front::configure(EndpointConfig config)
{
    if (config.version != kEndpointConfigVersion)
        throw badInput("The endpoint's configuration is of another release.");
    if (m_config.name.empty())
        m_traffic.resume(config);
    flushLog();
    m_config = std::move(config);
    if (m_config.rollout.id != m_rolloutCounts.rollout)
        m_rolloutCounts = RolloutCounts::read(m_config);
    m_traffic.change(m_config);
}

void Front::flushLog()
{
    constexpr std::uint64_t kLongestReplicaLog = 10'000'000;
    const fs::path folder = m_config.folder;
    try {
        for (const auto& [file, lines] :
             {std::pair(kRequestLogFile, &m_unlogged), {kGenerationLogFile, &m_unloggedGenerations}}) {
            if (!lines->empty())
                CappedLog(folder / file).append(*lines, m_config.setting<double>("log_megabytes") * 1e6);
            // It keeps its memory for the next lines.
            lines->clear();
        }
        if (std::exchange(m_countsChanged, false))
            m_rolloutCounts.write(m_config);
        if (!m_config.name.empty() && sizeOrZero(folder / kReplicaLogFile) > kLongestReplicaLog)
            fs::resize_file(folder / kReplicaLogFile, 0);
    } catch (const std::exception&) {
        // A full disk costs the log, and not the answers.
        m_unlogged.clear();
        m_unloggedGenerations.clear();
    }
}

std::optional<HttpAnswer> Front::admit(const HttpCall& call) const
{
    const bool open = m_config.token.empty() || call.path.starts_with("/v2/health/") ||
                      (m_config.standalone && call.path == "/metrics");
    if (open || (call.authorization.starts_with("Bearer ") &&
                 isSameText(std::string_view(call.authorization).substr(7), m_config.token)))
        return std::nullopt;
    return refusalOf(401, "Send the endpoint's token as `Authorization: Bearer TOKEN`.");
}

HttpAnswer Front::reshape(const HttpCall& call, HttpAnswer refusal)
{
    return isOpenAiPath(call.path) ? inOpenAiShape(std::move(refusal)) : std::move(refusal);
}

std::string Front::whereToPost() const
{
    const bool language =
        !m_traffic.shares().empty() && m_traffic.shares().front().deployment->model().language;
    return language ? phrase("This endpoint serves a language model: POST to %1 or %2.", kChatPath,
                             kCompletionsPath)
                    : phrase("POST to %1.", predictPath(m_config.name));
}

// /v2/models/NAME[/versions/VERSION]/…
std::shared_ptr<Deployment> Front::deploymentFor(const Strings& path, bool counts)
{
    const bool pinned = path.size() > 5 && path[4] == "versions";
    for (const auto& share : m_traffic.shares()) {
        const ServedModel& model = share.deployment->model();
        if ((path[3] == m_config.name || path[3] == model.name) &&
            (!pinned || path[5] == toText(model.version)))
            return pinned || !counts ? share.deployment : m_traffic.next();
    }
    return nullptr;
}

HttpAnswer Front::describe(const Strings& path)
{
    const auto deployment = deploymentFor(path, false);
    if (!deployment)
        return refusalOf(404, phrase("This endpoint serves no such model. Its name is '%1'.", m_config.name));
    if (path.size() % 2 == 1 && path.back() == "ready")
        return deployment->problem().empty() ? HttpAnswer{200, jsonText({{"name", path[3]}, {"ready", true}})}
                                             : refusalOf(503, deployment->problem());
    Json metadata = deployment->reader() ? tensorMetadata(deployment->reader()->contract())
                                         : Json{{"inputs", Json::array()}, {"outputs", Json::array()}};
    metadata.update({{"name", path[3]}, {"platform", "trainyard"}});
    for (const auto& share : m_traffic.shares())
        metadata["versions"].push_back(toText(share.deployment->model().version));
    return path.size() == 4 || (path.size() == 6 && path[4] == "versions")
               ? HttpAnswer{200, jsonText(metadata)}
               : refusalOf(404, "There is no such route.");
}

void Front::handle(HttpCall call, const Respond& respond)
{
    const std::string& path = call.path;
    if (call.method == "POST" && (path.ends_with(":predict") || path.ends_with(":rawPredict"))) {
        predict(std::move(call), m_traffic.next(), false, respond);
        return;
    }
    if (isOpenAiPath(path)) {
        handleOpenAi(std::move(call), respond);
        return;
    }
    const Strings parts = split(path, '/');
    const bool ofModel = path.starts_with("/v2/models/");
    if (call.method == "POST" && ofModel && parts.back() == "infer") {
        if (auto deployment = deploymentFor(parts, true))
            predict(std::move(call), std::move(deployment), true, respond);
        else
            respond(describe(parts));
    } else if (call.method != "GET") {
        respond(refusalOf(404, "There is no such route. " + whereToPost()));
    } else if (ofModel) {
        respond(describe(parts));
    } else if (path == "/v2/health/live" || path == "/v2/health/ready") {
        const bool healthy = parts.back() == "live" || !m_traffic.shares().empty();
        respond({healthy ? 200 : 503, jsonText({{parts.back(), healthy}})});
    } else if (path == "/v2") {
        respond({200, R"({"name":"trainyard","version":"1","extensions":["binary_tensor_data"]})"});
    } else if (path == "/metrics") {
        respond(metrics());
    } else if (path == "/status") {
        flushLog();
        respond({200, jsonText(m_traffic.view())});
    } else {
        respond(refusalOf(path.ends_with(":predict") ? 405 : 404, whereToPost()));
    }
}

ReplicaRequest Front::requestOf(Prediction& prediction, HttpCall call) const
{
    const RowReader* reader = prediction.deployment->reader();
    if (prediction.raw)
        return {call.body.empty() ? " " : std::move(call.body), 1,
                call.type.empty() ? ReplicaRequest().type : call.type};
    const auto jsonBytes =
        std::min(call.body.size(), static_cast<std::size_t>(call.jsonBytes.value_or(INT64_MAX)));
    const std::string_view body = call.body;
    Json request = Json::parse(body.substr(0, jsonBytes), nullptr, false);
    const bool strict = !request.is_discarded();
    if (!strict)
        request = parseJson(withoutBareNumbers(body.substr(0, jsonBytes)), "The request");
    if (const Json& id = member(request, "id"); id.is_string() || id.is_number())
        prediction.id = jsonText(shortened(plainText(id), 200));
    if (prediction.tensors) {
        prediction.wantedOutputs = {{"outputs", member(request, "outputs")}};
        request = {{"instances",
                    instancesOfTensors(request, body.substr(jsonBytes), reader && reader->manifest().image)}};
        call.body = jsonText(request);
    }
    const Json& instances = member(request, "instances");
    if (!instances.is_array() || instances.empty())
        throw badInput(R"(The request needs "instances", a list of rows.)");
    if (instances.size() > kMostRowsInRequest)
        throw Error(ErrorCode::TooLarge, phrase("A request may have %1 rows at most.", kMostRowsInRequest));
    Surprises surprises;
    bool hasOtherFields = false;
    ReplicaRequest pending{reader ? reader->encode(instances, surprises, &hasOtherFields) : call.body,
                           instances.size()};
    prediction.warnings = surprises.sentences(std::ssize(instances));
    if (prediction.logged.empty())
        return pending;
    // Callers often send whole records, with names and addresses that the model has no use for.
    const bool dropped = hasOtherFields && dropUnusedFields(request.at("instances"));
    prediction.logged = dropped || (reader && request.size() > 1) ? jsonText({{"instances", instances}})
                        : strict                                  ? onOneLine(std::move(call.body))
                                                                  : jsonText(request);
    return pending;
}

void Front::predict(HttpCall call, std::shared_ptr<Deployment> deployment, bool tensors,
                    const Respond& respond)
{
    if (!deployment) {
        respond(reshape(call, refusalOf(503, "The endpoint is starting.")));
        return;
    }
    if (isOpenAiPath(call.path) ? deployment->reader() != nullptr : deployment->isLlama()) {
        respond(reshape(call, refusalOf(404, "There is no such route. " + whereToPost())));
        return;
    }
    const auto onTrial = call.trial ? nullptr : candidate();
    const std::string rollout = onTrial ? m_config.rollout.id : "";
    std::optional<HttpCall> copy;
    if (onTrial && m_config.rollout.shadow && onTrial != deployment && m_shadows.begin())
        copy.emplace(call).client.reset();

    Prediction prediction{.deployment = std::move(deployment), .tensors = tensors, .rollout = rollout};
    if (!call.trial && std::bernoulli_distribution(m_config.setting<double>("log_sample"))(m_sampling))
        prediction.logged = "{}";
    submit(std::move(call), std::move(prediction), respond);
    if (copy)
        submit(std::move(*copy), {.deployment = onTrial, .tensors = tensors, .rollout = rollout},
               [this, began = now()](const HttpAnswer&) { m_shadows.end(now() - began); });
}

std::shared_ptr<Deployment> Front::candidate() const
{
    if (m_config.rollout.id.empty())
        return nullptr;
    for (const auto& share : m_traffic.shares()) {
        if (share.deployment->reference() == m_config.rollout.candidate)
            return share.deployment;
    }
    return nullptr;
}

void Front::count(const Prediction& ended, int status)
{
    const double time = now();
    ended.deployment->counts().add(time, status, time - ended.arrived);
    if (ended.rollout.empty() || ended.rollout != m_rolloutCounts.rollout)
        return;
    auto& side = ended.deployment->reference() == m_config.rollout.candidate ? m_rolloutCounts.candidate
                                                                             : m_rolloutCounts.champion;
    ++side.requests;
    side.errors += status == 200 ? 0 : 1;
    if (status == 200 && ended.started)
        side.latencies.add(time - ended.arrived);
    m_countsChanged = true;
}

// Returns whether there were any.
bool Front::dropUnusedFields(Json& instances) const
{
    const auto isUnused = [this](const auto& field) {
        return std::ranges::none_of(m_traffic.shares(), [&](const Traffic::Share& share) {
            return share.deployment->reader() && share.deployment->reader()->takes(field.first);
        });
    };
    std::size_t dropped = 0;
    for (auto& instance : instances)
        dropped += instance.is_object() ? std::erase_if(instance.get_ref<Json::object_t&>(), isUnused) : 0;
    return dropped > 0;
}

void Front::submit(HttpCall call, Prediction prediction, const Respond& respond)
{
    prediction.raw = !prediction.deployment->reader() && call.path.ends_with(":rawPredict");
    prediction.id = phrase("\"%1%2\"", m_idPrefix, ++m_requests);
    prediction.started = prediction.deployment->readyCount() > 0;
    if (isOpenAiPath(call.path)) {
        generate(std::move(call), std::move(prediction), respond);
        return;
    }
    const auto finish = [this, respond](const Prediction& ended, HttpAnswer answer) {
        count(ended, answer.status);
        respond(std::move(answer));
    };
    ReplicaRequest pending;
    try {
        pending = requestOf(prediction, std::move(call));
    } catch (const std::exception& fault) {
        finish(prediction, refusalOf(Error::from(fault).code() == ErrorCode::TooLarge ? 413 : 400,
                                     shortened(fault.what(), 400)));
        return;
    }
    Deployment& chosen = *prediction.deployment;
    pending.arrived = prediction.arrived;
    pending.done = [this, finish, prediction = std::move(prediction)](HttpAnswer answer) {
        try {
            if (answer.status == 200 && !prediction.raw)
                answer = answerOf(prediction, answer);
        } catch (const std::exception& fault) {
            answer = refusalOf(Error::from(fault).code() == ErrorCode::BadInput ? 400 : 502, fault.what());
        }
        finish(prediction, std::move(answer));
    };
    chosen.submit(std::move(pending));
}

HttpAnswer Front::answerOf(const Prediction& prediction, const HttpAnswer& raw)
{
    const RowReader* reader = prediction.deployment->reader();
    const ServedModel& model = prediction.deployment->model();
    std::string predictions;
    if (reader) {
        predictions = reader->predictionsText(raw.body);
    } else if (const Json own = Json::parse(raw.body, nullptr, false);
               member(own, "predictions").is_array()) {
        predictions = jsonText(own.at("predictions"));
    } else {
        throw Error(
            ErrorCode::Internal,
            R"(The model's server answered without "predictions". For other bodies, use :rawPredict.)");
    }
    const std::string name = jsonText(model.name);
    if (!prediction.logged.empty()) {
        const double time = now();
        m_unlogged += phrase(
            R"({"version":1,"time":%1,"seconds":%2,"id":%3,"model":%4,"model_version":%5,"request":%6,"predictions":%7})"
            "\n",
            time, time - prediction.arrived, prediction.id, name, model.version, prediction.logged,
            predictions);
        // In pieces that are small beside the cap and the processor's cache.
        if (static_cast<double>(m_unlogged.size()) >
            std::min(m_config.setting<double>("log_megabytes") * 1e4, 2e5))
            flushLog();
    }
    if (!prediction.tensors)
        return {
            200,
            phrase(
                R"({"predictions":%1,"id":%2,"model":%3,"modelDisplayName":%3,"modelVersionId":"%4","deployedModelId":"%4"%5})",
                predictions, prediction.id, name, model.version,
                prediction.warnings.empty() ? "" : R"(,"warnings":)" + jsonText(prediction.warnings))};
    const Json outputs = tensorsOfPredictions(prediction.wantedOutputs, Json::parse(predictions),
                                              reader ? reader->contract().classes : Strings());
    return {200,
            phrase(R"({"outputs":%1,"id":%2,"model_name":%3,"model_version":"%4"%5})", jsonText(outputs),
                   prediction.id, name, model.version,
                   prediction.warnings.empty()
                       ? ""
                       : R"(,"parameters":)" + jsonText({{"warnings", join(prediction.warnings, " ")}}))};
}

HttpAnswer Front::metrics() const
{
    std::map<std::string, std::string> families;
    for (const auto& share : m_traffic.shares()) {
        Deployment& deployment = *share.deployment;
        const std::string labels = phrase(R"(endpoint="%1",model=%2,version="%3")", m_config.name,
                                          jsonText(deployment.model().name), deployment.model().version);
        families["num_requests_waiting gauge"] +=
            phrase("num_requests_waiting{%1} %2\n", labels, deployment.waitingCount());
        if (const auto usage = deployment.cacheUsage())
            families["gpu_cache_usage_perc gauge"] += phrase("gpu_cache_usage_perc{%1} %2\n", labels, *usage);
        families["replicas gauge"] += phrase("replicas{%1} %2\n", labels, deployment.readyCount());
        deployment.counts().addSamples(labels, families);
    }
    HttpAnswer answer{.type = "text/plain; version=0.0.4"};
    for (const auto& [family, samples] : families)
        answer.body += phrase("# TYPE %1\n%2", family, samples);
    return answer;
}

} // namespace trainyard
