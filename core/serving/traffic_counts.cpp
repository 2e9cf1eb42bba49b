#include "serving/traffic_counts.h"

#include "base/text.h"

#include <cmath>
#include <numeric>
#include <span>

namespace trainyard {
namespace {

double upperEdge(double bucket)
{
    return 1e-5 * std::exp2(bucket / 4);
}

std::uint64_t totalOf(std::span<const std::uint64_t> counts)
{
    return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

Json percentileOf(std::span<const std::uint64_t> counts, double share)
{
    double rank = share * static_cast<double>(totalOf(counts));
    for (std::size_t bucket = 0; bucket < counts.size(); ++bucket) {
        const auto count = static_cast<double>(counts[bucket]);
        if (count > 0 && rank <= count)
            return upperEdge(static_cast<double>(bucket) - 1 + rank / count);
        rank -= count;
    }
    return nullptr;
}

} // namespace

void TrafficCounts::add(double time, int status, double seconds)
{
    const auto whole = static_cast<std::int64_t>(time);
    Second& second = m_recent[static_cast<std::size_t>(whole) % m_recent.size()];
    if (second.time != whole)
        second = {whole};
    const auto bucket = static_cast<std::size_t>(
        std::clamp(std::ceil(4 * std::log2(std::max(seconds, 1e-9) / 1e-5)), 0.0, 95.0));
    ++second.latencies[bucket];
    second.errors += status == 200 ? 0 : 1;
    ++m_latencies[bucket];
    m_seconds += seconds;
    ++m_statuses[status];
}

Json TrafficCounts::view(double time) const
{
    constexpr int kRateSeconds = 5;
    Latencies minute{};
    double rate = 0;
    Json history = Json::array();
    for (std::int64_t age = std::ssize(m_recent) - 1; age >= 0; --age) {
        const std::int64_t whole = static_cast<std::int64_t>(time) - age;
        const Second& stored = m_recent[static_cast<std::size_t>(whole) % m_recent.size()];
        const Second second = stored.time == whole ? stored : Second();
        if (age < 60)
            std::ranges::transform(minute, second.latencies, minute.begin(), std::plus());
        if (age == 0)
            continue;
        rate += age <= kRateSeconds ? static_cast<double>(totalOf(second.latencies)) / kRateSeconds : 0;
        history.push_back({whole, totalOf(second.latencies), second.errors,
                           percentileOf(second.latencies, 0.5), percentileOf(second.latencies, 0.99)});
    }
    return {{"requests", totalOf(m_latencies)},
            {"errors", totalOf(m_latencies) - (m_statuses.contains(200) ? m_statuses.at(200) : 0)},
            {"per_second", rate},
            {"p50", percentileOf(minute, 0.5)},
            {"p95", percentileOf(minute, 0.95)},
            {"p99", percentileOf(minute, 0.99)},
            {"history", history}};
}

void TrafficCounts::addSamples(const std::string& labels, std::map<std::string, std::string>& families) const
{
    for (const auto& [status, count] : m_statuses)
        families["requests_total counter"] +=
            phrase("requests_total{%1,code=\"%2\"} %3\n", labels, status, count);
    std::string& durations = families["request_duration_seconds histogram"];
    for (std::size_t bucket = 12; bucket < m_latencies.size(); bucket += 4)
        durations += phrase("request_duration_seconds_bucket{%1,le=\"%2\"} %3\n", labels,
                            roundedText(upperEdge(static_cast<double>(bucket))),
                            totalOf(std::span(m_latencies).first(bucket + 1)));
    durations +=
        phrase("request_duration_seconds_bucket{%1,le=\"+Inf\"} %2\nrequest_duration_seconds_count{%1} %2\n"
               "request_duration_seconds_sum{%1} %3\n",
               labels, totalOf(m_latencies), m_seconds);
}

} // namespace trainyard
