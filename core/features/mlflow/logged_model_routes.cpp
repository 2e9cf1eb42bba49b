#include "base/clock.h"
#include "features/mlflow/mlflow_files.h"
#include "features/mlflow/mlflow_search.h"
#include "features/mlflow/run_json.h"
#include "features/mlflow/token_scope.h"
#include "features/registry/model_metrics.h"
#include "store/mlflow_records.h"

namespace trainyard {
namespace {

// A logged model with all that MLflow's client can ask about it.
class LoggedModelFacts {
public:
    LoggedModelFacts(Storage& storage, const LoggedModel& model, std::int64_t number, const MlflowRunRow& run)
        : m_storage(&storage),
          m_model(model),
          m_number(number),
          m_details(MlflowRecords(storage.database).detailsOf(number)),
          m_id(m_details.importedId.empty() ? model.id() : m_details.importedId),
          m_experiment(run.experiment)
    {
        if (m_details.created == 0)
            m_details.created = run.started;
    }

    SearchValue value(const SearchField& field)
    {
        using enum SearchField::Kind;
        if (field.kind == Metric) {
            const Json& number = member(metrics(), field.key);
            return number.is_null() ? SearchValue() : SearchValue(decodeNumber(number));
        }
        if (field.kind != Attribute)
            return textValue(field.kind == Param ? m_details.params : m_details.tags, field.key);
        if (field.key.ends_with("_timestamp_ms"))
            return timeValue(m_details.created);
        const std::string& text = field.key == "name"            ? m_model.name
                                  : field.key == "model_id"      ? m_id
                                  : field.key == "imported_id"   ? m_details.importedId
                                  : field.key == "model_type"    ? m_details.type
                                  : field.key == "status"        ? m_details.status
                                  : field.key == "source_run_id" ? m_model.run
                                                                 : m_experiment;
        return text.empty() ? SearchValue() : SearchValue(std::string_view(text));
    }

    Json view()
    {
        const std::int64_t created = mlflowTime(m_details.created);
        return {{"data", {{"metrics", mlflowPairs(metrics())}, {"params", mlflowPairs(m_details.params)}}},
                {"info",
                 {{"model_id", m_id},
                  {"name", m_model.name},
                  {"experiment_id", m_experiment},
                  {"source_run_id", m_model.run},
                  {"model_type", m_details.type},
                  {"status", "LOGGED_MODEL_" + replaced(m_details.status, "FAILED", "UPLOAD_FAILED")},
                  {"creation_timestamp_ms", created},
                  {"last_updated_timestamp_ms", created},
                  {"tags", mlflowPairs(m_details.tags)},
                  {"artifact_uri", artifactUriOf(m_model.id())}}}};
    }

private:
    const Json& metrics()
    {
        if (m_metrics.is_null()) {
            const auto record = LoggedModels(m_storage->database).find(m_number);
            m_metrics = record ? metricsOfLoggedModel(*m_storage, *record) : Json::object();
        }
        return m_metrics;
    }

    Storage* m_storage;
    LoggedModel m_model;
    std::int64_t m_number; // of its record; 0 if it has none
    LoggedModelDetails m_details;
    std::string m_id;
    std::string m_experiment;
    Json m_metrics; // null until they are needed
};

Json loggedModelAnswer(Storage& storage, MlflowRuns& runs, const Request& request, const LoggedModel& model)
{
    const std::int64_t number = model.record(storage, runs).value_or(LoggedModelRecord()).id;
    return {{"model",
             LoggedModelFacts(storage, model, number, asSeenBy(request, runs.row(model.run, false))).view()}};
}

// Takes over the status, the parameters and the tags that the call has.
void describeLoggedModel(Storage& storage, std::int64_t number, LoggedModelDetails details, const Json& call)
{
    if (call.contains("status"))
        details.status = replaced(replaced(plainText(call.at("status")), "LOGGED_MODEL_", ""), "UPLOAD_", "");
    if (!contains(Strings{"PENDING", "READY", "FAILED"}, details.status))
        throw badInput(phrase("'%1' is not a logged model's status.", shortened(details.status)));
    for (const auto& [key, value] : textsOfPairs(member(call, "params")))
        details.params[key] = value;
    for (const auto& [key, value] : textsOfPairs(member(call, "tags")))
        details.tags[key] = value;
    MlflowRecords(storage.database).save(number, details);
}

Json createLoggedModel(Storage& storage, RunSecrets& secrets, MlflowRuns& runs, const Request& request,
                       Json call)
{
    LoggedModel model{call.value("source_run_id", request.tokenScope), call.value("name", "model")};
    if (model.run.empty())
        throw badInput("Trainyard keeps a model with its run: log it between start_run() and end_run().");
    model.name = FileAddress(model.run + "/artifacts/" + model.name).path;
    const Reporter reporter = runs.find(model.run);
    maskSecrets(secrets, request, reporter.run, call);
    storage.database.transaction([&] {
        model.number = addLoggedModel(storage, reporter.source, model.name).id;
        describeLoggedModel(storage, model.number,
                            {.created = now(), .status = "PENDING", .type = call.value("model_type", "")},
                            call);
    });
    return loggedModelAnswer(storage, runs, request, model);
}

Json changeLoggedModel(Storage& storage, RunSecrets& secrets, MlflowRuns& runs, const Request& request,
                       Json call)
{
    const LoggedModel model = LoggedModel::resolve(storage, request.path.at("model"));
    maskSecrets(secrets, request, runs.row(model.run, false).run, call);
    if (const auto record = model.record(storage, runs))
        describeLoggedModel(storage, record->id, MlflowRecords(storage.database).detailsOf(record->id), call);
    return loggedModelAnswer(storage, runs, request, model);
}

MlflowSearch loggedModelSearch(Json call)
{
    using enum SearchField::Kind;
    static const SearchGrammar grammar{
        {Metric, Param, Tag},
        {"name", "model_id", "model_type", "status", "source_run_id", "experiment_id"},
        {"creation_timestamp_ms", "last_updated_timestamp_ms"},
        {{"creation_time", "creation_timestamp_ms"},
         {"creation_timestamp", "creation_timestamp_ms"},
         {"last_updated_timestamp", "last_updated_timestamp_ms"}}};
    bool namesDatasets = !member(call, "datasets").empty();
    Json clauses = Json::array();
    for (const auto& order : member(call, "order_by")) {
        namesDatasets = namesDatasets || order.contains("dataset_name");
        const std::string field = order.at("field_name");
        clauses.push_back((field.starts_with("metrics.") ? phrase("metrics.`%1`", field.substr(8)) : field) +
                          (order.value("ascending", true) ? " ASC" : " DESC"));
    }
    if (namesDatasets)
        throw badInput("Trainyard does not record which dataset a metric is of. Search without `datasets`.");
    call["order_by"] = clauses;
    MlflowSearch search(call, grammar, {call, 100, 50'000});
    search.thenBy("creation_timestamp_ms", false);
    search.thenBy("imported_id", true);
    return search;
}

Response searchLoggedModels(const Workspace& workspace, const Request& request)
{
    const Json call = request.json();
    const MlflowSearch search = loggedModelSearch(call);
    const ExperimentChoice experiments(request, call);
    const std::string only = runOfStepToken(request);
    // register_model() looks here for a folder without an MLmodel file, so every folder of that name counts.
    const std::string name = search.requiredText("name");

    Reader reader(workspace);
    std::vector<LoggedModelFacts> models;
    for (const auto& place : MlflowRecords(reader.database).loggedModels(name)) {
        const auto run = MlflowRunTable(reader.database).row(place.run, place.step, false);
        if (!run || !experiments.covers(run->experiment) ||
            !(only.empty() || run->run == only || run->parent == only))
            continue;
        const MlflowRunRow seen = asSeenBy(request, *run);
        models.emplace_back(reader, LoggedModel{seen.id, place.name, place.id}, place.id, seen);
    }
    const auto found = search.run(
        models.size(), [](std::size_t) { return true; },
        [&](std::size_t item, const SearchField& field) { return models[item].value(field); });
    return search.answer("models", found, [&](std::size_t item) { return models[item].view(); });
}

} // namespace

Routes loggedModelRoutes(Storage& storage, RunSecrets& secrets, const std::shared_ptr<MlflowRuns>& runs)
{
    const auto changing = [&](auto change) {
        return onMainThreadWithJson(
            [&storage, &secrets, runs, change](const Request& request, const Json& body) {
                return change(storage, secrets, *runs, request, body);
            });
    };
    const auto accept = [](const Request& request) {
        request.json();
        return Json::object();
    };
    return {
        {"POST", "logged-models", Role::Runner, changing(createLoggedModel)},
        {"POST", "logged-models/search", Role::Viewer,
         std::bind_front(searchLoggedModels, std::cref(storage.workspace))},
        {"GET", "logged-models/:model", Role::Viewer, onMainThread([&storage, runs](const Request& request) {
             return loggedModelAnswer(storage, *runs, request,
                                      LoggedModel::resolve(storage, request.path.at("model")));
         })},
        {"PATCH", "logged-models/:model", Role::Runner, changing(changeLoggedModel)},
        {"PATCH", "logged-models/:model/tags", Role::Runner, changing(changeLoggedModel)},
        {"POST", "logged-models/:model/params", Role::Runner, changing(changeLoggedModel)},
        // These repeat what the run and the model's own files say.
        {"POST", "runs/outputs", Role::Runner, accept},
        {"POST", "runs/log-model", Role::Runner, accept},
    };
}

} // namespace trainyard
