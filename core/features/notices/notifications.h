#pragma once

#include "store/notice_store.h"

#include <QTimer>

namespace trainyard {

struct Services;

// Tells the channels and the windows of each stored notice, in order, and tries again until that works. It
// belongs to the main thread.
class Notifications : public QObject {
public:
    explicit Notifications(Services& services);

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

    Services& m_services;
    NoticeStore m_store;
    std::map<std::string, Delivery> m_deliveries; // by channel
    std::int64_t m_published = 0;
    QTimer m_timer;
};

} // namespace trainyard
