#include "features/notices/notifications.h"

#include "base/clock.h"
#include "features/notices/delivery.h"
#include "qt/background.h"
#include "qt/tr.h"
#include "store/storage.h"

namespace trainyard {
namespace {

// A notice that could not be delivered for this long is passed over, so that it holds up no others.
constexpr double kPatienceSeconds = 86'400;

} // namespace

Notifications::Notifications(Storage& storage, EventHub& events)
    : m_storage(storage), m_events(events), m_store(storage.database)
{
    m_timer.callOnTimeout([this] { tick(); });
}

void Notifications::start()
{
    m_published = m_store.lastId();
    m_timer.start(500);
}

bool Notifications::hasWork()
{
    noteEndedRuns();
    return std::ranges::any_of(m_store.channels(), [last = m_store.lastId()](const NoticeChannel& channel) {
        return channel.delivered < last;
    });
}

void Notifications::noteEndedRuns()
{
    if (!m_store.hasEndedRuns())
        return;
    m_storage.database.transaction([this] {
        for (const auto& id : m_store.takeEndedRuns()) {
            const auto run = m_storage.runs.findRun(id);
            if (!run || run->source != "pipeline")
                continue;
            if (run->state == State::Failed)
                m_store.add(NoticeKind::Failed, id,
                            Tr::tr("Run %1 of %2 failed. %3", id, run->pipeline, run->reason));
            if (run->state == State::Rejected)
                m_store.add(NoticeKind::Refused, id,
                            Tr::tr("Run %1 of %2 was refused. %3", id, run->pipeline, run->reason));
            for (const auto& warning : m_store.readingWarningsOf(id)) {
                // Each run reads the folder again, and finds the same file.
                if (warning.starts_with(kSetAsidePrefix))
                    m_store.add(NoticeKind::SetAside, id, phrase("%1: %2", run->pipeline, warning),
                                run->file + warning);
            }
        }
    });
}

void Notifications::tick()
{
    noteEndedRuns();
    for (const auto& notice : m_store.after(m_published, 100)) {
        m_published = notice.id;
        m_events.publish({}, [&] { return api::NoticeEvent{notice}; });
    }
    for (const auto& channel : m_store.channels())
        deliverNext(channel);
}

void Notifications::deliverNext(const NoticeChannel& channel)
{
    Delivery& delivery = m_deliveries[channel.name];
    // A channel that has been changed is tried at once.
    if (delivery.busy || (now() < delivery.nextTry && !channel.problem.empty()))
        return;
    for (const auto& notice : m_store.after(channel.delivered, 100)) {
        if ((!channel.kinds.empty() && !contains(channel.kinds, notice.kind)) ||
            (delivery.failures > 0 && now() > notice.time + kPatienceSeconds)) {
            m_store.noteDelivery(channel.name, notice.id, channel.problem);
            continue;
        }
        delivery.busy = true;
        runInBackground(
            this,
            [workspace = m_storage.workspace, channel, notice] {
                deliverNotice(workspace, channel, notice);
                return true;
            },
            [this, name = channel.name, id = notice.id](const Result<bool>& sent) {
                Delivery& ended = m_deliveries[name];
                const int failures = sent ? 0 : ended.failures + 1;
                ended = {false, failures, now() + std::min(600.0, std::exp2(failures))};
                m_store.noteDelivery(name, sent ? id : 0, sent ? "" : sent.error().what());
                if (sent)
                    tick();
            },
            Lane::Waiting);
        return;
    }
}

} // namespace trainyard
