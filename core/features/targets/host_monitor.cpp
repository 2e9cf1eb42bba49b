#include "features/targets/host_monitor.h"

#include "protocol/readings.h"
#include "store/storage.h"

namespace trainyard {

HostMonitor::~HostMonitor()
{
    m_agent.disconnect();
    m_agent.kill();
    m_agent.waitForFinished();
}

void HostMonitor::start()
{
    QObject::connect(&m_agent, &QProcess::readyReadStandardOutput, &m_agent, [this] { take(); });
    QObject::connect(&m_agent, &QProcess::finished, &m_agent, [this] {
        QTimer::singleShot(std::chrono::seconds(10), &m_agent, [this] { m_agent.start(); });
    });
    m_agent.setProgram(QString::fromStdString(siblingProgram("trainyard-agent")));
    m_agent.setArguments({"--watch-host"});
    m_agent.start();
}

void HostMonitor::take()
{
    constexpr std::size_t kStoredTogether = 15;
    while (m_agent.canReadLine()) {
        Json reading = Json::parse(m_agent.readLine().toStdString(), nullptr, false);
        if (!reading.contains("time"))
            continue;
        m_recent.push_back(std::make_shared<const Json>(std::move(reading)));
        m_queue.observe(latest());
        if (++m_unstored >= kStoredTogether)
            flush();
        while (m_recent.size() > kStoredTogether &&
               latest().at("time").get<double>() - m_recent.front()->at("time").get<double>() >
                   kRecentSeconds)
            m_recent.pop_front();
    }
}

const Json& HostMonitor::latest() const
{
    static const Json none;
    return m_recent.empty() ? none : *m_recent.back();
}

HostStore::History HostMonitor::historyOf(const Readings& readings)
{
    HostStore::History history;
    for (const auto& reading : readings) {
        for (const auto& [name, value] : readingValues(*reading))
            history[name].emplace_back().add(MetricPoint{0, reading->at("time"), value});
    }
    return history;
}

void HostMonitor::flush()
{
    m_database.transaction([&] {
        for (; m_unstored > 0; --m_unstored)
            HostStore(m_database).add(*m_recent[m_recent.size() - m_unstored]);
    });
}

} // namespace trainyard
