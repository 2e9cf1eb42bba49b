#include "workers/serving/front.h"

// The routes of OpenAI's protocol.
namespace trainyard {
namespace {

HttpAnswer unknownModel(const std::string& model, const std::string& endpoint)
{
    const std::string message =
        phrase("This endpoint serves no model '%1'. Ask for '%2'.", shortened(model), endpoint);
    return {404,
            jsonText({{"error", {{"message", message}, {"param", "model"}, {"code", "model_not_found"}}}})};
}

// Servers differ in what they let pass, and these decide how a request is handled or what it costs.
void checkRequest(const Json& request, const std::string& path)
{
    const bool chat = path == kChatPath;
    const Json& input = member(request, chat ? "messages" : "prompt");
    if (chat ? !input.is_array() || input.empty() : input.empty())
        throw badInput(chat ? R"(The request needs "messages", a list of roles and contents.)"
                            : R"(The request needs a "prompt".)");
    if (const Json& stream = member(request, "stream"); !stream.is_null() && !stream.is_boolean())
        throw badInput(R"("stream" is true or false.)");
    for (const char* key : {"max_tokens", "max_completion_tokens", "n"}) {
        if (const Json& count = member(request, key);
            !count.is_null() && (!count.is_number_integer() || count < 1 || count > INT32_MAX))
            throw badInput(phrase(R"("%1" is a whole number above 0.)", key));
    }
}

} // namespace

void Front::handleOpenAi(HttpCall call, const Respond& respond)
{
    if (call.path == kChatPath || call.path == kCompletionsPath) {
        call.method == "POST" ? routeGeneration(std::move(call), respond)
                              : respond(inOpenAiShape(refusalOf(405, "POST to this route.")));
    } else if (call.method == "GET" && call.path.starts_with(kModelsPath)) {
        respond(inOpenAiShape(describeModels(call.path)));
    } else {
        respond(inOpenAiShape(refusalOf(404, phrase("There is no such route. %1", whereToPost()))));
    }
}

HttpAnswer Front::describeModels(const std::string& path) const
{
    Strings names{m_config.name};
    for (const auto& share : m_traffic.shares())
        names.push_back(share.deployment->reference());
    Json models = Json::array();
    for (const auto& name : names)
        models.push_back(
            {{"id", name}, {"object", "model"}, {"created", m_started}, {"owned_by", "trainyard"}});
    if (path == kModelsPath)
        return {200, jsonText({{"object", "list"}, {"data", models}})};
    const std::string wanted = replaced(split(path, '/').back(), "%40", "@");
    const auto found = std::ranges::find(names, wanted);
    return found == names.end()
               ? unknownModel(wanted, m_config.name)
               : HttpAnswer{200, jsonText(models.at(static_cast<std::size_t>(found - names.begin())))};
}

void Front::routeGeneration(HttpCall call, const Respond& respond)
{
    // generate() says what is wrong with a body.
    const Json request = Json::parse(call.body, nullptr, false);
    const std::string wanted = member(request, "model").is_string() ? plainText(request.at("model")) : "";
    bool known = wanted.empty() || wanted == m_config.name || m_traffic.shares().empty();
    for (const auto& share : m_traffic.shares()) {
        if (wanted == share.deployment->reference()) {
            predict(std::move(call), share.deployment, false, respond);
            return;
        }
        known = known || wanted == share.deployment->model().name;
    }
    known ? predict(std::move(call), m_traffic.next(), false, respond)
          : respond(inOpenAiShape(unknownModel(wanted, m_config.name)));
}

void Front::generate(HttpCall call, Prediction prediction, const Respond& respond)
{
    Deployment& chosen = *prediction.deployment;
    std::shared_ptr<Generation> generation;
    try {
        Json request = parseJson(call.body, "The request");
        checkRequest(request, call.path);
        generation =
            std::make_shared<Generation>(call.path, std::move(request), chosen.reference(), call.client);
    } catch (const Error& fault) {
        count(prediction, 400);
        respond(inOpenAiShape(refusalOf(400, fault.what())));
        return;
    }
    ReplicaRequest pending{
        .payload = std::move(call.body), .generation = generation, .arrived = prediction.arrived};
    pending.done = [this, respond, generation, prediction = std::move(prediction)](HttpAnswer raw) {
        HttpAnswer answer = generation->finish(std::move(raw));
        // To stop reading is how a client ends a stream that it has had enough of.
        const bool stopped = answer.status == Generation::kClientLeft && generation->hasBegun();
        count(prediction, stopped ? 200 : answer.status);
        if (!prediction.logged.empty() && (stopped || answer.status == 200))
            logGeneration(prediction, *generation);
        respond(std::move(answer));
    };
    chosen.submit(std::move(pending));
}

void Front::logGeneration(const Prediction& prediction, const Generation& generation)
{
    const ServedModel& model = prediction.deployment->model();
    const Json& answer = generation.answer();
    const double time = now();
    m_unloggedGenerations +=
        jsonText(
            {{"version", 1},
             {"time", time},
             {"seconds", time - prediction.arrived},
             {"id", plainText(member(answer, "id"))},
             {"model", model.name},
             {"model_version", model.version},
             {"request", generation.request()},
             {"predictions", {{"choices", member(answer, "choices")}, {"usage", member(answer, "usage")}}}}) +
        "\n";
}

} // namespace trainyard
