#pragma once

#include "scheduler/event_hub.h"
#include "store/notice_store.h"
#include "store/storage.h"

#include <QTimer>

namespace trainyard {

// Sends each stored notice to the channels and the windows, in order, and retries a failed delivery. It
// belongs to the main thread.
class Notifications : public QObject {
public:
    Notifications(Storage& storage, EventHub& events);

    void start();
    // Whether the engine should stay for a notice that has not been delivered.
    bool hasWork();

private:
    struct Delivery {
        bool busy = false;
        int failures = 0;
        double nextTry = 0;
    };

    void tick();
    void noteEndedRuns();
    void deliverNext(const NoticeChannel& channel);

    Storage& m_storage;
    EventHub& m_events;
    NoticeStore m_store;
    std::map<std::string, Delivery> m_deliveries; // by channel
    std::int64_t m_published = 0;
    QTimer m_timer;
};

} // namespace trainyard
