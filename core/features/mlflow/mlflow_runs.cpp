#include "features/mlflow/mlflow_runs.h"

#include "base/clock.h"
#include "base/process_table.h"
#include "features/mlflow/mlflow_files.h"
#include "features/mlflow/token_scope.h"
#include "features/registry/model_metrics.h"
#include "features/tracking/folder_follower.h"
#include "features/tracking/run_filter.h"
#include "features/tracking/run_upkeep.h"
#include "features/tracking/tracking_environment.h"
#include "qt/tr.h"
#include "scheduler/run_views.h"
#include "store/access.h"

namespace trainyard {
namespace {

// Inside a step, every experiment has this id: the client refuses a run whose experiment is not the one that
// the script has set.
constexpr auto kDefaultExperiment = "0";
constexpr std::size_t kLongestParam = 6000;

std::int64_t milliseconds(double seconds)
{
    return std::llround(seconds * 1000);
}

// Protobuf's JSON may spell a 64-bit number as a text.
double numberOf(const Json& object, const char* field, double fallback)
{
    const Json& value = member(object, field);
    const auto number = value.is_null() ? fallback : numberIn(value);
    if (!number)
        throw badInput(phrase("`%1` must be a number, not %2.", field, shortened(jsonText(value))));
    return *number;
}

double timeOf(const Json& object, const char* field)
{
    const double given = numberOf(object, field, 0);
    return std::isfinite(given) && given > 0 ? given / 1000 : now();
}

std::string keyOf(const Json& entry)
{
    const std::string key = entry.value("key", "");
    if (key.empty() || key.size() > kMaxMetricNameBytes)
        throw badInput(phrase("A key has 1 to %1 bytes, unlike '%2'.", kMaxMetricNameBytes, shortened(key)));
    return key;
}

MetricBatch batchOf(const Json& metrics)
{
    MetricBatch batch{.dialect = MetricBatch::Dialect::Mlflow};
    for (const auto& metric : metrics) {
        const double step = numberOf(metric, "step", 0);
        if (!(std::abs(step) <= 0x1p53) || !metric.contains("value"))
            throw badInput(
                phrase("The metric '%1' needs a value and a step of at most 2^53.", keyOf(metric)));
        batch.add(keyOf(metric), {static_cast<std::int64_t>(step), timeOf(metric, "timestamp"),
                                  numberOf(metric, "value", NAN)});
    }
    return batch;
}

// Returns whether this is the process's first run, which is the step itself. A later engine knows it too.
bool openOwnRun(MetricStore& metrics, const MetricSource& source)
{
    constexpr auto kOpened = "/mlflow-opened";
    const bool first = metrics.cursor(source, kOpened) == 0;
    metrics.setCursor(source, kOpened, 1);
    return first;
}

const std::vector<std::pair<State, std::string>> kMlflowStatuses = {{State::Running, "RUNNING"},
                                                                    {State::Succeeded, "FINISHED"},
                                                                    {State::Cancelled, "KILLED"},
                                                                    {State::Failed, "FAILED"}};

} // namespace

Json mlflowPairs(const Json& object)
{
    Json pairs = Json::array();
    for (const auto& [key, value] : object.items())
        pairs.push_back({{"key", key}, {"value", value}});
    return pairs;
}

MlflowRuns::MlflowRuns(Storage& storage, EventHub& events, MetricIngest& ingest, OutsideRuns& outside)
    : m_storage(storage), m_events(events), m_ingest(ingest), m_outside(outside)
{
    m_announcement.setSingleShot(true);
    m_announcement.callOnTimeout([this] {
        for (const std::int64_t step : std::exchange(m_changedSteps, {}))
            publishStep(m_storage, m_events, m_storage.runs.step(step));
    });
}

Reporter MlflowRuns::find(const std::string& id)
{
    auto reporter = parseMlflowRunId(id);
    const auto run = m_storage.runs.findRun(reporter ? reporter->run : id);
    if (run && !reporter && run->source != "pipeline")
        return m_outside.reporterOf(id);
    if (run && reporter) {
        const MetricSource& source = reporter->source;
        if (const auto step = m_storage.runs.nameOfStep(run->id, source.step, source.attempt);
            step && source.rank >= 0)
            return {run->id, *step, source};
    }
    throw Error(ErrorCode::NotFound, phrase("There is no run '%1'.", shortened(id)));
}

Reporter MlflowRuns::hear(const Request& request, const std::string& id)
{
    Reporter reporter = find(id);
    if (reporter.run == id)
        m_outside.heardFrom(id, [&] { return processOnLocalPort(request.clientPort, request.serverPort); });
    m_ingest.noteProgress(reporter);
    return reporter;
}

Json MlflowRuns::create(const Request& request, const Json& body)
{
    std::string id = request.tokenScope;
    if (id.empty() || !openOwnRun(m_storage.metrics, find(id).source)) {
        Request lookup = request;
        lookup.query = {{"experiment_id", body.value("experiment_id", kDefaultExperiment)}};
        const std::string group = id.empty() ? experiment(lookup).at("name").get<std::string>()
                                             : m_storage.runs.run(find(id).run).pipeline;
        id = m_outside
                 .create({.id = randomHex(32),
                          .pipeline = group,
                          .started = timeOf(body, "start_time"),
                          .source = "mlflow"})
                 .id;
        if (const auto process = parseMlflowRunId(request.tokenScope))
            Access(m_storage.database).grant(id, {request.caller.name, false, process->run});
    }
    Json tags = body.value("tags", Json::array());
    if (!body.value("run_name", "").empty())
        tags.push_back({{"key", "mlflow.runName"}, {"value", body.at("run_name")}});
    applyTags(request, hear(request, id), tags);
    return view(id);
}

Json MlflowRuns::update(const Request& request, const Json& body)
{
    const std::string id = body.at("run_id");
    const Reporter reporter = find(id);
    const auto status =
        std::ranges::find(kMlflowStatuses, body.value("status", ""), &std::pair<State, std::string>::second);
    // A step's fate is its process's, whatever the script says.
    if (reporter.run != id)
        openOwnRun(m_storage.metrics, reporter.source);
    else if (status != kMlflowStatuses.end())
        m_outside.setState(id, status->first,
                           status->first == State::Failed ? Tr::tr("the script reported a failure") : "",
                           status->first == State::Running ? 0 : timeOf(body, "end_time"));
    if (body.value("status", "") == "RUNNING")
        m_loggedSinceReopening[id].clear();
    else
        m_loggedSinceReopening.erase(id);
    hear(request, id);
    if (!body.value("run_name", "").empty())
        applyTags(request, reporter,
                  Json::array({{{"key", "mlflow.runName"}, {"value", body.at("run_name")}}}));
    return info(id);
}

void MlflowRuns::log(const Request& request, const std::string& id, const Json& batch)
{
    const Reporter reporter = hear(request, id);
    MetricBatch points = batchOf(member(batch, "metrics"));
    FolderFollower::reserveNames(reporter.source, points);
    // Step 0 is also what the client sends when the script names none.
    if (const auto reopened = m_loggedSinceReopening.find(id); reopened != m_loggedSinceReopening.end()) {
        for (auto& [name, series] : points.series)
            series.restarted = reopened->second.insert(name).second && series.points.front().step > 0;
    }
    Json params = member(batch, "params");
    maskSecrets(m_ingest.secrets(), request, reporter.run, params);
    m_storage.database.transaction([&] {
        for (const auto& param : params) {
            const std::string value = param.value("value", "");
            // A character is at most two UTF-16 units, so nothing that MLflow takes is refused.
            if (QString::fromStdString(value).size() > qsizetype{kLongestParam} * 2)
                throw badInput(
                    phrase("The value of '%1' has more than %2 characters.", keyOf(param), kLongestParam));
            m_storage.notes.logParam(reporter.source, keyOf(param), value);
        }
        applyTags(request, reporter, member(batch, "tags"));
        scoreModels(request, reporter, member(batch, "metrics"));
        m_ingest.take(reporter, std::move(points));
    });
    announceLater(reporter.source.step);
}

void MlflowRuns::applyTags(const Request& request, const Reporter& reporter, Json tags)
{
    maskSecrets(m_ingest.secrets(), request, reporter.run, tags);
    api::RunChanges changes;
    for (const auto& tag : tags) {
        const std::string key = keyOf(tag);
        const std::string value = tag.value("value", "");
        if (key == "mlflow.runName")
            changes.name = value;
        else if (key == "mlflow.note.content")
            changes.note = value;
        else
            changes.tags[key] = value;
    }
    if (!tags.empty())
        relabelRun(m_storage, m_events, reporter.run, changes);
}

void MlflowRuns::scoreModels(const Request& request, const Reporter& reporter, const Json& metrics)
{
    std::map<std::string, Json> byModel;
    for (const auto& metric : metrics)
        byModel[metric.value("model_id", "")].push_back(metric);
    bool changedRegistry = false;
    for (const auto& [id, points] : byModel) {
        const auto model =
            LoggedModels(m_storage.database).find(parseInteger(split(id, '_').back()).value_or(0));
        // An id may also be one that another workspace has given.
        if (model && id.starts_with("m-" + m_storage.runs.step(model->step).run))
            changedRegistry |= linkMetrics(m_storage, *model, batchOf(points));
        else if (id.empty())
            changedRegistry |= attributeMetrics(m_storage, reporter.source.step, batchOf(points));
    }
    if (changedRegistry) {
        m_events.modelsChanged();
        noteRegistryUse(m_storage, request);
    }
}

void MlflowRuns::announceLater(std::int64_t step)
{
    m_changedSteps.insert(step);
    if (!m_announcement.isActive())
        m_announcement.start(100);
}

Json MlflowRuns::info(const std::string& id)
{
    const Reporter reporter = find(id);
    const RunRecord run = m_storage.runs.run(reporter.run);
    const StepRecord step = m_storage.runs.step(reporter.source.step);
    const auto status = std::ranges::find(kMlflowStatuses, step.state, &std::pair<State, std::string>::first);
    const auto experiment = OutsideRunStore(m_storage.database).findExperiment(run.pipeline);
    Json view = {{"run_id", id},
                 {"run_uuid", id},
                 {"run_name", run.name.empty() ? id : run.name},
                 {"experiment_id", reporter.run == id && experiment ? experiment->first : kDefaultExperiment},
                 {"status", status == kMlflowStatuses.end() ? "SCHEDULED" : status->second},
                 {"start_time", milliseconds(step.started)},
                 {"artifact_uri", phrase("mlflow-artifacts:/%1/artifacts", id)},
                 {"lifecycle_stage", "active"}};
    if (step.ended > 0)
        view["end_time"] = milliseconds(step.ended);
    return view;
}

Json MlflowRuns::view(const std::string& id)
{
    const Reporter reporter = find(id);
    Json metrics = Json::object();
    for (const auto& [name, value] :
         m_storage.metrics.lastValues(reporter.source.step, reporter.source.attempt))
        metrics[name] = encodeNumber(value);
    return {{"info", info(id)},
            {"data",
             {{"metrics", mlflowPairs(metrics)},
              {"params", mlflowPairs(m_storage.notes.params(reporter.source.step))},
              {"tags", mlflowPairs(m_storage.runs.run(reporter.run).tags)}}}};
}

Json MlflowRuns::createExperiment(const Request& request, const std::string& name)
{
    if (!request.tokenScope.empty())
        return kDefaultExperiment;
    if (name.empty() || name.size() > 500)
        throw badInput("An experiment's name has 1 to 500 bytes.");
    const auto added = OutsideRunStore(m_storage.database).addExperiment(name);
    if (!added)
        throw Error(ErrorCode::Conflict, phrase("The experiment '%1' exists already.", name));
    return *added;
}

Json MlflowRuns::experiment(const Request& request)
{
    const std::string name = request.text("experiment_name");
    const std::string id = request.text("experiment_id");
    const auto view = [](const std::string& foundId, const std::string& foundName) {
        return Json{{"experiment_id", foundId}, {"name", foundName}, {"lifecycle_stage", "active"}};
    };
    if (!request.tokenScope.empty() || id == kDefaultExperiment || name == "Default")
        return view(kDefaultExperiment, name.empty() ? "Default" : name);
    const auto found = OutsideRunStore(m_storage.database).findExperiment(name, id);
    if (!found)
        throw Error(ErrorCode::NotFound, phrase("There is no experiment '%1'.", shortened(name + id)));
    return view(found->first, found->second);
}

} // namespace trainyard
