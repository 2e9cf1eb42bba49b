#include "features/mlflow/mlflow_runs.h"

#include "base/clock.h"
#include "base/process_table.h"
#include "features/mlflow/mlflow_experiments.h"
#include "features/mlflow/mlflow_files.h"
#include "features/mlflow/run_json.h"
#include "features/mlflow/token_scope.h"
#include "features/registry/model_metrics.h"
#include "features/tracking/folder_follower.h"
#include "features/tracking/run_filter.h"
#include "features/tracking/run_upkeep.h"
#include "features/tracking/tracking_environment.h"
#include "qt/tr.h"
#include "scheduler/run_views.h"
#include "store/access.h"
#include "store/mlflow_records.h"

namespace trainyard {
namespace {

constexpr std::size_t kLongestParam = 6000;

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

Error noSuchRun(const std::string& id)
{
    return {ErrorCode::NotFound, phrase("There is no run '%1'.", shortened(id))};
}

} // namespace

api::Texts textsOfPairs(const Json& pairs)
{
    constexpr std::size_t kLongestValue = 65'536;
    api::Texts texts;
    for (const auto& pair : pairs) {
        const std::string& value = texts[keyOf(pair)] = pair.value("value", "");
        if (value.size() > kLongestValue)
            throw badInput(phrase("The value of '%1' has more than %2 bytes.", keyOf(pair), kLongestValue));
    }
    return texts;
}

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

std::optional<Reporter> MlflowRuns::findReporter(const std::string& id)
{
    auto reporter = parseMlflowRunId(id);
    const auto run = m_storage.runs.findRun(reporter ? reporter->run : id);
    if (run && !reporter && run->source != "pipeline")
        return m_outside.reporterOf(id);
    if (run && reporter) {
        const MetricSource& source = reporter->source;
        if (const auto step = m_storage.runs.nameOfStep(run->id, source.step, source.attempt);
            step && source.rank >= 0)
            return Reporter{run->id, *step, source};
    }
    return std::nullopt;
}

Reporter MlflowRuns::find(const std::string& id)
{
    if (const auto reporter = findReporter(id))
        return *reporter;
    throw badInput(
        phrase("Run %1 can be read and tagged, but no process of it has run to log to.", row(id, false).id));
}

Reporter MlflowRuns::hear(const Request& request, const std::string& id)
{
    Reporter reporter = find(id);
    if (reporter.run == id)
        m_outside.heardFrom(id, [&] { return processOnLocalPort(request.clientPort, request.serverPort); });
    m_ingest.noteProgress(reporter);
    return reporter;
}

MlflowRunRow MlflowRuns::create(const Request& request, const Json& body)
{
    std::string id = request.tokenScope;
    if (id.empty() || !openOwnRun(request, find(id).source)) {
        const api::MlflowExperiment experiment = experimentFor(request, body.value("experiment_id", ""));
        const RunRecord parent = id.empty() ? RunRecord{.pipeline = experiment.name,
                                                        .project = projectOfExperiment(experiment.name)}
                                            : m_storage.runs.run(find(id).run);
        id = m_outside
                 .create({.id = randomHex(32),
                          .pipeline = parent.pipeline,
                          .started = timeOf(body, "start_time"),
                          .source = "mlflow",
                          .project = parent.project})
                 .id;
        MlflowRecords(m_storage.database).setExperiment(find(id).source.step, experiment.id);
        if (!parent.id.empty())
            Access(m_storage.database).grant(id, {request.caller.name, false, parent.id});
    }
    Json tags = body.value("tags", Json::array());
    if (!body.value("run_name", "").empty())
        tags.push_back({{"key", "mlflow.runName"}, {"value", body.at("run_name")}});
    applyTags(request, hear(request, id).run, tags);
    return view(request, id);
}

MlflowRunRow MlflowRuns::update(const Request& request, const Json& body)
{
    const std::string id = body.at("run_id");
    const Reporter reporter = find(id);
    const auto state = stateOfMlflowStatus(body.value("status", ""));
    // A step's fate is its process's, whatever the script says.
    if (reporter.run != id)
        openOwnRun(request, reporter.source);
    else if (state)
        m_outside.setState(id, *state, state == State::Failed ? Tr::tr("the script reported a failure") : "",
                           state == State::Running ? 0 : timeOf(body, "end_time"));
    if (body.value("status", "") == "RUNNING")
        m_loggedSinceReopening[id].clear();
    else
        m_loggedSinceReopening.erase(id);
    hear(request, id);
    if (!body.value("run_name", "").empty())
        applyTags(request, reporter.run,
                  Json::array({{{"key", "mlflow.runName"}, {"value", body.at("run_name")}}}));
    return view(request, id);
}

void MlflowRuns::log(const Request& request, const std::string& id, const Json& batch)
{
    if (member(batch, "metrics").empty() && member(batch, "params").empty() && !findReporter(id)) {
        applyTags(request, row(id, false).run, member(batch, "tags"));
        return;
    }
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
        applyTags(request, reporter.run, member(batch, "tags"));
        scoreModels(request, reporter, member(batch, "metrics"));
        m_ingest.take(reporter, std::move(points));
    });
    announceLater(reporter.source.step);
}

void MlflowRuns::applyTags(const Request& request, const std::string& run, Json tags)
{
    maskSecrets(m_ingest.secrets(), request, run, tags);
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
        relabelRun(m_storage, m_events, run, changes);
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

void MlflowRuns::logInputs(const Request& request, const Json& body)
{
    const std::string id = body.at("run_id");
    const Reporter reporter = find(id);
    Json tags = Json::array();
    for (Json input : member(body, "datasets")) {
        maskSecrets(m_ingest.secrets(), request, reporter.run, input);
        const auto text = [&](const char* field) {
            return m_ingest.secrets().masked(reporter.run, {}, input.at("dataset").value(field, ""));
        };
        const api::MlflowDataset dataset{text("name"),
                                         text("digest"),
                                         text("source_type"),
                                         text("source"),
                                         text("schema"),
                                         text("profile"),
                                         textsOfPairs(member(input, "tags"))};
        MlflowRecords(m_storage.database).logDataset(reporter.source.step, dataset);
        tags.push_back({{"key", "mlflow.dataset." + dataset.digest}, {"value", dataset.name}});
    }
    log(request, id, {{"tags", tags}});
}

MlflowRunRow MlflowRuns::row(const std::string& id, bool withData)
{
    const auto process = parseMlflowRunId(id);
    auto found = MlflowRunTable(m_storage.database)
                     .row(process ? process->run : id, process ? process->source.step : 0, withData);
    // A cached step has no attempt, and so no process.
    if (!found || (process && found->id != id && !findReporter(id)))
        throw noSuchRun(id);
    if (process)
        found->id = id;
    return std::move(*found);
}

MlflowRunRow MlflowRuns::view(const Request& request, const std::string& id)
{
    MlflowRunRow seen = asSeenBy(request, row(id));
    if (parseMlflowRunId(id))
        seen.id = id;
    return seen;
}

void MlflowRuns::chooseExperiment(const Request& request, const std::string& name)
{
    constexpr std::size_t kManyProcesses = 1000;
    checkExperimentName(name);
    if (m_chosenExperiments.size() >= kManyProcesses) {
        std::erase_if(m_chosenExperiments, [this](const auto& entry) {
            const auto reporter = findReporter(entry.first);
            return !reporter || hasEnded(m_storage.runs.step(reporter->source.step).state);
        });
    }
    m_chosenExperiments[request.tokenScope] = m_ingest.secrets().masked(runOfStepToken(request), name);
}

api::MlflowExperiment MlflowRuns::experimentFor(const Request& request, const std::string& id)
{
    MlflowRecords records(m_storage.database);
    if (const auto chosen = m_chosenExperiments.find(request.tokenScope); chosen != m_chosenExperiments.end())
        return records.ensureExperiment({.name = chosen->second, .created = now(), .updated = now()});
    const auto found =
        records.experiment(id.empty() || !request.tokenScope.empty() ? kDefaultExperimentId : id);
    if (!found)
        throw Error(ErrorCode::NotFound, phrase("There is no experiment '%1'.", shortened(id)));
    return *found;
}

bool MlflowRuns::openOwnRun(const Request& request, const MetricSource& source)
{
    constexpr auto kOpened = "/mlflow-opened";
    if (m_storage.metrics.cursor(source, kOpened) != 0)
        return false;
    m_storage.metrics.setCursor(source, kOpened, 1);
    // Someone who only tags or reopens the step from outside does not move it.
    if (!request.tokenScope.empty())
        MlflowRecords(m_storage.database).setExperiment(source.step, experimentFor(request).id);
    return true;
}

} // namespace trainyard
