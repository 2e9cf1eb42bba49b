#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string_view>

namespace trainyard {

// A five-field cron expression. It knows no time zones: times are wall-clock times in seconds since 1970.
class Cron {
public:
    // Throws an error that names the field at fault.
    explicit Cron(std::string_view text);

    // Returns the first matching minute at or after `wallTime`, or nothing if none ever matches.
    std::optional<std::int64_t> firstFrom(std::int64_t wallTime) const;
    bool matchesEveryHour() const { return m_hours.count() == 24; }

    using Values = std::bitset<64>;

private:
    bool matchesDay(std::int64_t daysSinceEpoch) const;

    Values m_minutes;
    Values m_hours;
    Values m_days;
    Values m_months;
    Values m_weekdays;
    bool m_eitherDay = false; // with both day fields set, cron takes a day that matches either
};

} // namespace trainyard
