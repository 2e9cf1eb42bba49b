#include "features/triggers/dispatcher.h"
#include "qt/tr.h"
#include "scheduler/scheduler.h"

// What the user does to a trigger. dispatcher.cpp has what its events do.
namespace trainyard {
namespace {

bool watchesTheSame(const Trigger& one, const Trigger& other)
{
    const auto& settings = triggerKind(other.kind).settings;
    return one.kind == other.kind &&
           (settings.empty() ||
            member(one.source, settings[0].name) == member(other.source, settings[0].name)) &&
           member(one.source, "zone") == member(other.source, "zone");
}

} // namespace

TriggerDispatcher::Watch& TriggerDispatcher::watchOf(const std::string& reference)
{
    return m_watches.at(m_store.trigger(reference).id);
}

std::string TriggerDispatcher::problemOf(const std::string& id) const
{
    const Watch& watch = m_watches.at(id);
    return watch.record.pauseReason.empty() ? watch.problem : watch.record.pauseReason;
}

TriggerRecord TriggerDispatcher::define(const std::string& id, const Trigger& trigger, const Strings& ignored,
                                        bool paused)
{
    if (const auto holder = m_store.find(trigger.name); holder && holder->id != id)
        throw Error(ErrorCode::Conflict, Tr::tr("There is a trigger named '%1' already.", trigger.name));
    Watch& watch = m_watches.try_emplace(id, Watch{.record = {.id = id, .paused = paused, .created = time()}})
                       .first->second;
    TriggerRecord& record = watch.record;
    const bool afresh = !watchesTheSame(watch.trigger, trigger);
    const bool sameSource = watch.source && !afresh && watch.trigger.source == trigger.source;
    record.name = trigger.name;
    record.definition = trigger.toJson();
    if (trigger.kind != watch.trigger.kind)
        record.secretDigest.clear();
    if (sameSource)
        watch.trigger = trigger;
    else
        open(watch);
    m_storage.database.transaction([&] {
        if (afresh && watch.source)
            record.cursor = watch.source->cursorAt(time());
        m_store.save(record);
        for (const auto& key : afresh ? ignored : Strings())
            m_store.ignore(id, key);
    });
    if (watch.source && !record.paused)
        observe(watch);
    announce(watch);
    m_timer.start(0);
    return record;
}

void TriggerDispatcher::remove(const std::string& reference)
{
    const auto removed = m_watches.extract(m_store.trigger(reference).id);
    m_store.remove(removed.key());
    announce(removed.mapped());
}

void TriggerDispatcher::setPaused(const std::string& reference, bool paused)
{
    Watch& watch = watchOf(reference);
    if (watch.record.paused == paused)
        return;
    // What happened before the pause still counts; what happened during it does not.
    if (watch.source && paused)
        observe(watch);
    else if (watch.source)
        watch.record.cursor = watch.source->cursorAt(time());
    watch.record.paused = paused;
    watch.record.pauseReason.clear();
    watch.loops = {};
    m_store.save(watch.record);
    announce(watch);
    m_timer.start(0);
}

std::string TriggerDispatcher::renewSecret(const std::string& reference)
{
    Watch& watch = watchOf(reference);
    if (watch.trigger.kind != "webhook")
        throw badInput(Tr::tr("The trigger '%1' is not a webhook, so it has no secret.", watch.record.name));
    std::string secret = randomHex(48);
    watch.record.secretDigest = digestOf(secret);
    m_store.save(watch.record);
    return secret;
}

bool TriggerDispatcher::isSecretOf(const std::string& reference, const std::string& secret)
{
    // How long it takes to compare digests says nothing of the secret.
    const auto trigger = m_store.find(reference);
    return trigger && trigger->secretDigest == digestOf(secret);
}

std::size_t TriggerDispatcher::moveFirings(const std::string& reference, std::int64_t only, FiringState from,
                                           FiringState to)
{
    const Watch& watch = watchOf(reference);
    auto firings = m_store.inState(watch.record.id, from);
    std::erase_if(firings, [&](const Firing& firing) { return only != 0 && firing.id != only; });
    m_storage.database.transaction([&] {
        for (auto& firing : firings) {
            firing.state = to;
            firing.byHand = true;
            firing.reason = to == FiringState::Skipped
                                ? std::string(trimmed(Tr::tr("Dropped by hand. %1", firing.reason)))
                                : "";
            m_store.save(firing);
        }
    });
    announce(watch);
    m_timer.start(0);
    return firings.size();
}

std::size_t TriggerDispatcher::retryFailed(const std::string& reference, std::int64_t only)
{
    return moveFirings(reference, only, FiringState::Failed, FiringState::Waiting);
}

std::size_t TriggerDispatcher::dropUnstarted(const std::string& reference, std::int64_t only)
{
    return moveFirings(reference, only, FiringState::Waiting, FiringState::Skipped) +
           moveFirings(reference, only, FiringState::Failed, FiringState::Skipped);
}

} // namespace trainyard
