#include "workers/serving/traffic_counts.h"

#include "base/text.h"

#include <cmath>

namespace trainyard {

void TrafficCounts::add(double time, int status, double seconds)
{
    const auto whole = static_cast<std::int64_t>(time);
    Second& second = m_recent[static_cast<std::size_t>(whole) % m_recent.size()];
    if (second.time != whole)
        second = {whole};
    second.latencies.add(seconds);
    second.errors += status == 200 ? 0 : 1;
    m_latencies.add(seconds);
    m_seconds += seconds;
    ++m_statuses[status];
}

Json TrafficCounts::view(double time) const
{
    constexpr int kRateSeconds = 5;
    LatencyCounts minute;
    double rate = 0;
    Json history = Json::array();
    for (std::int64_t age = std::ssize(m_recent) - 1; age >= 0; --age) {
        const std::int64_t whole = static_cast<std::int64_t>(time) - age;
        const Second& stored = m_recent[static_cast<std::size_t>(whole) % m_recent.size()];
        const Second second = stored.time == whole ? stored : Second();
        if (age < 60)
            std::ranges::transform(minute.buckets, second.latencies.buckets, minute.buckets.begin(),
                                   std::plus());
        if (age == 0)
            continue;
        rate += age <= kRateSeconds ? static_cast<double>(second.latencies.total()) / kRateSeconds : 0;
        history.push_back({whole, second.latencies.total(), second.errors, second.latencies.percentile(0.5),
                           second.latencies.percentile(0.99)});
    }
    return {{"requests", m_latencies.total()},
            {"errors", m_latencies.total() - (m_statuses.contains(200) ? m_statuses.at(200) : 0)},
            {"per_second", rate},
            {"p50", minute.percentile(0.5)},
            {"p95", minute.percentile(0.95)},
            {"p99", minute.percentile(0.99)},
            {"history", history}};
}

void TrafficCounts::addSamples(const std::string& labels, std::map<std::string, std::string>& families) const
{
    for (const auto& [status, count] : m_statuses)
        families["requests_total counter"] +=
            phrase("requests_total{%1,code=\"%2\"} %3\n", labels, status, count);
    std::string& durations = families["request_duration_seconds histogram"];
    for (std::size_t bucket = 12; bucket < m_latencies.buckets.size(); bucket += 4)
        durations += phrase("request_duration_seconds_bucket{%1,le=\"%2\"} %3\n", labels,
                            roundedText(LatencyCounts::upperEdge(static_cast<double>(bucket))),
                            m_latencies.upTo(bucket));
    durations +=
        phrase("request_duration_seconds_bucket{%1,le=\"+Inf\"} %2\nrequest_duration_seconds_count{%1} %2\n"
               "request_duration_seconds_sum{%1} %3\n",
               labels, m_latencies.total(), m_seconds);
}

} // namespace trainyard
