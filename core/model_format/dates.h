#pragma once

#include "model_format/notation.h"

namespace trainyard {

constexpr std::int64_t kMicrosInDay = 86'400'000'000;
// Without a notation, two-digit years from 30 to 49 are ambiguous, and the others fall in the 100 years that
// start with this year.
constexpr int kUsualFirstYear = 1950;

// A date, perhaps with a time, as people write one: 2024-01-31T09:30Z, 31.01.2024, 1/31/24 9:30 AM or 31 Jan
// 2024. It may be a day that the calendar does not have.
struct WrittenDate {
    std::int64_t time = 0; // in microseconds from midnight, less the zone's offset
    int year = 0;
    int month = 0;
    int day = 0;
    bool eitherOrder = false; // `day` and `month` are as written, and may need swapping
    bool shortYear = false;
    bool hasTime = false;

    // Returns the order of day and month that this spelling proves, if any.
    DateOrder shows() const;
    bool hasOpenOrder() const { return eitherOrder && day != month && day <= 12 && month <= 12; }
    bool hasOpenCentury() const { return shortYear && year >= 30 && year < 50; }
    // Returns microseconds since 1970 in UTC, or nothing if there is no such day.
    std::optional<std::int64_t> under(const Notation& notation) const;
};

// These take trimmed text.
std::optional<WrittenDate> scanDate(std::string_view text);
// `format` uses strptime's codes, and %f for a fraction of a second.
std::optional<WrittenDate> scanDate(std::string_view text, const std::string& format);

// pandas writes times into JSON as milliseconds since 1970. Returns microseconds, or nothing for a number
// that could as well be seconds or a date such as 20240131.
std::optional<std::int64_t> timeOfEpochNumber(double number);

} // namespace trainyard
