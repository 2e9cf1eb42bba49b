#include "base/clock.h"
#include "contract/hosts.h"
#include "features/targets/feature.h"
#include "features/tracking/chart_data.h"

namespace trainyard {
namespace {

// The engine's own comes first.
std::vector<api::HostReading> listHosts(const HostMonitor& monitor, const Targets& targets,
                                        const api::NoParams& /*asked*/)
{
    std::vector<api::HostReading> hosts;
    for (const auto& [host, readings] : recentReadings(monitor, targets)) {
        const auto latest = api::decodeReport<api::HostReading>(*readings.back());
        hosts.insert(latest.target ? hosts.end() : hosts.begin(), latest);
    }
    return hosts;
}

api::HostHistory getHostHistory(HostMonitor& monitor, const Targets& targets, const Workspace& workspace,
                                const api::ReadHostHistory& asked)
{
    constexpr std::int64_t kColumns = 600;
    const std::int64_t seconds = asked.seconds.value_or(HostMonitor::kRecentSeconds);
    const std::string& host = asked.host;
    HostStore::History history = HostMonitor::historyOf(callOnMainThread([&] {
        monitor.flush();
        return recentReadings(monitor, targets)[host];
    }));
    const double end = now();
    double longestGap = 10;
    if (static_cast<double>(seconds) > HostMonitor::kRecentSeconds) {
        const auto slotsPerColumn = static_cast<int>(1 + seconds / HostStore::kSlotSeconds / kColumns);
        Reader reader(workspace);
        history =
            HostStore(reader.database).history(host, end - static_cast<double>(seconds), slotsPerColumn);
        longestGap = 1.5 * slotsPerColumn * HostStore::kSlotSeconds;
    }
    api::HostHistory answer{end - static_cast<double>(seconds), end};
    for (const auto& [name, columns] : history)
        answer.curves[name] = timeLine(columns, longestGap);
    return answer;
}

} // namespace

std::map<std::string, Readings> recentReadings(const HostMonitor& monitor, const Targets& targets)
{
    std::map<std::string, Readings> readings;
    if (!monitor.latest().is_null())
        readings[monitor.latest().at("host")] = monitor.recent();
    for (const auto& target : targets.all())
        readings.merge(target.second->readings());
    return readings;
}

Routes hostRoutes(HostMonitor& monitor, Targets& targets, const Workspace& workspace)
{
    return {
        serveOnMainThread(api::listHosts, listHosts, monitor, targets),
        serve(api::getHostHistory, getHostHistory, monitor, targets, workspace),
    };
}

} // namespace trainyard
