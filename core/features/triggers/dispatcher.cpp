#include "features/triggers/dispatcher.h"

#include "features/tracking/run_upkeep.h"
#include "features/triggers/trigger_job.h"
#include "qt/background.h"
#include "qt/tr.h"
#include "scheduler/scheduler.h"
#include "store/notice_store.h"

// From an event to its run. trigger_upkeep.cpp has what the user does to a trigger.
namespace trainyard {
namespace {

constexpr std::size_t kMostWaiting = 1000;
constexpr std::size_t kMostRunsAtOnce = 20;
constexpr int kIdleTickMs = 500;
constexpr int kBusyTickMs = 50;

} // namespace

TriggerDispatcher::TriggerDispatcher(Storage& storage, EventHub& events, RunScheduler& scheduler)
    : m_storage(storage), m_events(events), m_scheduler(scheduler), m_store(storage.database)
{
    connect(&m_timer, &QTimer::timeout, this, &TriggerDispatcher::tick);
}

void TriggerDispatcher::start(Clock clock)
{
    m_clock = std::move(clock);
    for (const auto& record : m_store.all())
        open(m_watches[record.id] = {.record = record});
    m_timer.start(0);
}

void TriggerDispatcher::open(Watch& watch)
{
    watch.source.reset();
    watch.problem.clear();
    watch.loops = {};
    try {
        watch.trigger = Trigger::fromJson(watch.record.definition);
        watch.source =
            sourceType(watch.trigger.kind)
                .open(m_storage.database, sourceSettings(watch.trigger.source, m_storage.workspace.root()));
    } catch (const std::exception& error) {
        watch.problem = error.what();
    }
}

void TriggerDispatcher::tick()
{
    bool backlog = false;
    for (auto& [id, watch] : m_watches) {
        if (!watch.source)
            continue;
        if (!watch.record.paused)
            observe(watch);
        keepNext(watch);
        startNext(watch);
        backlog = backlog || m_store.nextToStart(watch.record);
    }
    if (activeCount() > 0)
        m_timer.start(backlog ? kBusyTickMs : kIdleTickMs);
    else
        m_timer.stop();
}

std::size_t TriggerDispatcher::activeCount()
{
    return static_cast<std::size_t>(std::ranges::count_if(m_watches, [this](const auto& entry) {
        const Watch& watch = entry.second;
        return watch.source && (!watch.record.paused || m_store.nextToStart(watch.record));
    }));
}

void TriggerDispatcher::observe(Watch& watch)
{
    const std::size_t waiting = m_store.count(watch.record.id, FiringState::Waiting);
    if (waiting >= kMostWaiting)
        return;
    SourceNews seen{.cursor = watch.record.cursor};
    try {
        seen = watch.source->look(watch.record.cursor, time(), kMostWaiting - waiting);
    } catch (const std::exception& error) {
        seen.problem = error.what();
    }
    if (std::exchange(watch.problem, seen.problem) != seen.problem)
        announce(watch);
    if (std::exchange(watch.record.cursor, seen.cursor) != seen.cursor || !seen.events.empty())
        take(watch, seen.events);
}

void TriggerDispatcher::take(Watch& watch, const std::vector<TriggerEvent>& events, bool byHand)
{
    TriggerRecord& record = watch.record;
    // Decided once, so that the times of one catching up do not count as overlapping each other.
    const bool overlaps =
        !byHand && watch.trigger.overlap == "skip" &&
        m_store.count(record.id, FiringState::Waiting) + m_store.goingRunCount(record.id) > 0;
    const double loopLimit = watch.trigger.source.value("loop_limit", 0.0);
    bool anyNew = false;
    m_storage.database.transaction([&] {
        for (const auto& event : events) {
            if (m_store.knows(record.id, event.key))
                continue;
            Firing firing{.trigger = record.id,
                          .key = event.key,
                          .event = event.text,
                          .values = event.values,
                          .reason = event.skipReason,
                          .run = randomHex(10),
                          .time = time(),
                          .byHand = byHand};
            if (firing.reason.empty() && overlaps)
                firing.reason = Tr::tr("The trigger's previous run was still going.");
            if (!firing.reason.empty())
                firing.state = FiringState::Skipped;
            watch.loops.trace(m_store, event, firing);
            m_store.add(firing);
            anyNew = true;
        }
        if (!record.paused && loopLimit > 0 &&
            static_cast<double>(watch.loops.suspectedRounds()) >= loopLimit) {
            record.paused = true;
            record.pauseReason =
                Tr::tr("Paused, because this looks like a loop: new files appeared during %1 of its own "
                       "runs in a row. If they come from elsewhere, set its loop limit to 0 and resume it.",
                       watch.loops.suspectedRounds());
            NoticeStore(m_storage.database)
                .add(NoticeKind::Failed, record.name, phrase("%1: %2", record.name, record.pauseReason));
        }
        m_store.save(record);
    });
    if (anyNew)
        announce(watch, byHand ? "" : record.pauseReason);
}

Firing TriggerDispatcher::takeOne(Watch& watch, const TriggerEvent& event, bool byHand)
{
    const std::string& id = watch.record.id;
    if (!watch.source)
        throw Error(ErrorCode::Conflict, watch.problem);
    if (!m_store.knows(id, event.key)) {
        if (watch.record.paused && !byHand)
            throw Error(ErrorCode::Conflict, Tr::tr("The trigger '%1' is paused.", watch.record.name));
        if (m_store.count(id, FiringState::Waiting) >= kMostWaiting)
            throw Error(ErrorCode::Conflict,
                        Tr::tr("%1 events are waiting already. Try again later.", kMostWaiting));
        take(watch, {event}, byHand);
        m_timer.start(0);
    }
    const auto firing = m_store.withKey(id, event.key);
    if (!firing || (!byHand && firing->values != event.values))
        throw Error(ErrorCode::Conflict, Tr::tr("That idempotency key was used before, with other values."));
    return *firing;
}

Firing TriggerDispatcher::deliver(const std::string& reference, const TriggerEvent& event)
{
    return takeOne(watchOf(reference), event, false);
}

Firing TriggerDispatcher::fireByHand(const std::string& reference, const std::string& key, const Json& values)
{
    Watch& watch = watchOf(reference);
    Json all = watch.source ? watch.source->valuesByHand(time()) : Json::object();
    all.update(values);
    return takeOne(watch, {"hand " + key, Tr::tr("Started by hand"), all}, true);
}

// At once, even while earlier runs go on, since the next delivery may take the file's name.
void TriggerDispatcher::keepNext(Watch& watch)
{
    const auto firing = watch.keeping ? std::nullopt : m_store.nextToKeep(watch.record.id);
    if (!firing)
        return;
    watch.keeping = true;
    runInBackground(
        this, [workspace = m_storage.workspace, event = *firing] { return keepEventFile(workspace, event); },
        [this, event = *firing](const Result<std::string>& digest) {
            const auto found = m_watches.find(event.trigger);
            if (found == m_watches.end())
                return;
            found->second.keeping = false;
            if (digest)
                m_store.keep(event, *digest);
            else
                close(found->second, event, FiringState::Failed, digest.error().what());
            m_timer.start(0);
        });
}

void TriggerDispatcher::startNext(Watch& watch)
{
    const auto firing = watch.preparing ? std::nullopt : m_store.nextToStart(watch.record);
    if (!firing)
        return;
    // An engine that was killed may have started the run without noting that.
    if (m_storage.runs.isTaken(firing->run)) {
        submit(watch, *firing, nullptr);
        return;
    }
    if ((firing->key.starts_with("file ") && !firing->content) || !watch.nextTry.hasExpired() ||
        m_store.goingRunCount(watch.record.id) >= (watch.trigger.overlap == "allow" ? kMostRunsAtOnce : 1))
        return;
    if (!firing->byHand &&
        (firing->content == "" || (firing->key.starts_with("object ") && m_store.isSuperseded(*firing)))) {
        close(watch, *firing, FiringState::Failed,
              Tr::tr("%1 was replaced or removed before it could be read.", firing->event));
        return;
    }
    watch.preparing = true;
    runInBackground(
        this,
        [this, workspace = m_storage.workspace, trigger = watch.trigger, event = *firing] {
            return prepareTriggeredJob(workspace, trigger, event, [&](const std::string& key) {
                return callOnMainThread([&] { return m_store.knows(event.trigger, key); });
            });
        },
        [this, id = watch.record.id, prepared = *firing,
         definition = watch.record.definition](const Result<TriggeredJob>& job) {
            const auto found = m_watches.find(id);
            if (found == m_watches.end())
                return;
            Watch& current = found->second;
            current.preparing = false;
            // Meanwhile, it may have been paused, edited or emptied.
            const auto next = m_store.nextToStart(current.record);
            if (next && next->id == prepared.id && current.record.definition == definition)
                submitPrepared(current, *next, job);
            m_timer.start(0);
        });
}

void TriggerDispatcher::submitPrepared(Watch& watch, const Firing& firing,
                                       const Result<TriggeredJob>& prepared)
{
    if (!prepared) {
        close(watch, firing, FiringState::Failed, prepared.error().what());
        return;
    }
    if (!prepared->job) {
        watch.nextTry.setRemainingTime(1000);
        return;
    }
    RunStore& runs = m_storage.runs;
    const auto last =
        prepared->holdsEventFile && !firing.byHand ? m_store.lastStarted(firing.trigger) : std::nullopt;
    const auto run = last ? runs.findRun(last->run) : std::nullopt;
    if (run && run->started >= firing.time && runs.submission(run->id) == prepared->job->submission.toJson())
        close(watch, firing, FiringState::Skipped,
              Tr::tr("Run %1 has this file already, and another would be the same.", run->id));
    else
        submit(watch, firing, prepared->job);
}

void TriggerDispatcher::close(Watch& watch, Firing firing, FiringState state, const std::string& reason)
{
    std::tie(firing.state, firing.reason) = std::tie(state, reason);
    const bool failed = state == FiringState::Failed;
    Database& database = m_storage.database;
    database.transaction([&] {
        m_store.save(firing);
        if (failed)
            NoticeStore(database).add(
                NoticeKind::Failed, watch.record.name,
                Tr::tr("The trigger %1 could not start a run. %2", watch.record.name, reason));
    });
    announce(watch, failed ? reason : "");
}

// A null job stands for a run that exists.
void TriggerDispatcher::submit(Watch& watch, const Firing& firing, const std::shared_ptr<const Job>& job)
{

    std::string fault;
    try {
        if (job)
            m_scheduler.submit(firing.run, job);
    } catch (const Error& error) {
        fault = error.what();
    }
    if (m_storage.runs.findRun(firing.run))
        relabelRun(m_storage, m_events, firing.run,
                   {.tags = api::TagChanges{{"trigger", watch.record.name}}});
    close(watch, firing, fault.empty() ? FiringState::Started : FiringState::Failed, fault);
}

void TriggerDispatcher::announce(const Watch& watch, const std::string& trouble)
{
    m_events.publish({}, [&] { return api::TriggersEvent{watch.record.name, trouble}; });
}

} // namespace trainyard
