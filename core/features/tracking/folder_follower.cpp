#include "features/tracking/folder_follower.h"

#include "base/clock.h"
#include "features/tracking/media_ingest.h"
#include "features/tracking/outside_runs.h"
#include "qt/tr.h"
#include "scheduler/run_views.h"
#include "store/access.h"

#include <QThreadPool>

namespace trainyard {
namespace {

constexpr std::chrono::milliseconds kFolderInterval(300);

// Of its own, so that the end of a step never waits behind the hashing of another's outputs.
QThreadPool& folderReaders()
{
    static auto* const pool = new QThreadPool;
    return *pool;
}

// By step and attempt.
auto& livingFollowers()
{
    static std::map<std::pair<std::int64_t, int>, std::weak_ptr<FolderFollower>> followers;
    return followers;
}

FolderReader::Findings withFilesKept(const ArtifactStore& artifacts, FolderReader::Findings findings)
{
    try {
        for (auto& events : findings.events)
            keepLargeMedia(artifacts, events.piece.media);
        for (auto& news : findings.wandb)
            keepLargeMedia(artifacts, news.piece.media);
        for (auto& media : findings.mlflowMedia) {
            media.size = media.file.content.size();
            media.digest = keepBytes(artifacts, media.file.content);
        }
    } catch (const std::exception& error) {
        findings.faults.emplace_back(error.what());
    }
    return findings;
}

double startOfAttempt(Storage& storage, const MetricSource& source)
{
    for (const auto& attempt : storage.runs.attempts(source.step)) {
        if (attempt.number == source.attempt)
            return attempt.started;
    }
    return now();
}

} // namespace

std::shared_ptr<FolderFollower> FolderFollower::of(Storage& storage, EventHub& events, MetricIngest& ingest,
                                                   Reporter reporter, const ProcessFiles& files)
{
    std::erase_if(livingFollowers(), [](const auto& entry) { return entry.second.expired(); });
    auto& living = livingFollowers()[{reporter.source.step, reporter.source.attempt}];
    auto follower = living.lock();
    if (!follower) {
        reporter.source.rank = 0;
        living = follower = std::make_shared<FolderFollower>(storage, events, ingest, std::move(reporter),
                                                             files.stem.parent_path());
    }
    return follower;
}

FolderFollower::FolderFollower(Storage& storage, EventHub& events, MetricIngest& ingest, Reporter reporter,
                               const fs::path& attemptFolder)
    : m_storage(&storage),
      m_ingest(&ingest),
      m_events(&events),
      m_reporter(std::move(reporter)),
      m_names(storage.metrics, m_reporter.source),
      m_reader(std::make_shared<FolderReader>(
          attemptFolder / "scratch", ProcessFiles{attemptFolder / "0"}.events() / kSharedEventsFolder,
          startOfAttempt(storage, m_reporter.source), storage.metrics.cursors(m_reporter.source))),
      m_due(std::chrono::steady_clock::now() + kFolderInterval)
{
}

FolderFollower::News FolderFollower::read()
{
    News news;
    const auto time = std::chrono::steady_clock::now();
    if (!m_reading.valid() && (m_wantsLastReading || time >= m_due)) {
        m_isLastReading = std::exchange(m_wantsLastReading, false);
        const auto task = std::make_shared<std::packaged_task<FolderReader::Findings()>>(
            [reader = m_reader, artifacts = m_storage->artifacts, last = m_isLastReading] {
                return withFilesKept(artifacts, reader->read(last));
            });
        m_reading = task->get_future();
        folderReaders().start([task] { (*task)(); });
    }
    // The caller comes straight back for a last reading, so a short wait keeps it from spinning.
    const std::chrono::milliseconds patience(m_isLastReading || m_wantsLastReading ? 1 : 0);
    if (m_reading.valid() && m_reading.wait_for(patience) == std::future_status::ready) {
        FolderReader::Findings findings = m_reading.get();
        news = {!findings.runs.empty() || !findings.events.empty() || !findings.wandb.empty(), findings.more,
                std::move(findings.faults)};
        for (auto& run : findings.runs)
            store(std::move(run));
        for (auto& events : findings.events)
            store(std::move(events));
        for (const auto& media : findings.mlflowMedia)
            store(media);
        for (auto& logged : findings.wandb)
            store(std::move(logged));
        m_due = findings.more ? time : time + kFolderInterval;
        if (std::exchange(m_isLastReading, false)) {
            m_wantsLastReading = m_wantsLastReading || findings.more;
            if (!m_wantsLastReading)
                failUnfinishedRuns();
        }
    }
    if (m_names.takeRenamed())
        m_events->publish(m_reporter.run, [&] { return api::PointsEvent{m_reporter.run, true}; });
    news.more = news.more || m_wantsLastReading || m_isLastReading;
    return news;
}

void FolderFollower::reserveNames(const MetricSource& source, const MetricBatch& batch)
{
    const auto living = livingFollowers().find({source.step, source.attempt});
    const auto follower =
        source.rank == 0 && living != livingFollowers().end() ? living->second.lock() : nullptr;
    if (!follower)
        return;
    follower->m_storage->database.transaction([&] {
        for (const auto& series : batch.series)
            follower->m_names.reserve(series.first);
    });
}

void FolderFollower::store(FolderReader::Events events)
{
    EventFile::Piece& piece = events.piece;
    m_storage->database.transaction([&] {
        storeMedia(*m_storage, m_ingest->secrets(), m_reporter, std::move(piece.media));
        m_names.apply(events.folder, piece.batch);
        m_ingest->take(m_reporter, std::move(piece.batch),
                       MetricIngest::Cursor{events.cursorName, piece.cursor});
        if (!piece.sessionStart)
            return;
        for (const auto& name : m_names.namesOf(events.folder))
            m_storage->metrics.rewindSeries(m_reporter.source, name, *piece.sessionStart);
    });
}

void FolderFollower::store(LoggedRun run)
{
    m_storage->database.transaction([&] {
        const auto found = reporterOf(run, "mlflow");
        if (!found)
            return;
        const Reporter& reporter = *found;
        m_mlflowReporters[run.id] = reporter;
        for (const auto& [name, value] : run.params) {
            try {
                m_storage->notes.logParam(reporter.source, name,
                                          m_ingest->secrets().masked(m_reporter.run, name, value));
            } catch (const Error& error) {
                // The step has a parameter of that name already, and the first value stands.
                if (error.code() != ErrorCode::BadInput)
                    throw;
            }
        }
        if (reporter.run == m_reporter.run)
            m_names.apply(SeriesNames::kMlflowStore, run.points);
        m_ingest->take(reporter, std::move(run.points));
        if (!run.params.empty())
            publishStep(*m_storage, *m_events, m_storage->runs.step(reporter.source.step));
    });
}

void FolderFollower::store(const FolderReader::MlflowMedia& media)
{
    const auto reporter = m_mlflowReporters.find(media.run);
    if (reporter != m_mlflowReporters.end() && !media.digest.empty() &&
        m_storage->runs.findRun(reporter->second.run))
        m_storage->notes.logFile(reporter->second.source.step, media.file.path, media.digest, media.size);
}

void FolderFollower::store(FolderReader::WandbNews news)
{
    WandbFile::Piece& piece = news.piece;
    const WandbRun& logged = piece.run;
    const LoggedRun run{.id = logged.id,
                        .name = logged.name.empty() ? logged.id : logged.name,
                        .status = !logged.exitCode       ? "RUNNING"
                                  : logged.exitCode == 0 ? "FINISHED"
                                                         : "FAILED",
                        .started = logged.started > 0 ? logged.started : now(),
                        .ended = logged.lastTime};
    m_storage->database.transaction([&] {
        m_storage->metrics.setCursor(m_reporter.source, news.cursorName, piece.cursor);
        const auto reporter = reporterOf(run, "wandb");
        if (!reporter)
            return;
        storeConfig(*m_storage, m_ingest->secrets(), *reporter, piece.config);
        storeMedia(*m_storage, m_ingest->secrets(), *reporter, std::move(piece.media));
        if (reporter->run == m_reporter.run)
            m_names.apply(SeriesNames::kWandb, piece.batch);
        m_ingest->take(*reporter, std::move(piece.batch));
        if (!piece.config.empty())
            publishStep(*m_storage, *m_events, m_storage->runs.step(reporter->source.step));
    });
}

// As when the script logs to the engine: its first run is the step, and each further one is a run of its own.
std::optional<Reporter> FolderFollower::reporterOf(const LoggedRun& run, const std::string& logger)
{
    // These cursors say which of the logger's runs is the step's, and that there is one.
    const std::string ownRun = phrase("/%1-run/", logger);
    MetricStore& metrics = m_storage->metrics;
    if (metrics.cursor(m_reporter.source, ownRun) == 0) {
        metrics.setCursor(m_reporter.source, ownRun, 1);
        metrics.setCursor(m_reporter.source, ownRun + run.id, 1);
    }
    if (metrics.cursor(m_reporter.source, ownRun + run.id) != 0)
        return m_reporter;

    OutsideRuns outside(*m_storage, *m_events);
    Access access(m_storage->database);
    const std::string id =
        digestOf(phrase("%1 %2 %3", m_reporter.run, m_reporter.source.step, run.id)).substr(0, 32);
    if (!m_storage->runs.findRun(id)) {
        // It has been deleted meanwhile.
        if (!access.rightsOf(id).parent.empty())
            return std::nullopt;
        outside.create({.id = id,
                        .pipeline = m_storage->runs.run(m_reporter.run).pipeline,
                        .started = run.started,
                        .source = logger,
                        .name = shortened(m_ingest->secrets().masked(m_reporter.run, run.name), 200),
                        .tags = {{"mlflow.parentRunId", m_reporter.run}},
                        .project = m_storage->runs.run(m_reporter.run).project});
        access.grant(id, {access.rightsOf(m_reporter.run).author, false, m_reporter.run});
    }
    m_furtherRuns.insert(id);
    const State state = run.status == "FINISHED" ? State::Succeeded
                        : run.status == "KILLED" ? State::Cancelled
                        : run.status == "FAILED" ? State::Failed
                                                 : State::Running;
    if (m_storage->runs.run(id).state != state)
        outside.setState(id, state, state == State::Failed ? Tr::tr("the script reported a failure") : "",
                         state == State::Running ? 0 : std::max(run.started, run.ended));
    return outside.reporterOf(id);
}

void FolderFollower::failUnfinishedRuns()
{
    for (const auto& id : m_furtherRuns) {
        if (const auto run = m_storage->runs.findRun(id); run && run->ended == 0)
            OutsideRuns(*m_storage, *m_events)
                .setState(id, State::Failed,
                          Tr::tr("its process ended without finishing the run; it may have been killed"),
                          now());
    }
}

} // namespace trainyard
