#include "features/comparison/comparison.h"
#include "features/comparison/feature.h"
#include "features/comparison/training_tables.h"
#include "features/registry/batch_prediction.h"
#include "features/registry/registration.h"
#include "features/registry/registry_views.h"
#include "protocol/table_files.h"
#include "qt/background.h"

namespace trainyard {
namespace {

ModelVersion resolve(Storage& storage, const std::string& reference)
{
    return callOnMainThread([&] { return storage.registry.resolve(reference); });
}

Strings listIn(const Request& request, const std::string& name)
{
    Strings items;
    for (const auto& part : split(request.text(name), ',')) {
        if (const std::string item(trimmed(part)); !item.empty() && !contains(items, item))
            items.push_back(item);
    }
    return items;
}

void copyTexts(const Request& request, const Strings& names, Json& options)
{
    for (const auto& name : names) {
        if (!request.text(name).empty())
            options[name] = request.text(name);
    }
}

void copyNumber(const Request& request, const std::string& name, double least, double most, Json& options)
{
    if (request.text(name).empty())
        return;
    const double value = parseNumber(request.text(name)).value_or(std::nan(""));
    if (!(value >= least && value <= most))
        throw badInput(phrase("`%1` must be a number from %2 to %3.", name, least, most));
    options[name] = value;
}

JobInput storedTable(const Storage& storage, const std::string& digest, const std::string& label)
{
    const fs::path path = storage.artifacts.path(digest);
    if (!isTable(path) || !storage.artifacts.holds(digest))
        throw Error(ErrorCode::NotFound, phrase("The workspace holds no table with the digest %1.", digest));
    return {path, digest, label};
}

std::string chosenTable(Storage& storage, const std::string& on)
{
    if (on.empty() || isDigest(on))
        return on.empty() ? on : storedTable(storage, on, {}).digest;
    std::string table = testTableOf(storage, comparedModelOf(storage, resolve(storage, on)));
    if (table.empty())
        throw Error(ErrorCode::NotFound, phrase("This workspace has no table that %1 was evaluated on.", on));
    return table;
}

Response compare(Storage& storage, const Request& request)
{
    constexpr std::size_t kMostVersions = 8;
    const Strings references = split(request.text("versions"), ',');
    if (references.size() < 2 || references.size() > kMostVersions)
        throw badInput(phrase("A comparison takes from 2 to %1 `versions`.", kMostVersions));
    std::vector<ComparedModel> models;
    for (const auto& reference : references)
        models.push_back(comparedModelOf(storage, resolve(storage, std::string(trimmed(reference)))));

    Json options = {{"group", listIn(request, "group")}, {"keep_trained", request.text("trained") == "keep"}};
    if (!contains(Strings{"", "keep"}, request.text("trained")))
        throw badInput("`trained` must be keep, or absent.");
    copyTexts(request, {"metric"}, options);
    copyNumber(request, "level", 0.5, 0.999, options);
    return compareModels(storage, models, chosenTable(storage, request.text("on")), options);
}

Response listRows(const Storage& storage, const Request& request)
{
    if (!contains(Strings{"", "all", "fixed", "broken"}, request.text("show")))
        throw badInput("`show` must be all, fixed or broken.");
    Json options = {{"version", request.integer("version", 0).value_or(1)},
                    {"offset", request.integer("offset", 0).value_or(0)},
                    {"limit", request.integer("limit", 0, 1000).value_or(100)}};
    copyTexts(request, {"show", "actual", "predicted", "column"}, options);
    copyNumber(request, "threshold", 0, 1, options);
    if (const auto slice = request.integer("slice", 0))
        options["slice"] = *slice;
    return comparisonView(storage, request.path.at("id"), "rows", options, Remember::No);
}

Response listSlices(const Storage& storage, const Request& request)
{
    Json options = {{"version", request.integer("version", 0).value_or(1)},
                    {"columns", listIn(request, "columns")}};
    copyTexts(request, {"metric"}, options);
    return comparisonView(storage, request.path.at("id"), "slices", options, Remember::Yes);
}

Response measure(const Storage& storage, const std::string& view, const Request& request)
{
    Json options = Json::object();
    copyTexts(request, {"metric"}, options);
    return comparisonView(storage, request.path.at("id"), view, options,
                          request.integer("again", 0, 1) == 1 ? Remember::Anew : Remember::Yes);
}

Response storeTable(Storage& storage, const Request& request)
{
    const TemporaryPath folder(storage.workspace.scratch());
    fs::create_directory(folder.path());
    const auto file = request.saveBody(folder.path());
    auto readOptions = request.query;
    readOptions.erase("name");
    readOptions.erase("model");
    const std::string model = request.text("model");
    readRowsFile(storage, model.empty() ? std::nullopt : std::optional(resolve(storage, model)),
                 {file->path(), {}, request.text("name").empty() ? "The file" : request.text("name")},
                 readOptions, folder.path());
    return Json{{"table", storage.artifacts.keep(folder.path() / "table").digest()}};
}

WorkerJob evaluationJob(Storage& storage, const ModelVersion& version, const Json& body)
{
    WorkerJob job{body.contains("predictions") ? "predictions.evaluate" : "model.evaluate"};
    const Strings known{"label", "prediction", "probability", "positive", "task"};
    for (const auto& [name, value] : member(body, "with").items()) {
        if (!contains(known, name) || !body.contains("predictions"))
            throw badInput(phrase("`%1` is not a parameter here. A table of predictions takes: %2.",
                                  shortened(name), join(known)));
        job.with[name] = plainText(value);
    }
    if (!contains(Strings{"", "binary", "multiclass", "regression"}, job.text("task")))
        throw badInput("`task` must be binary, multiclass or regression.");
    for (const auto& [port, label] :
         {std::pair("table", "The table of rows"), {"predictions", "The table of predictions"}}) {
        if (body.contains(port))
            job.inputs[port] = storedTable(storage, plainText(body.at(port)), label);
    }
    if (job.inputs.empty())
        throw badInput("An evaluation needs a `table` of labelled rows, `predictions`, or both.");
    if (!body.contains("predictions") && !isRunnable(storage.artifacts, version.digest))
        throw badInput(
            phrase("Trainyard cannot run %1. Give a table of its predictions.", version.reference()));
    job.inputs["model"] = {storage.artifacts.path(version.digest), version.digest, version.name};
    if (const std::string positive = positiveClassOf(storage.artifacts, version); !positive.empty())
        job.with["earlier_positive"] = positive;
    addTrainingTables(storage, job);
    return job;
}

Response attachEvaluation(Storage& storage, EventHub& events, const Request& request)
{
    const Json body = request.json();
    const ModelVersion version = resolve(storage, request.path.at("model"));
    const TemporaryPath folder(storage.workspace.scratch());
    WorkerJob job = evaluationJob(storage, version, body);
    job.outputs["evaluation"] = folder.path();
    const Strings warnings = runWorker("trainyard-model", job, storage.workspace.scratch());
    const Json report = parseJson(readFile(folder.path() / kEvaluationFile), kEvaluationFile);
    const std::string digest = storage.artifacts.keep(folder.path()).digest();
    const VersionEvaluation evaluation = storedEvaluation(storage.artifacts, digest, version.digest);
    callOnMainThread([&] {
        // The version may have been deleted meanwhile.
        storage.registry.addEvaluation(storage.registry.resolve(version.reference()), evaluation);
        events.modelsChanged();
    });
    return Json{{"model", version.reference()},
                {"evaluation", digest},
                {"rows", report.at("rows")},
                {"metrics", report.at("metrics")},
                {"positive", member(report, "positive")},
                {"warnings", warnings}};
}

} // namespace

Routes comparisonRoutes(Storage& storage, EventHub& events)
{
    const auto shared = std::ref(storage);
    return {
        {"GET", "/comparisons", Role::Viewer, std::bind_front(compare, shared)},
        {"GET", "/comparisons/:id/rows", Role::Viewer, std::bind_front(listRows, shared)},
        {"GET", "/comparisons/:id/slices", Role::Viewer, std::bind_front(listSlices, shared)},
        {"GET", "/comparisons/:id/importance", Role::Viewer, std::bind_front(measure, shared, "importance")},
        {"GET", "/comparisons/:id/latency", Role::Viewer, std::bind_front(measure, shared, "latency")},
        {"POST", "/comparisons/tables", Role::Runner, std::bind_front(storeTable, shared)},
        {"POST", "/models/:model/evaluations", Role::Runner,
         std::bind_front(attachEvaluation, shared, std::ref(events))},
    };
}

} // namespace trainyard
