#include "features/triggers/event_source.h"
#include "pipeline/triggers/schedule.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

constexpr std::int64_t kMissedAfterSeconds = 60;
constexpr std::size_t kMostCaughtUp = 100;
// A cursor further ahead than this was set by a wrong clock.
constexpr std::int64_t kLongestSetbackSeconds = 86'400;

// Its cursor is a time up to which every scheduled time has been dealt with.
class ScheduleSource : public EventSource {
public:
    explicit ScheduleSource(const Json& settings) : m_schedule(settings), m_missedRule(settings.at("missed"))
    {
    }

    Json cursorAt(double now) override { return static_cast<std::int64_t>(now); }
    Json valuesByHand(double now) override { return eventAt(static_cast<std::int64_t>(now)).values; }

    SourceNews look(const Json& cursor, double now, std::size_t /*room*/) override
    {
        const auto present = static_cast<std::int64_t>(now);
        const std::int64_t after = cursor;
        if (after > present + kLongestSetbackSeconds)
            return {.cursor = present};
        if (std::exchange(m_nextAfter, after) != after)
            m_next = m_schedule.next(after);
        if (m_next > present)
            return {.cursor = cursor};

        const auto times = m_schedule.latest(after, present, kMostCaughtUp + 1);
        const bool punctual = present - times.back() < kMissedAfterSeconds;
        const std::size_t wanted = m_missedRule == "all"                  ? kMostCaughtUp
                                   : m_missedRule == "latest" || punctual ? 1
                                                                          : 0;
        const std::size_t passed = times.size() - std::min(wanted, times.size());
        SourceNews seen{.cursor = times.back()};
        if (passed > 0)
            seen.events.push_back(missed(m_next, times[passed - 1]));
        for (std::size_t index = passed; index < times.size(); ++index)
            seen.events.push_back(eventAt(times[index]));
        return seen;
    }

private:
    TriggerEvent eventAt(std::int64_t time) const
    {
        const std::string text = m_schedule.text(time);
        return {phrase("time %1", time), text, {{"time", text}, {"date", text.substr(0, text.find('T'))}}};
    }

    TriggerEvent missed(std::int64_t first, std::int64_t last) const
    {
        TriggerEvent event = eventAt(last);
        if (first != last)
            event.text = Tr::tr("%1 to %2", m_schedule.text(first), event.text);
        event.skipReason = Tr::tr("Missed: the engine was not running, or could take no more.");
        return event;
    }

    Schedule m_schedule;
    std::string m_missedRule;
    std::int64_t m_nextAfter = -1; // the cursor that m_next was found for
    std::int64_t m_next = 0;
};

} // namespace

SourceType scheduleSource()
{
    return {[](Database&, const Json& settings) -> std::unique_ptr<EventSource> {
        return std::make_unique<ScheduleSource>(settings);
    }};
}

} // namespace trainyard
