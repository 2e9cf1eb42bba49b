#include "base/clock.h"
#include "features/targets/feature.h"
#include "features/tracking/chart_data.h"

namespace trainyard {
namespace {

// By host.
std::map<std::string, std::deque<Json>> recentReadings(const HostMonitor& monitor, const Targets& targets)
{
    std::map<std::string, std::deque<Json>> readings;
    if (!monitor.latest().is_null())
        readings[monitor.latest().at("host")] = monitor.recent();
    for (const auto& target : targets.all())
        readings.merge(target.second->readings());
    return readings;
}

// The engine's own comes first.
Response listHosts(const HostMonitor& monitor, const Targets& targets, const Request& /*request*/)
{
    Json hosts = Json::array();
    for (const auto& [host, readings] : recentReadings(monitor, targets))
        hosts.insert(readings.back().contains("target") ? hosts.end() : hosts.begin(), readings.back());
    return hosts;
}

Response hostHistory(HostMonitor& monitor, const Targets& targets, const Workspace& workspace,
                     const Request& request)
{
    constexpr std::int64_t kColumns = 600;
    const std::int64_t seconds = request.integer("seconds", 1).value_or(HostMonitor::kRecentSeconds);
    const std::string host = request.path.at("host");
    HostStore::History history = callOnMainThread([&] {
        monitor.flush();
        return HostMonitor::historyOf(recentReadings(monitor, targets)[host]);
    });
    const double end = now();
    double longestGap = 10;
    if (static_cast<double>(seconds) > HostMonitor::kRecentSeconds) {
        const auto slotsPerColumn = static_cast<int>(1 + seconds / HostStore::kSlotSeconds / kColumns);
        Reader reader(workspace);
        history =
            HostStore(reader.database).history(host, end - static_cast<double>(seconds), slotsPerColumn);
        longestGap = 1.5 * slotsPerColumn * HostStore::kSlotSeconds;
    }
    Json curves = Json::object();
    for (const auto& [name, columns] : history)
        curves[name] = timeLine(columns, longestGap);
    return Json{{"from", end - static_cast<double>(seconds)}, {"to", end}, {"curves", curves}};
}

} // namespace

Routes hostRoutes(HostMonitor& monitor, Targets& targets, const Workspace& workspace)
{
    return {
        {"GET", "/hosts", Role::Viewer,
         onMainThread(std::bind_front(listHosts, std::cref(monitor), std::cref(targets)))},
        {"GET", "/hosts/:host/history", Role::Viewer,
         std::bind_front(hostHistory, std::ref(monitor), std::cref(targets), workspace)},
    };
}

} // namespace trainyard
