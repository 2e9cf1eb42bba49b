#include "features/mlflow/mlflow_experiments.h"

#include "base/clock.h"
#include "features/mlflow/mlflow_search.h"
#include "features/mlflow/token_scope.h"
#include "store/mlflow_records.h"

// Inside a step, every experiment has Default's id. The client refuses a run whose experiment is not the one
// that the script has set, and a step's token is not to learn of other runs' experiments.
namespace trainyard {
namespace {

Json experimentInMlflow(const api::MlflowExperiment& experiment)
{
    return {{"experiment_id", experiment.id},
            {"name", experiment.name},
            {"artifact_location", "mlflow-artifacts:/"},
            {"lifecycle_stage", "active"},
            {"creation_time", mlflowTime(experiment.created)},
            {"last_update_time", mlflowTime(experiment.updated)},
            {"tags", mlflowPairs(experiment.tags)}};
}

api::MlflowExperiment storedExperiment(Storage& storage, const std::string& name, const std::string& id)
{
    MlflowRecords records(storage.database);
    const auto found = name.empty() ? records.experiment(id) : records.experimentNamed(name);
    if (!found)
        throw Error(ErrorCode::NotFound, phrase("There is no experiment '%1'.", shortened(name + id)));
    return *found;
}

Json getExperiment(Storage& storage, MlflowRuns& runs, const Request& request)
{
    const std::string name = request.text("experiment_name");
    if (request.tokenScope.empty())
        return {{"experiment",
                 experimentInMlflow(storedExperiment(storage, name, request.text("experiment_id")))}};
    if (!name.empty())
        runs.chooseExperiment(request, name);
    return {{"experiment",
             experimentInMlflow({kDefaultExperimentId, name.empty() ? kDefaultExperimentName : name})}};
}

Json createExperiment(Storage& storage, RunSecrets& secrets, MlflowRuns& runs, const Request& request,
                      Json call)
{
    const std::string name = call.at("name");
    if (!request.tokenScope.empty()) {
        runs.chooseExperiment(request, name);
        return {{"experiment_id", kDefaultExperimentId}};
    }
    checkExperimentName(name);
    MlflowRecords records(storage.database);
    if (records.experimentNamed(name))
        throw Error(ErrorCode::Conflict, phrase("The experiment '%1' exists already.", name));
    maskSecrets(secrets, request, {}, call);
    const double time = now();
    return {{"experiment_id",
             records.ensureExperiment({{}, name, time, time, textsOfPairs(member(call, "tags"))}).id}};
}

// Sets a tag, or removes it if the call has no value.
Json tagExperiment(Storage& storage, RunSecrets& secrets, const Request& request, Json call)
{
    if (!request.tokenScope.empty())
        throw Error(ErrorCode::Forbidden, "A step's token reaches only its own run, and not its experiment.");
    maskSecrets(secrets, request, {}, call);
    api::MlflowExperiment experiment = storedExperiment(storage, {}, call.at("experiment_id"));
    for (const auto& [key, value] : textsOfPairs(Json::array({call}))) {
        if (call.contains("value"))
            experiment.tags[key] = value;
        else
            experiment.tags.erase(key);
    }
    MlflowRecords(storage.database).save(experiment);
    return Json::object();
}

Response searchExperiments(Storage& storage, const Request& request)
{
    static const SearchGrammar grammar{
        {SearchField::Kind::Tag}, {"name", "experiment_id"}, {"creation_time", "last_update_time"}};
    Json call = request.json();
    call.update(request.query);
    MlflowSearch search(call, grammar, {call, 1000, 50'000});
    const bool usualOrder = search.order.empty();
    if (usualOrder)
        search.thenBy("creation_time", false);
    search.thenBy("experiment_id", usualOrder);
    for (auto& order : search.order) {
        if (order.field == SearchField{.key = "experiment_id"})
            order.field.key = "number";
    }

    std::vector<api::MlflowExperiment> all{{kDefaultExperimentId, kDefaultExperimentName}};
    if (request.tokenScope.empty())
        all = callOnMainThread([&] { return MlflowRecords(storage.database).experiments(); });
    // An id of MLflow's file store has more digits than a double, so ids are ordered as padded texts.
    Strings numbers(all.size());
    std::ranges::transform(all, numbers.begin(),
                           [](const auto& one) { return std::string(20 - one.id.size(), '0') + one.id; });
    const bool showsAny = viewTypeCovers(member(call, "view_type"), false);
    const auto found = search.run(
        all.size(), [&](std::size_t) { return showsAny; },
        [&](std::size_t item, const SearchField& field) -> SearchValue {
            const api::MlflowExperiment& one = all[item];
            if (field.kind == SearchField::Kind::Tag)
                return textValue(one.tags, field.key);
            if (field.key.ends_with("_time"))
                return timeValue(field.key == "creation_time" ? one.created : one.updated);
            return std::string_view(field.key == "name"     ? one.name
                                    : field.key == "number" ? numbers[item]
                                                            : one.id);
        });
    return search.answer("experiments", found,
                         [&](std::size_t item) { return experimentInMlflow(all[item]); });
}

} // namespace

void checkExperimentName(const std::string& name)
{
    if (name.empty() || QString::fromStdString(name).toUcs4().size() > 500)
        throw badInput("An experiment's name has 1 to 500 characters.");
}

std::string projectOfExperiment(const std::string& name)
{
    return name == kDefaultExperimentName ? "" : name;
}

Routes experimentRoutes(Storage& storage, RunSecrets& secrets, const std::shared_ptr<MlflowRuns>& runs)
{
    const auto get = onMainThread(
        [&storage, runs](const Request& request) { return getExperiment(storage, *runs, request); });
    const auto tag =
        onMainThreadWithJson(std::bind_front(tagExperiment, std::ref(storage), std::ref(secrets)));
    const auto search = std::bind_front(searchExperiments, std::ref(storage));
    return {
        {"GET", "experiments/get", Role::Viewer, get},
        {"GET", "experiments/get-by-name", Role::Viewer, get},
        {"POST", "experiments/create", Role::Runner,
         onMainThreadWithJson([&storage, &secrets, runs](const Request& request, const Json& body) {
             return createExperiment(storage, secrets, *runs, request, body);
         })},
        {"POST", "experiments/set-experiment-tag", Role::Runner, tag},
        {"POST", "experiments/delete-experiment-tag", Role::Runner, tag},
        {"GET", "experiments/search", Role::Viewer, search},
        {"POST", "experiments/search", Role::Viewer, search},
    };
}

} // namespace trainyard
