#include "pipeline/triggers/cron.h"

#include "base/error.h"
#include "qt/tr.h"

#include <algorithm>
#include <chrono>
#include <map>

namespace trainyard {
namespace {

constexpr std::int64_t kDaySeconds = 86'400;
constexpr std::size_t kLastDay = 0; // the bit for L, which no day of a month has

struct Field {
    std::string title;
    int least = 0;
    int most = 0;
    Strings names; // from `least` on
    bool takesLast = false;
};

int valueOf(const std::string& word, const Field& field)
{
    const auto named = std::ranges::find_if(
        field.names, [&](const std::string& name) { return word.size() >= 3 && name.starts_with(word); });
    if (named != field.names.end())
        return field.least + static_cast<int>(named - field.names.begin());
    const auto number = parseInteger(word);
    if (!number || *number < field.least || *number > field.most) {
        throw badInput(Tr::tr("The %1 goes from %2 to %3, so it cannot be '%4'.", field.title, field.least,
                              field.most, shortened(word)));
    }
    return static_cast<int>(*number);
}

void addRange(const std::string& item, const Field& field, Cron::Values& values)
{
    const Strings stepped = split(item, '/');
    const Strings ends = split(stepped.empty() ? "" : stepped[0], '-');
    if (ends.empty() || ends.size() > 2 || stepped.size() > 2 || contains(ends, ""))
        throw badInput(
            Tr::tr("The %1 '%2' should look like 5, 1-5, 1,3,5, * or */5.", field.title, shortened(item)));
    const auto step = stepped.size() == 2 ? parseInteger(stepped[1]).value_or(0) : 1;
    if (step < 1 || step > field.most)
        throw badInput(Tr::tr("The step in the %1 '%2' must be from 1 to %3.", field.title, shortened(item),
                              field.most));

    const bool all = stepped[0] == "*" || stepped[0] == "?";
    const int first = all ? field.least : valueOf(ends[0], field);
    int last = ends.size() == 2 ? valueOf(ends[1], field) : all || stepped.size() == 2 ? field.most : first;
    if (last == 0 && first > 0 && !field.names.empty())
        last = field.most; // fri-sun
    if (last < first)
        throw badInput(Tr::tr("The %1 '%2' runs backwards. Write it as two ranges with a comma.", field.title,
                              shortened(item)));
    for (std::int64_t value = first; value <= last; value += step)
        values.set(static_cast<std::size_t>(value));
}

Cron::Values valuesOf(const std::string& text, const Field& field)
{
    Cron::Values values;
    for (const auto& item : split(text, ',')) {
        if (item == "l" && field.takesLast)
            values.set(kLastDay);
        else
            addRange(item, field, values);
    }
    return values;
}

Strings fieldsOf(std::string_view text)
{
    static const std::map<std::string, std::string> shorthands = {
        {"@hourly", "0 * * * *"},  {"@daily", "0 0 * * *"},   {"@midnight", "0 0 * * *"},
        {"@weekly", "0 0 * * 0"},  {"@monthly", "0 0 1 * *"}, {"@yearly", "0 0 1 1 *"},
        {"@annually", "0 0 1 1 *"}};
    std::string plain = QString::fromUtf8(text).simplified().toLower().toStdString();
    if (plain.starts_with('@')) {
        if (!shorthands.contains(plain))
            throw badInput(Tr::tr("'%1' is not a schedule.", shortened(plain)) +
                           suggestion(plain, keysOf(shorthands)));
        plain = shorthands.at(plain);
    }
    Strings fields = split(plain, ' ');
    if (fields.size() != 5) {
        throw badInput(
            Tr::tr("A cron expression has five fields: minute, hour, day of the month, month and day of the "
                   "week, as in '30 6 * * mon-fri'. This one has %1.",
                   plain.empty() ? 0 : fields.size()));
    }
    return fields;
}

} // namespace

Cron::Cron(std::string_view text)
{
    const Strings fields = fieldsOf(text);
    m_minutes = valuesOf(fields[0], {Tr::tr("minute"), 0, 59});
    m_hours = valuesOf(fields[1], {Tr::tr("hour"), 0, 23});
    m_days = valuesOf(fields[2], {Tr::tr("day of the month"), 1, 31, {}, true});
    m_months = valuesOf(fields[3], {Tr::tr("month"),
                                    1,
                                    12,
                                    {"january", "february", "march", "april", "may", "june", "july", "august",
                                     "september", "october", "november", "december"}});
    m_weekdays =
        valuesOf(fields[4], {Tr::tr("day of the week"),
                             0,
                             7,
                             {"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"}});
    m_weekdays[0] = m_weekdays[0] || m_weekdays[7];
    const auto isSet = [](const std::string& field) { return field[0] != '*' && field[0] != '?'; };
    m_eitherDay = isSet(fields[2]) && isSet(fields[4]);
    if (!firstFrom(0))
        throw badInput(Tr::tr("'%1' never comes: those months have no such day.", shortened(text)));
}

bool Cron::matchesDay(std::int64_t daysSinceEpoch) const
{
    using namespace std::chrono;
    const sys_days day{days(daysSinceEpoch)};
    const year_month_day date(day);
    const bool ofMonth = m_days[static_cast<unsigned>(date.day())] ||
                         (m_days[kLastDay] && date.day() == (date.year() / date.month() / last).day());
    const bool ofWeek = m_weekdays[weekday(day).c_encoding()];
    return m_months[static_cast<unsigned>(date.month())] &&
           (m_eitherDay ? ofMonth || ofWeek : ofMonth && ofWeek);
}

std::optional<std::int64_t> Cron::firstFrom(std::int64_t wallTime) const
{
    // The longest wait is for 29 February to fall on a given weekday.
    constexpr std::int64_t kLongestWaitDays = std::int64_t{41} * 366;
    const std::int64_t today = wallTime / kDaySeconds;
    for (std::int64_t day = today; day < today + kLongestWaitDays; ++day) {
        if (!matchesDay(day))
            continue;
        const auto start = static_cast<std::size_t>(day == today ? (wallTime % kDaySeconds + 59) / 60 : 0);
        for (std::size_t minute = start; minute < kDaySeconds / 60; ++minute) {
            if (m_hours[minute / 60] && m_minutes[minute % 60])
                return day * kDaySeconds + static_cast<std::int64_t>(minute) * 60;
        }
    }
    return std::nullopt;
}

} // namespace trainyard
