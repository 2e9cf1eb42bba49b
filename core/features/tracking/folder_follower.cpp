#include "features/tracking/folder_follower.h"

#include "base/clock.h"
#include "features/tracking/outside_runs.h"
#include "qt/tr.h"
#include "scheduler/run_views.h"
#include "store/access.h"

#include <QThreadPool>

namespace trainyard {
namespace {

constexpr std::chrono::milliseconds kFolderInterval(300);
// Cursors that say which run of an MLflow store is the step's, and that there is one.
constexpr auto kOwnRunCursor = "/mlflow-run/";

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
            [reader = m_reader, last = m_isLastReading] { return reader->read(last); });
        m_reading = task->get_future();
        folderReaders().start([task] { (*task)(); });
    }
    // The caller comes straight back for a last reading, so a short wait keeps it from spinning.
    const std::chrono::milliseconds patience(m_isLastReading || m_wantsLastReading ? 1 : 0);
    if (m_reading.valid() && m_reading.wait_for(patience) == std::future_status::ready) {
        FolderReader::Findings findings = m_reading.get();
        news = {!findings.runs.empty() || !findings.events.empty(), findings.more,
                std::move(findings.faults)};
        for (auto& run : findings.runs)
            store(std::move(run));
        for (auto& events : findings.events)
            store(std::move(events));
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
        const auto found = reporterOf(run);
        if (!found)
            return;
        const Reporter& reporter = *found;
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

// As when the script logs to the engine: its first run is the step, and each further one is a run of its own.
std::optional<Reporter> FolderFollower::reporterOf(const LoggedRun& run)
{
    MetricStore& metrics = m_storage->metrics;
    if (metrics.cursor(m_reporter.source, kOwnRunCursor) == 0) {
        metrics.setCursor(m_reporter.source, kOwnRunCursor, 1);
        metrics.setCursor(m_reporter.source, kOwnRunCursor + run.id, 1);
    }
    if (metrics.cursor(m_reporter.source, kOwnRunCursor + run.id) != 0)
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
                        .source = "mlflow",
                        .name = shortened(m_ingest->secrets().masked(m_reporter.run, run.name), 200),
                        .tags = {{"mlflow.parentRunId", m_reporter.run}}});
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
