#pragma once

#include "contract/triggers.h"
#include "pipeline/triggers/cron.h"

#include <QTimeZone>

namespace trainyard {

// Returns the name as the time zone database spells it. Throws unless it is UTC or a name like Europe/Berlin.
std::string zoneNamed(const std::string& name);

// A cron expression in a time zone. Times are whole seconds since 1970.
//
// When the clocks change, a time of day fires once: at the jump if it is skipped, and at its first occurrence
// if it is repeated. An expression that matches every hour simply follows the hours as they pass.
class Schedule {
public:
    Schedule(std::string_view cron, const std::string& zone);
    // Takes a trigger's settings, whose `start` and `end` limit the times.
    explicit Schedule(const Json& settings);

    static constexpr std::int64_t kNever = INT64_MAX;

    // Returns kNever after the end.
    std::int64_t next(std::int64_t after) const;
    // The last `limit` times in (after, until], oldest first. It is quick however long the span is.
    std::vector<std::int64_t> latest(std::int64_t after, std::int64_t until, std::size_t limit) const;
    // ISO 8601 with the zone's offset, as in 2026-03-29T03:00:00+02:00.
    std::string text(std::int64_t time) const;
    // Returns up to five of the next times.
    std::vector<api::ScheduledTime> upcoming(double after) const;

private:
    std::int64_t nextUnlimited(std::int64_t after) const;

    Cron m_cron;
    QTimeZone m_zone;
    std::int64_t m_start = 0;
    std::int64_t m_end = kNever;
};

} // namespace trainyard
