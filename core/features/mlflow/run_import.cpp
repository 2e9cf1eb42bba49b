#include "base/clock.h"
#include "features/mlflow/mlflow_experiments.h"
#include "features/mlflow/mlflow_imports.h"
#include "features/mlflow/run_json.h"
#include "protocol/metric_lines.h"
#include "qt/tr.h"
#include "scheduler/run_views.h"
#include "store/blocks.h"
#include "store/durability.h"
#include "store/mlflow_records.h"
#include "store/upkeep/artifact_use.h"

namespace trainyard {
namespace {

// A run that has been checked and masked, off the main thread.
struct ArrivingRun {
    api::MlflowRun run;
    MetricBatch points{.dialect = MetricBatch::Dialect::Mlflow};
    FileTree files;
    std::vector<FileTree> modelFiles; // in the order of the run's models
    api::MlflowAdded added;
};

void takeArrivingPoints(ArrivingRun& arriving, const ImportMask& mask, std::string_view& bytes)
{
    for (auto& [name, count] : arriving.run.series) {
        if (count > bytes.size() / sizeof(MetricPoint))
            throw badInput("The request has fewer points than its series announce.");
        const std::string_view own = bytes.substr(0, count * sizeof(MetricPoint));
        bytes.remove_prefix(own.size());
        mask.apply(name);
        if (name.empty() || name.size() > kMaxMetricNameBytes) {
            arriving.added.faults.push_back(phrase("the metric '%1' is left out: a name has 1 to %2 bytes",
                                                   shortened(name), kMaxMetricNameBytes));
        } else if (count > 0) {
            auto& points = arriving.points.series[name].points;
            unpackPoints(own, points);
            if (!std::ranges::all_of(points, api::isPlausiblePoint<MetricPoint>))
                throw badInput(phrase("A point of '%1' has a step beyond 2^53, or no time.", name));
        }
    }
}

ArrivingRun arrivingRun(const ArtifactStore& artifacts, const ImportMask& mask, api::MlflowRun source,
                        std::string_view& pointBytes)
{
    ArrivingRun arriving{std::move(source)};
    api::MlflowRun& run = arriving.run;
    if (!api::isMlflowRunId(run.id))
        throw badInput(phrase("'%1' is not the id of a run in an MLflow store.", shortened(run.id)));
    checkExperimentName(run.experiment);
    takeArrivingPoints(arriving, mask, pointBytes);
    mask.apply(run.name);
    mask.apply(run.params);
    mask.apply(run.tags);
    for (auto& dataset : run.datasets)
        mask.apply(dataset);
    arriving.files = uploadedTree(artifacts, run.files);
    for (auto& model : run.models) {
        if (model.name.empty() || contains(model.name, '/') || model.name == "." || model.name == "..")
            throw badInput(phrase("'%1' is not a logged model's name.", shortened(model.name)));
        mask.apply(model.params);
        mask.apply(model.tags);
        arriving.modelFiles.push_back(uploadedTree(artifacts, model.files));
    }
    return arriving;
}

// For the main thread, inside a transaction.
class RunImporter {
public:
    RunImporter(Storage& storage, EventHub& events, OutsideRuns& outside, ArrivingRun& arriving)
        : m_storage(storage),
          m_events(events),
          m_outside(outside),
          m_log(storage.database),
          m_records(storage.database),
          m_arriving(arriving),
          m_run(arriving.run)
    {
    }

    void import(const std::string& store)
    {
        api::MlflowAdded& added = m_arriving.added;
        added.new_ = !m_storage.runs.isTaken(m_run.id);
        if (!added.new_ && !(m_log.stampOf("run " + m_run.id) && m_storage.runs.findRun(m_run.id))) {
            added.faults.emplace_back(
                "it is left out, because the workspace has or had another run with its id");
            return;
        }
        storeRun(store);
        const std::int64_t before = added.new_ ? 0 : m_log.pointCount(m_source.step);
        const bool anyNewSeries = m_storage.metrics.append(m_source, std::move(m_arriving.points));
        added.count = m_log.pointCount(m_source.step) - before;
        storeParams();
        for (const auto& dataset : m_run.datasets)
            m_records.logDataset(m_source.step, dataset);
        storeFiles({}, m_arriving.files);
        for (std::size_t place = 0; place < m_run.models.size(); ++place)
            storeModel(place);
        if (!added.new_) {
            publishStep(m_storage, m_events, m_storage.runs.step(m_source.step));
            m_events.publish(m_run.id, [&] { return api::PointsEvent{m_run.id, anyNewSeries}; });
        }
    }

private:
    static constexpr std::size_t kLongestRunName = 240;
    static constexpr std::size_t kLongestRunNote = 65'000;

    void storeRun(const std::string& store)
    {
        api::Texts tags = m_run.tags;
        const std::string note = tags["mlflow.note.content"];
        const std::string name = m_run.name.empty() ? tags["mlflow.runName"] : m_run.name;
        tags.erase("mlflow.note.content");
        tags.erase("mlflow.runName");
        const auto changes = m_log.record(
            "run " + m_run.id, m_run.stamp,
            withTagFields({{"name", name},
                           {"note", note},
                           {"experiment", m_run.experiment},
                           {"end", phrase("%1 %2 %3", m_run.status, m_run.started, m_run.ended)}},
                          tags));
        const bool isNew = m_arriving.added.new_;
        RunRecord run =
            isNew ? RunRecord{.id = m_run.id, .pipeline = m_run.experiment, .file = store, .source = "mlflow"}
                  : m_storage.runs.run(m_run.id);
        if (changes.contains("name"))
            run.name = shortened(name, kLongestRunName);
        if (changes.contains("note"))
            run.note = shortened(note, kLongestRunNote);
        if (changes.contains("experiment"))
            run.project = projectOfExperiment(m_run.experiment);
        tags = run.tags.get<api::Texts>();
        applyTagChanges(tags, changes);
        run.tags = tags;
        if (changes.contains("end"))
            setEnd(run);
        if (isNew) {
            m_outside.create(run);
        } else {
            m_storage.runs.saveLabels(run);
            if (changes.contains("end")) {
                m_outside.setStart(run.id, run.started);
                m_outside.setState(run.id, run.state, run.reason, run.ended);
            }
            publishRun(m_storage, m_events, run.id);
        }
        m_source = m_outside.reporterOf(run.id).source;
        if (changes.contains("experiment"))
            m_records.setExperiment(m_source.step, m_records.ensureExperiment({.name = m_run.experiment}).id);
    }

    // Nothing here would ever end a run that the store calls running.
    void setEnd(RunRecord& run) const
    {
        const State state = stateOfMlflowStatus(m_run.status).value_or(State::Running);
        run.state = state == State::Running ? State::Failed : state;
        run.reason = state == State::Running  ? Tr::tr("it had not finished when it was imported")
                     : state == State::Failed ? Tr::tr("the script reported a failure")
                                              : "";
        run.started = m_run.started > 0 ? m_run.started : now();
        run.ended = std::max(m_run.ended, run.started);
    }

    void storeParams()
    {
        for (const auto& [name, value] : m_run.params) {
            try {
                m_storage.notes.logParam(m_source, name, value);
            } catch (const Error& error) {
                if (error.code() != ErrorCode::BadInput)
                    throw;
                m_arriving.added.faults.push_back(
                    phrase("the parameter '%1' has changed, and keeps its first value", shortened(name)));
            }
        }
    }

    void storeFiles(const std::string& prefix, const FileTree& tree)
    {
        for (const auto& entry : tree.entries)
            m_storage.notes.logFile(m_source.step, prefix + entry.path, entry.digest, entry.size);
    }

    // As for log_model(), the newest model of a name lies in NAME, and others in NAME.1, NAME.2 and so on.
    std::string freeFolder(std::size_t place)
    {
        const std::string& name = m_run.models[place].name;
        const api::Outputs files = m_storage.notes.files(m_source.step);
        const auto others = LoggedModels(m_storage.database).ofStep(m_source.step);
        const bool isNewest = std::ranges::none_of(std::span(m_run.models).subspan(place + 1),
                                                   [&](const auto& later) { return later.name == name; });
        for (int number = isNewest ? 0 : 1;; ++number) {
            std::string folder = number == 0 ? name : phrase("%1.%2", name, number);
            const auto below = files.lower_bound(folder + "/");
            if (!files.contains(folder) &&
                (below == files.end() || !below->first.starts_with(folder + "/")) &&
                std::ranges::find(others, folder, &LoggedModelRecord::folder) == others.end())
                return folder;
        }
    }

    void storeModel(std::size_t place)
    {
        const api::MlflowLoggedModel& model = m_run.models[place];
        LoggedModelRecord record = m_records.importedModel(model.id).value_or(LoggedModelRecord());
        if (record.id == 0) {
            record = {.step = m_source.step, .name = model.name, .folder = freeFolder(place)};
            record.id = m_records.addImportedModel(record);
        } else if (record.step != m_source.step) {
            m_arriving.added.faults.push_back(
                phrase("its logged model %1 belongs to another run", shortened(model.id)));
            return;
        }
        for (const auto& [name, score] : model.metrics)
            record.metrics[name] = {
                {"value", encodeNumber(score.value)}, {"step", score.step}, {"linked", true}};
        LoggedModels(m_storage.database).save(record);
        api::Texts tags = m_records.detailsOf(record.id).tags;
        applyTagChanges(tags, m_log.record("logged model " + model.id, {}, withTagFields({}, model.tags)));
        m_records.save(record.id, {model.id, model.created, model.status, model.type, model.params, tags});
        storeFiles(record.folder + "/", m_arriving.modelFiles[place]);
    }

    Storage& m_storage;
    EventHub& m_events;
    OutsideRuns& m_outside;
    MlflowImportLog m_log;
    MlflowRecords m_records;
    ArrivingRun& m_arriving;
    const api::MlflowRun& m_run;
    MetricSource m_source;
};

} // namespace

std::vector<api::MlflowAdded> importRunBatch(Storage& storage, EventHub& events, OutsideRuns& outside,
                                             const api::ImportMlflowRuns& /*asked*/, const Request& request)
{
    constexpr std::size_t kLargestBatch = std::size_t{256} << 20U;
    constexpr double kSecondsAtOnce = 0.02;
    std::string body;
    request.readBody([&](std::string_view bytes) {
        if (body.size() + bytes.size() > kLargestBatch)
            throw Error(ErrorCode::TooLarge,
                        phrase("A batch of runs may have %1 MB at most.", kLargestBatch >> 20U));
        body += bytes;
    });
    std::string_view rest = body;
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    auto batch = api::decode<api::MlflowRunBatch>(parseJson(line, "The batch of runs"));
    const HoldRelease release(batch.hold);
    const ImportMask mask(storage.workspace);
    std::vector<ArrivingRun> runs;
    runs.reserve(batch.runs.size());
    for (auto& run : batch.runs)
        runs.push_back(arrivingRun(storage.artifacts, mask, std::move(run), rest));
    syncNotedFiles();

    for (std::size_t next = 0; next < runs.size();) {
        callOnMainThread([&] {
            storage.database.transaction([&, deadline = now() + kSecondsAtOnce] {
                while (next < runs.size()) {
                    RunImporter(storage, events, outside, runs[next++]).import(batch.store);
                    if (now() > deadline)
                        break;
                }
            });
        });
    }
    std::vector<api::MlflowAdded> added(runs.size());
    std::ranges::transform(runs, added.begin(), &ArrivingRun::added);
    return added;
}

} // namespace trainyard
