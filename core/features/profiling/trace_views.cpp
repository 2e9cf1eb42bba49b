#include "features/profiling/profiler_trace.h"

namespace trainyard {
namespace {

using api::SpanKind;
using Intervals = std::vector<std::pair<double, double>>;

double secondsCoveredBy(Intervals intervals)
{
    std::ranges::sort(intervals);
    double covered = 0;
    double reached = 0;
    for (const auto& [start, end] : intervals) {
        covered += std::max(0.0, end - std::max(start, reached));
        reached = std::max(reached, end);
    }
    return covered;
}

// Visits each stretch of the lane with the innermost operation that covers it.
void forEachOwnStretch(const ProfilerTrace::Lane& lane,
                       const std::function<void(const ProfilerTrace::Event&, double, double)>& visit)
{
    std::vector<const ProfilerTrace::Event*> open;
    double reached = 0;
    const auto advanceTo = [&](double time) {
        while (!open.empty()) {
            const double end = open.back()->start + open.back()->seconds;
            if (const double until = std::min(end, time); until > reached)
                visit(*open.back(), std::exchange(reached, until), until);
            if (end > time)
                break;
            open.pop_back();
        }
        reached = time;
    };
    for (const auto& event : lane.events) {
        if (event.kind == SpanKind::Other)
            continue;
        advanceTo(event.start);
        open.push_back(&event);
    }
    advanceTo(HUGE_VAL);
}

} // namespace

api::TraceSummary summaryOf(const ProfilerTrace& trace)
{
    constexpr std::size_t kMostKernels = 10;
    api::TraceSummary summary{.rank = trace.rank,
                              .onGpu = std::ranges::any_of(trace.lanes, &ProfilerTrace::Lane::onGpu),
                              .seconds = trace.seconds,
                              .problem = trace.problem};
    Intervals computing;
    Intervals busy;
    std::map<std::uint32_t, api::KernelCost> costs;
    for (const auto& lane : trace.lanes) {
        if (lane.onGpu != summary.onGpu)
            continue;
        forEachOwnStretch(lane, [&](const ProfilerTrace::Event& event, double start, double end) {
            busy.emplace_back(start, end);
            if (event.kind == SpanKind::Compute)
                computing.emplace_back(start, end);
            costs[event.name].seconds += end - start;
        });
        for (const auto& event : lane.events) {
            if (event.kind != SpanKind::Other)
                ++costs[event.name].calls;
        }
    }
    summary.compute = secondsCoveredBy(std::move(computing));
    summary.communication = std::max(0.0, secondsCoveredBy(std::move(busy)) - summary.compute);
    summary.idle = std::max(0.0, trace.seconds - summary.compute - summary.communication);
    for (const auto& [name, cost] : costs)
        summary.kernels.push_back({trace.names[name], cost.calls, cost.seconds});
    std::ranges::stable_sort(summary.kernels, std::greater(), &api::KernelCost::seconds);
    summary.kernels.resize(std::min(kMostKernels, summary.kernels.size()));
    return summary;
}

api::TraceTimeline timelineOf(const ProfilerTrace& trace, double from, double to, int columns)
{
    const double column = (to - from) / columns;
    api::TraceTimeline timeline{trace.seconds};
    for (const auto& lane : trace.lanes) {
        auto& spans = timeline.lanes.emplace_back(api::TraceLane{lane.name, lane.depth}).spans;
        std::map<int, std::size_t> merging; // by depth, the span that narrow events are added to
        for (const auto& event : lane.events) {
            if (event.start > to)
                break;
            if (event.start + event.seconds < from)
                continue;
            const bool narrow = event.seconds < 2 * column;
            if (const auto last = merging.find(event.depth); narrow && last != merging.end()) {
                api::TraceSpan& span = spans[last->second];
                if (const double gap = event.start - span.start - span.seconds;
                    gap < column && (span.kind == event.kind || span.seconds < 2 * column)) {
                    span.seconds = event.start + event.seconds - span.start;
                    ++span.count;
                    continue;
                }
            }
            merging.erase(event.depth);
            if (narrow)
                merging[event.depth] = spans.size();
            spans.push_back({event.start, event.seconds, event.depth, event.kind,
                             shortened(trace.names[event.name], 300)});
        }
    }
    return timeline;
}

} // namespace trainyard
