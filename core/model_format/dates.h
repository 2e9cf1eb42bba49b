#pragma once

#include "model_format/notation.h"

namespace trainyard {

constexpr std::int64_t kMicrosInDay = 86'400'000'000;
// Without a notation, two-digit years from 30 to 49 are ambiguous, and the others count from this one.
constexpr int kUsualFirstYear = 1950;

// A date, perhaps with a time, as people write one: 2024-01-31T09:30Z, 31.01.2024, 1/31/24 9:30 AM or
// 31 Jan 2024. It need not exist.
struct WrittenDate {
    std::int64_t time = 0; // in microseconds from midnight, less the zone's offset
    int year = 0;
    int month = 0;
    int day = 0;
    bool eitherOrder = false; // `day` is only the first number, and `month` the second
    bool shortYear = false;
    bool hasTime = false;

    // The order that this spelling proves.
    DateOrder shows() const;
    bool hasOpenOrder() const { return eitherOrder && day != month && day <= 12 && month <= 12; }
    bool hasOpenCentury() const { return shortYear && year >= 30 && year < 50; }
    // In microseconds since 1970, in UTC. Nothing if there is no such day.
    std::optional<std::int64_t> under(const Notation& notation) const;
};

// These take trimmed text.
std::optional<WrittenDate> scanDate(std::string_view text);
// By a format in strptime's codes, with %f for a fraction of a second.
std::optional<WrittenDate> scanDate(std::string_view text, const std::string& format);

// pandas writes times into JSON as milliseconds since 1970. Returns microseconds, or nothing for a number
// that could as well be seconds or a date such as 20240131.
std::optional<std::int64_t> timeOfEpochNumber(double number);

} // namespace trainyard
