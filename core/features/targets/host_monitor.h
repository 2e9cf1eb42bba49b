#pragma once

#include "scheduler/resource_queue.h"
#include "store/host_store.h"

#include <QProcess>

#include <deque>

namespace trainyard {

// Oldest first. They are shared, so that a copy for another thread costs little.
using Readings = std::deque<std::shared_ptr<const Json>>;

// Keeps the readings of this machine. They come from an agent, so that a failing driver cannot harm the
// engine.
class HostMonitor {
public:
    static constexpr double kRecentSeconds = 600;

    HostMonitor(Database& database, ResourceQueue& queue) : m_database(database), m_queue(queue) {}
    ~HostMonitor();

    void start();
    // Returns null until the first reading has arrived.
    const Json& latest() const;
    // Every reading of the last ten minutes.
    const Readings& recent() const { return m_recent; }
    static HostStore::History historyOf(const Readings& readings);
    // Stores the pending readings. They are written in batches, so that an idle engine seldom writes.
    void flush();

private:
    void take();

    Database& m_database;
    ResourceQueue& m_queue;
    QProcess m_agent;
    Readings m_recent;
    std::size_t m_unstored = 0;
};

} // namespace trainyard
