#include "features/vertex/serving.h"

#include "containers/container_runtime.h"
#include "containers/kfp_conventions.h"
#include "features/endpoints/endpoint_calls.h"
#include "features/vertex/models.h"

#include <QRegularExpression>

namespace trainyard::vertex {
namespace {

// Our runtimes name a class by a text, and the estimator's own would have been a number or a truth value.
Json classAsTrained(const Json& prediction)
{
    const Json& label = prediction.at("prediction");
    const auto typed = [](const std::string& name) {
        return Json::parse(name == "True" || name == "False" ? lowered(name) : name, nullptr, false);
    };
    const auto isTyped = [&](const std::string& name) {
        return typed(name).is_number() || typed(name).is_boolean();
    };
    for (const auto& [name, probability] : member(prediction, "probabilities").items()) {
        if (!isTyped(name))
            return label;
    }
    return label.is_string() && isTyped(label) ? typed(label) : label;
}

// A Booster gives the second class's probability, or a list of all where there are more.
Json asBoosterGives(const Json& prediction)
{
    const Json& probabilities = member(prediction, "probabilities");
    if (probabilities.size() <= 2)
        return probabilities.empty() ? classAsTrained(prediction) : probabilities.at("1");
    Json all = Json::array();
    while (all.size() < probabilities.size())
        all.push_back(probabilities.at(toText(all.size())));
    return all;
}

} // namespace

bool isPrebuilt(const Json& uploadFacts)
{
    static const QRegularExpression image(
        R"(\A[a-z.-]*(docker\.pkg\.dev|gcr\.io)/(vertex-ai|cloud-aiplatform)/prediction/(sklearn|xgboost)-)");
    return image.match(QString::fromStdString(textAt(uploadFacts, "containerSpec.imageUri"))).hasMatch();
}

std::map<std::string, Json> serverSettings(Storage& storage, const ModelVersion& version, bool noContainers)
{
    std::map<std::string, Json> settings = {
        {"image", nullptr}, {"command", nullptr}, {"predict_route", nullptr}, {"health_route", nullptr}};
    const Json facts = uploadFacts(storage.artifacts.path(version.digest));
    const Json& container = member(facts, "containerSpec");
    if (textAt(container, "imageUri").empty() || isPrebuilt(facts))
        return settings;
    const bool inImage = !noContainers && kfp::ContainerRuntime::find(currentEnvironment());
    if (!inImage && member(container, "command").empty())
        throw badInput(phrase(
            "%1 is served by the image %2, which needs Podman or Docker. Without containers, give it a "
            "serving_container_command, or one of the prebuilt scikit-learn and XGBoost images.",
            version.reference(), textAt(container, "imageUri")));
    Strings command;
    for (const auto& variable : member(container, "env"))
        command.push_back(phrase("%1=%2", textAt(variable, "name"), textAt(variable, "value")));
    if (!command.empty())
        command.insert(command.begin(), "env");
    std::ranges::move(container.value("command", Strings{kfp::kEntryPointWord}), std::back_inserter(command));
    std::ranges::move(container.value("args", Strings()), std::back_inserter(command));
    settings["command"] = command;
    settings["image"] = inImage ? container.at("imageUri") : Json();
    settings["predict_route"] = member(container, "predictRoute");
    settings["health_route"] = member(container, "healthRoute");
    return settings;
}

Answered predict(Service& service, const std::string& endpoint, const Json& request)
{
    const RawReply reply =
        forwardRequest(configOf(service.endpoints, endpoint), predictPath(endpoint), "application/json",
                       jsonText(picked(request, {"instances", "parameters"})));
    const Json answer = Json::parse(reply.body, nullptr, false);
    if (reply.status != 200)
        throw Error(reply.status == 400 || reply.status == 413 ? ErrorCode::BadInput : ErrorCode::Internal,
                    answer.contains("error") ? textAt(answer, "error") : shortened(reply.body, 1000));
    Answered predictions{answer.at("predictions"),
                         phrase("%1@%2", textAt(answer, "model"), textAt(answer, "modelVersionId"))};
    const fs::path folder =
        service.storage.artifacts.path(versionNamed(service.storage, predictions.model).digest);
    if (isPrebuilt(uploadFacts(folder))) {
        const bool isBooster = fs::exists(folder / "model.bst");
        for (auto& value : predictions.values)
            value = isBooster ? asBoosterGives(value) : classAsTrained(value);
    }
    return predictions;
}

} // namespace trainyard::vertex
