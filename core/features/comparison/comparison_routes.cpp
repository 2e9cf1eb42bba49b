#include "contract/evaluations.h"
#include "features/comparison/comparison.h"
#include "features/comparison/feature.h"
#include "features/comparison/training_tables.h"
#include "features/registry/batch_prediction.h"
#include "features/registry/model_signatures.h"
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

Strings withoutRepeats(const Strings& names)
{
    Strings distinct;
    for (const auto& name : names) {
        if (!contains(distinct, name))
            distinct.push_back(name);
    }
    return distinct;
}

void requireBetween(std::string_view name, std::optional<double> value, double least, double most)
{
    if (value && !(*value >= least && *value <= most))
        throw badInput(phrase("`%1` must be a number from %2 to %3.", name, least, most));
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

bool mayRunCode(const Request& request)
{
    return request.caller.role >= Role::Runner;
}

ComparedModel modelNamed(Storage& storage, const std::string& reference)
{
    if (!reference.ends_with(api::kBaseEnding))
        return comparedModelOf(storage, resolve(storage, reference));
    const ModelVersion tuned =
        resolve(storage, reference.substr(0, reference.size() - api::kBaseEnding.size()));
    return baseModelOf(storage, tuned.digest, tuned.reference().append(api::kBaseEnding));
}

api::ComparedImportance importanceFor(const Storage& storage, const api::MeasureCompared& asked,
                                      const Request& request)
{
    return comparedImportance(storage, asked, mayRunCode(request));
}

api::ComparedLatency latencyFor(const Storage& storage, const api::MeasureCompared& asked,
                                const Request& request)
{
    return comparedLatency(storage, asked, mayRunCode(request));
}

api::ComparedExplanations explanationFor(const Storage& storage, const api::ExplainComparedRow& asked,
                                         const Request& request)
{
    if (!asked.row)
        throw badInput("`row` is missing.");
    return comparedExplanations(storage, asked.id, *asked.row, mayRunCode(request));
}

api::ComparisonOutcome compare(Storage& storage, const api::CompareVersions& request, const Request& sent)
{
    constexpr std::size_t kMostVersions = 8;
    if (request.versions.empty() || request.versions.size() > kMostVersions)
        throw badInput(phrase("A comparison takes from 1 to %1 `versions`.", kMostVersions));
    std::vector<ComparedModel> models;
    models.reserve(request.versions.size());
    for (const auto& reference : request.versions)
        models.emplace_back(modelNamed(storage, reference)).mayRunCode = mayRunCode(sent);

    requireBetween("level", request.level, 0.5, 0.999);
    Json options = {{"group", withoutRepeats(request.group)}, {"keep_trained", request.trained.has_value()}};
    if (!request.metric.empty())
        options["metric"] = request.metric;
    if (request.level)
        options["level"] = *request.level;
    return compareModels(storage, models, chosenTable(storage, request.on), options);
}

api::ComparedRows listRows(const Storage& storage, const api::ListComparedRows& request)
{
    requireBetween("threshold", request.threshold, 0, 1);
    return comparedRows(storage, request);
}

api::ComparedSlices listSlices(const Storage& storage, api::ListComparedSlices request)
{
    request.columns = withoutRepeats(request.columns);
    return comparedSlices(storage, request, std::nullopt);
}

api::LabelledTable storeTable(Storage& storage, const api::StoreLabelledTable& upload, const Request& request)
{
    const TemporaryPath folder(storage.workspace.scratch());
    fs::create_directory(folder.path());
    const auto file = request.saveBody(folder.path());
    readRowsFile(storage, upload.model.empty() ? std::nullopt : std::optional(resolve(storage, upload.model)),
                 {file->path(), {}, upload.name.empty() ? "The file" : upload.name}, upload.readOptions,
                 folder.path());
    return {storage.artifacts.keep(folder.path() / "table").digest()};
}

WorkerJob evaluationJob(Storage& storage, const ModelVersion& version, const api::EvaluationSources& sources)
{
    WorkerJob job{sources.predictions ? "predictions.evaluate" : "model.evaluate"};
    const Strings known{"label", "prediction", "probability", "positive", "task"};
    for (const auto& [name, value] : sources.with) {
        if (!contains(known, name) || (!sources.predictions && name != "label" && name != "positive"))
            throw badInput(phrase("`%1` is not a parameter here. A table of predictions takes: %2.",
                                  shortened(name), join(known)));
        job.with[!sources.predictions && name == "label" ? "target" : name] = plainText(value);
    }
    if (!contains(Strings{"", "binary", "multiclass", "regression"}, job.text("task")))
        throw badInput("`task` must be binary, multiclass or regression.");
    if (sources.table)
        job.inputs["table"] = storedTable(storage, *sources.table, "The table of rows");
    if (sources.predictions)
        job.inputs["predictions"] = storedTable(storage, *sources.predictions, "The table of predictions");
    if (job.inputs.empty())
        throw badInput("An evaluation needs a `table` of labelled rows, `predictions`, or both.");
    if (!sources.predictions && !runnableFiles(storage.artifacts, version.digest))
        throw badInput(
            phrase("Trainyard cannot run %1. Give a table of its predictions.", version.reference()));
    job.inputs["model"] = {storage.artifacts.path(version.digest), version.digest, version.name};
    if (const std::string positive = positiveClassOf(storage.artifacts, version); !positive.empty())
        job.with["earlier_positive"] = positive;
    addTrainingTables(storage, job);
    return job;
}

api::AttachedEvaluation attachEvaluation(Storage& storage, EventHub& events,
                                         const api::AttachEvaluation& request)
{
    const ModelVersion version = resolve(storage, request.model);
    const TemporaryPath folder(storage.workspace.scratch());
    WorkerJob job = evaluationJob(storage, version, request.body);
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
    return {.model = version.reference(),
            .evaluation = digest,
            .rows = report.at("rows"),
            .metrics = api::decodeReport<api::Metrics>(report.at("metrics")),
            .positive = api::decodeReport<std::optional<std::string>>(member(report, "positive")),
            .warnings = warnings};
}

} // namespace

Routes comparisonRoutes(Storage& storage, EventHub& events)
{
    return {
        serve(api::compareVersions, compare, storage),
        serve(api::listComparedRows, listRows, storage),
        serve(api::listComparedSlices, listSlices, storage),
        serve(api::getComparedImportance, importanceFor, storage),
        serve(api::explainComparedRow, explanationFor, storage),
        serve(api::getComparedLatency, latencyFor, storage),
        serve(api::storeLabelledTable, storeTable, storage),
        serve(api::attachEvaluation, attachEvaluation, storage, events),
    };
}

} // namespace trainyard
