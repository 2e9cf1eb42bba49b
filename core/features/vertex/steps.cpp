#include "containers/kfp_conventions.h"
#include "features/registry/lineage.h"
#include "features/tracking/feature.h"
#include "features/tracking/tracking_environment.h"
#include "features/vertex/batch_prediction.h"
#include "features/vertex/feature.h"
#include "features/vertex/job_step.h"
#include "features/vertex/models.h"
#include "features/vertex/objects.h"
#include "pipeline/cache_key.h"
#include "protocol/vertex_variables.h"
#include "scheduler/engine_steps.h"
#include "scheduler/step_outputs.h"
#include "store/access.h"
#include "store/trigger_store.h"
#include "workers/python/own_python.h"

#include <QDateTime>
#include <QRegularExpression>

#include <set>

// What the steps of a pipeline with `vertex` get beyond any others.
namespace trainyard::vertex {
namespace {

// Each is BUCKET/PREFIX, or empty where the step puts a path under /gcs together itself.
std::set<std::string> placesIn(const Step& step)
{
    static const QRegularExpression place(
        R"((?:gs://(?=[a-z0-9])|/gcs\b/?)(?:([a-z0-9][a-z0-9._-]*)(/[^\s'"\\{}*?%$,;)\]]*)?)?)");
    Json texts = step.with;
    for (const auto& pool : step.compute.pools) {
        for (const auto& word : pool.run)
            texts["run"].push_back(templateSource(word));
        for (const auto& [name, value] : pool.env)
            texts["run"].push_back(templateSource(value));
    }
    std::set<std::string> places;
    for (const auto& match : place.globalMatch(QString::fromStdString(jsonText(texts)))) {
        const std::string path = match.captured(2).toStdString();
        places.insert(
            match.captured(1).isEmpty()
                ? ""
                : match.captured(1).toStdString() + "/" +
                      (path.find("/.") == std::string::npos ? path.substr(path.empty() ? 0 : 1) : ""));
    }
    return places;
}

Json bucketStates(Storage& storage, const Step& step)
{
    Json states = Json::object();
    for (const auto& place : placesIn(step)) {
        for (const auto& bucket :
             place.empty() ? bucketNames(storage.workspace) : Strings{split(place, '/').front()}) {
            const Objects objects(storage, bucket);
            const std::string prefix = place.substr(place.find('/') + 1);
            // A real bucket is not under /gcs.
            if (!place.empty() || !objects.isMapped())
                states[phrase("gs://%1/%2", bucket, prefix)] = objects.state(prefix);
        }
    }
    return states;
}

// A trial has a folder of its own. Empty if the job names none.
std::string outputRoot(const AttemptContext& context)
{
    const std::string root = context.job->pipeline.vertex.value_or(VertexSettings()).root;
    const std::string& id = context.step->id;
    if (root.empty() || context.step->type->runner != Runner::Command)
        return {};
    return fs::path(root) / (id.ends_with(']') ? replaced(id.substr(id.rfind('[') + 1), "]", "/") : "");
}

void prepareStep(Storage& storage, const AttemptContext& context)
{
    writePythonHook(pythonHookFolder(context), true);
    fs::create_directories(storage.workspace.cloudBuckets());
    for (const auto& place : placesIn(*context.step)) {
        if (!place.empty())
            Objects(storage, split(place, '/').front()).makeFolder({});
    }
    for (const char* name : {"model", "checkpoints"}) {
        if (const std::string root = outputRoot(context); !root.empty())
            Objects(storage, Address::of(root).bucket).makeFolder(Address::of(root + name).name);
    }
}

std::string addLaunch(Service& service, const AttemptContext& context, int rank)
{
    const Access::RunRights rights = Access(service.storage.database).rightsOf(context.run);
    Launch launch{.settings = context.job->pipeline.vertex.value_or(VertexSettings()),
                  .environment = context.job->submission.environment,
                  .caller = {Caller::Kind::Step, rights.author,
                             rights.mayPromote ? Role::Promoter : Role::Runner, rights.mayPromote},
                  .run = context.run,
                  .step = context.record.step,
                  .attempt = context.folder()};
    for (const auto& [place, state] : member(context.keyParts, kBucketsPart).items())
        launch.covered.push_back(place.substr(std::string_view("gs://").size()));
    // It is the token for MLflow too, so that a target's relay carries both.
    std::string token = stepToken(context.engine->signingKey, mlflowRunId(reporterOfRank(context, rank)));
    service.launches.add(token, std::move(launch));
    return token;
}

// Ends a step's launch with its attempt.
class LaunchKeeper : public AttemptObserver {
public:
    LaunchKeeper(Launches& launches, std::string token) : m_launches(launches), m_token(std::move(token)) {}
    LaunchKeeper(const LaunchKeeper&) = delete;
    LaunchKeeper& operator=(const LaunchKeeper&) = delete;
    ~LaunchKeeper() override { m_launches.remove(m_token); }

    News look(bool /*processEnded*/) override { return {}; }

private:
    Launches& m_launches;
    std::string m_token;
};

void addCloudVariables(Service& service, const AttemptContext& context, int rank, Environment& variables)
{
    const VertexSettings settings = context.job->pipeline.vertex.value_or(VertexSettings());
    const Step& step = *context.step;
    const std::string token = addLaunch(service, context, rank);
    forgetGoogle(variables);
    variables[kVertexHookVariable] = pythonHookFolder(context);
    variables["GOOGLE_CLOUD_PROJECT"] = variables["CLOUD_ML_PROJECT_ID"] = settings.project;
    variables["CLOUD_ML_REGION"] = settings.location;
    if (const std::string root = outputRoot(context); !root.empty()) {
        variables["AIP_MODEL_DIR"] = root + "model/";
        variables["AIP_CHECKPOINT_DIR"] = root + "checkpoints/";
    }
    if (step.compute.isRemote()) {
        // The node puts its relay's address in their place.
        variables[kVertexUrlVariable] = variables["MLFLOW_TRACKING_URI"] = context.engine->url;
        variables["MLFLOW_TRACKING_TOKEN"] = token;
        return;
    }
    pointClientsAt(variables, context.engine->url, token);
    variables[kVertexBucketsVariable] = service.storage.workspace.cloudBuckets();
    // A command that was written for a container must not install into the user's Python.
    if (step.type->runner == Runner::Command && step.image.empty()) {
        variables["PIP_TARGET"] = context.folder() / "python-packages";
        variables["PYTHONPATH"] += ":" + variables["PIP_TARGET"];
    }
}

void addScheduleTime(Storage& storage, const AttemptContext& context, Environment& variables)
{
    variables.erase(kfp::kScheduleTimeVariable);
    const auto firing = TriggerStore(storage.database).behindRun(context.run);
    const auto time = QDateTime::fromString(
        QString::fromStdString(firing ? textAt(firing->values, "time") : ""), Qt::ISODate);
    if (time.isValid())
        variables[kfp::kScheduleTimeVariable] = time.toUTC().toString(Qt::ISODate).toStdString();
}

AttemptResult uploadStep(Service& service, const AttemptContext& context)
{
    Storage& storage = service.storage;
    Registration registration{{.step = context.record.step}};
    std::string version = callOnMainThread([&] {
        const Access::RunRights rights = Access(storage.database).rightsOf(context.run);
        registration.cause = {.author = rights.author, .mayPromote = rights.mayPromote};
        const StepRecord job = storage.runs.step(context.run, kJobStep);
        registration.lineage = lineageOf(storage, job);
        registration.candidate.metrics = lastMetricsOf(storage, job);
        // An engine that was killed may have got this far.
        const auto made = storage.registry.find(storage.registry.versionMadeIn(context.run));
        return made && made->step == context.record.step ? made->reference() : "";
    });
    if (version.empty())
        version = uploadModel(service, context.step->with.at("request"), registration, false).reference();
    logLine(context, phrase("Registered %1.", version));
    writeFile(context.output("version"), version);
    return {.outputs = storeOutputs(context)};
}

// Calls `first`, if there is one, and then `second` for the steps of a pipeline with `vertex`.
template <typename... Rest, typename Second>
void extend(std::function<void(const AttemptContext&, Rest...)>& first, Second second)
{
    first = [first, second](const AttemptContext& context, Rest... rest) {
        if (first)
            first(context, rest...);
        if (context.job->pipeline.vertex)
            second(context, rest...);
    };
}

} // namespace
} // namespace trainyard::vertex

void trainyard::addVertexSteps(Extensions& extensions, vertex::Service& service)
{
    using namespace vertex;
    Storage& storage = service.storage;
    extensions.handlers["vertex.upload"].run = std::bind_front(uploadStep, std::ref(service));
    extensions.handlers["vertex.predict"] = {.run = std::bind_front(predictBatch, std::ref(service)),
                                             .lane = Lane::Waiting};

    StepHandler& command = extensions.handlers["command"];
    extend(command.prepare, std::bind_front(prepareStep, std::ref(storage)));
    extend(command.addVariables, std::bind_front(addCloudVariables, std::ref(service)));

    StepHandler& component = extensions.handlers["kfp.component"];
    component.addVariables = [&storage](const AttemptContext& context, int, Environment& variables) {
        // The caller may itself be such a step.
        variables.erase(kVertexHookVariable);
        addScheduleTime(storage, context, variables);
    };
    extend(component.addVariables, std::bind_front(addCloudVariables, std::ref(service)));
    extend(component.completeJob,
           [&storage](const AttemptContext& context, WorkerJob&) { prepareStep(storage, context); });
    component.identity = [&storage, program = component.identity](const Job& job, const Step& step) {
        Json identity = program(job, step);
        if (job.pipeline.vertex)
            identity[kBucketsPart] = bucketStates(storage, step);
        return identity;
    };
    extend(extensions.handlers["kfp.importer"].completeJob,
           [&storage](const AttemptContext& context, WorkerJob& job) {
               job.with["bucket_state"] = digestOf(jsonText(bucketStates(storage, *context.step)));
           });
    extensions.observers.emplace_back([&service](const AttemptContext& context, int rank) {
        return std::make_unique<LaunchKeeper>(
            service.launches,
            stepToken(context.engine->signingKey, mlflowRunId(reporterOfRank(context, rank))));
    });
}
