#include "contract/studies.h"
#include "contract/tracking.h"
#include "features/vertex/batch_prediction.h"
#include "features/vertex/experiments.h"
#include "features/vertex/job_step.h"
#include "features/vertex/models.h"
#include "features/vertex/pipeline_jobs.h"
#include "features/vertex/schedules.h"
#include "pipeline/importers/kfp/bindings.h"

#include <QRegularExpression>

// Vertex AI's five kinds of job.
namespace trainyard::vertex {
namespace {

constexpr auto kUploadStep = "upload";
constexpr auto kPredictStep = "predict";

CloudResource startAs(Call& call, const std::string& collection, const Json& body, const NewRun& run,
                      const std::string& id = {})
{
    start(call, run);
    return call.resources.save({collection, id.empty() ? run.id : id, body, run.id});
}

CloudResource createCustomJob(Call& call, const Json& request)
{
    Json job = picked(withCamelKeys(request), {"displayName", "labels", "jobSpec"});
    if (const std::string experiment = textAt(job, "jobSpec.experiment");
        !experiment.empty() && textAt(job, "jobSpec.experimentRun").empty())
        job["jobSpec"]["experimentRun"] =
            openExperimentRun(call, lastPart(experiment), "job-" + newNumericId());
    return startAs(call, "customJobs", job, runForJob(call, job, member(job, "jobSpec")));
}

CloudResource createTuningJob(Call& call, const Json& job)
{
    NewRun run = runForJob(call, job, member(job, "trialJobSpec"));
    run.pipeline["steps"][kJobStep]["tune"] = tuningFor(job);
    return startAs(call, "hyperparameterTuningJobs", job, run);
}

CloudResource createTrainingPipeline(Call& call, const Json& job)
{
    if (textAt(job, "trainingTaskDefinition").find("/custom_task_") == std::string::npos)
        throw Unsupported("AutoML is not served. For a table, the step train.auto finds a good model.");
    if (!textAt(job, "inputDataConfig.datasetId").empty())
        throw Unsupported("There are no managed datasets. Pass the job the address of its data.");
    NewRun run = runForJob(call, job, withCamelKeys(member(job, "trainingTaskInputs")));
    if (job.contains("modelToUpload")) {
        Json upload = picked(job, {"parentModel", "modelId"});
        upload["model"] = job.at("modelToUpload");
        upload["model"].emplace("artifactUri", (fs::path(run.settings.root) / "model").native());
        // Now, rather than after the training.
        callOnMainThread([&] { return modelNameFor(call.service.storage.registry, upload); });
        run.pipeline["steps"][kUploadStep] = {
            {"uses", "vertex.upload"}, {"after", {kJobStep}}, {"with", {{"request", kfp::literal(upload)}}}};
    }
    return startAs(call, "trainingPipelines", job, run);
}

CloudResource createPipelineJob(Call& call, const Json& job)
{
    static const QRegularExpression form(R"(\A[a-z][-a-z0-9]{0,127}\z)");
    const std::string id = call.request.query.contains("pipelineJobId") ? call.request.text("pipelineJobId")
                                                                        : "pipeline-" + newNumericId();
    if (!form.match(QString::fromStdString(id)).hasMatch())
        throw badInput(
            phrase("A pipeline job's id is a letter and up to 127 of a-z, 0-9 and '-', unlike '%1'.",
                   shortened(id)));
    // The SDK's own ids end in the time, so they repeat within a second.
    static const QRegularExpression timed(R"(-\d{14}\z)");
    static std::mutex naming;
    const std::scoped_lock lock(naming);
    const auto isTaken = [&](const std::string& wanted) {
        const auto holder = call.resources.find(kPipelineJobs, wanted);
        return holder && call.lookUp(api::getRun, {holder->link});
    };
    std::string free = id;
    for (int number = 2; isTaken(free); ++number) {
        if (!QString::fromStdString(id).contains(timed))
            throw Error(ErrorCode::Conflict, phrase("The pipeline job '%1' exists already.", id));
        free = phrase("%1-%2", id, number);
    }
    return startAs(call, kPipelineJobs, withoutSpec(job), runForPipeline(call, job, free), free);
}

CloudResource createBatchJob(Call& call, const Json& request)
{
    const Json job = checkedBatchJob(call, withCamelKeys(request));
    const Json step = {{"uses", "vertex.predict"}, {"with", {{"request", kfp::literal(job)}}}};
    return startAs(
        call, "batchPredictionJobs", job,
        {.pipeline = {{"version", 1}, {"name", "batch-prediction"}, {"steps", {{kPredictStep, step}}}},
         .settings = settingsFor(call),
         .name = textAt(job, "displayName"),
         .labels = member(job, "labels")});
}

Json trialView(const api::Trial& trial, const std::string& metric)
{
    const bool succeeded =
        trial.state == api::TrialState::Succeeded || trial.state == api::TrialState::Cached;
    Json view = {{"id", toText(trial.number)},
                 {"state", succeeded       ? "SUCCEEDED"
                           : trial.ended   ? "INFEASIBLE"
                           : trial.started ? "ACTIVE"
                                           : "REQUESTED"}};
    for (const auto& [name, value] : trial.values.items())
        view["parameters"].push_back({{"parameterId", name}, {"value", value}});
    if (succeeded && trial.value)
        view["finalMeasurement"]["metrics"].push_back({{"metricId", metric}, {"value", *trial.value}});
    else if (trial.ended)
        view["infeasibleReason"] = trial.reason;
    for (const auto& [field, time] : {std::pair("startTime", trial.started), {"endTime", trial.ended}}) {
        if (time)
            view[field] = timestamp(*time);
    }
    return view;
}

Json valueOf(const api::Run& run, const std::string& step, const std::string& port)
{
    const auto found = run.steps.find(step);
    return found != run.steps.end() && found->second.outputs.contains(port)
               ? found->second.outputs.at(port).value.value_or(Json())
               : Json();
}

// Null if its run has been deleted.
Json viewOfJob(const Call& call, const CloudResource& job)
{
    const auto run = call.lookUp(api::getRun, {job.link});
    if (!run)
        return {};
    Json view = jobView(call, job, *run);
    if (job.collection == kPipelineJobs)
        addPipelineDetails(call, *run, view);
    if (job.collection == "hyperparameterTuningJobs" && !call.ask(api::listRunStudies, {run->id}).empty()) {
        const api::Study study = call.ask(api::getStudy, {run->id, kJobStep});
        for (const auto& trial : study.trials)
            view["trials"].push_back(trialView(trial, study.summary.tune.metric));
    }
    if (const Json version = valueOf(*run, kUploadStep, "version");
        job.collection == "trainingPipelines" && version.is_string()) {
        const Strings parts = split(plainText(version), '@');
        view["modelToUpload"].update(
            {{"name", call.nameOf("models", parts.front())}, {"versionId", parts.back()}});
    }
    if (const Json counts = valueOf(*run, kPredictStep, "counts");
        job.collection == "batchPredictionJobs" && counts.is_object())
        view["completionStats"] = counts;
    return view;
}

CloudResource namedJob(const Call& call)
{
    if (call.part() == kPipelineJobs && !call.resources.find(kPipelineJobs, call.part(1)))
        adoptScheduledRuns(call);
    return call.resources.get(call.part(), call.part(1));
}

Json getJob(const Call& call)
{
    Json view = viewOfJob(call, namedJob(call));
    if (view.is_null())
        throw Error(ErrorCode::NotFound, "The job's run has been deleted.");
    return view;
}

Json listJobs(const Call& call)
{
    if (call.part() == kPipelineJobs)
        adoptScheduledRuns(call);
    std::vector<Json> views;
    for (const auto& job : call.resources.all(call.part())) {
        if (Json view = viewOfJob(call, job); !view.is_null())
            views.push_back(std::move(view));
    }
    return call.listing(call.part(), std::move(views));
}

Json cancelJob(const Call& call)
{
    call.ask(api::cancelRun, {namedJob(call).link});
    return Json::object();
}

Json deleteJob(const Call& call)
{
    const CloudResource job = namedJob(call);
    call.require(api::deleteRun.role);
    // A run that made a version is that version's lineage.
    if (callOnMainThread([&] { return call.service.storage.registry.versionMadeIn(job.link); }).empty())
        call.lookUp(api::deleteRun, {job.link});
    call.resources.remove(job);
    return call.operation();
}

} // namespace

Routes jobRoutes(Service& service)
{
    const auto creating = [&](const char* collection, CloudResource (*create)(Call&, const Json&)) {
        return vertexRoute(service, "POST", collection, Role::Runner, [create](Call& call) {
            return viewOfJob(call, create(call, call.request.json()));
        });
    };
    const std::string jobs =
        "(customJobs|hyperparameterTuningJobs|trainingPipelines|pipelineJobs|batchPredictionJobs)";
    return {
        creating("customJobs", createCustomJob),
        creating("hyperparameterTuningJobs", createTuningJob),
        creating("trainingPipelines", createTrainingPipeline),
        creating(kPipelineJobs, createPipelineJob),
        creating("batchPredictionJobs", createBatchJob),
        vertexRoute(service, "GET", jobs, Role::Viewer, listJobs),
        vertexRoute(service, "GET", jobs + "/([^/]+)", Role::Viewer, getJob),
        vertexRoute(service, "POST", jobs + "/([^/]+):cancel", Role::Runner, cancelJob),
        vertexRoute(service, "DELETE", jobs + "/([^/]+)", Role::Admin, deleteJob),
    };
}

} // namespace trainyard::vertex
