#include "features/triggers/times.h"
#include "pipeline/triggers/schedule.h"
#include "pipeline/triggers/trigger.h"
#include "support/checks.h"

#include <ctime>
#include <random>
#include <set>

using namespace trainyard;

namespace {

Strings timesAfter(const char* start, const std::string& cron, const std::string& zone, std::size_t count)
{
    const Schedule schedule(cron, zone);
    Strings texts;
    for (std::int64_t time = timeOf(start); texts.size() < count;)
        texts.push_back(schedule.text(time = schedule.next(time)));
    return texts;
}

struct WallTimes {
    std::set<int> minutes;
    std::set<int> hours;
    std::set<int> weekdays;

    bool match(std::time_t wall) const
    {
        std::tm parts = {};
        ::gmtime_r(&wall, &parts);
        return minutes.contains(parts.tm_min) && hours.contains(parts.tm_hour) &&
               weekdays.contains(parts.tm_wday);
    }
};

// Watches the C library's wall clock minute by minute, as a cron daemon does.
std::vector<std::int64_t> byWatchingTheClock(const WallTimes& wanted, std::int64_t after, std::int64_t until)
{
    std::vector<std::int64_t> times;
    std::time_t furthest = 0;
    for (std::time_t time = after - 7200; time <= until; time += 60) {
        std::tm parts = {};
        ::localtime_r(&time, &parts);
        const std::time_t wall = time + parts.tm_gmtoff;
        bool due = wanted.hours.size() == 24 && wanted.match(wall);
        for (furthest = furthest == 0 ? wall : furthest; furthest < wall && wanted.hours.size() < 24;)
            due = wanted.match(furthest += 60) || due;
        if (due && time > after)
            times.push_back(time);
    }
    return times;
}

} // namespace

class CronTest : public QObject {
    Q_OBJECT

private slots:
    void expressionsMeanWhatCronMeans()
    {
        const auto days = [](const std::string& cron) {
            Strings texts = timesAfter("2027-12-30T12:00:00Z", cron, "UTC", 3);
            for (auto& text : texts)
                text = text.substr(2, 14);
            return join(texts, " ");
        };
        CHECK_EQUAL(days("*/20 * * * *"), "27-12-30T12:20 27-12-30T12:40 27-12-30T13:00");
        CHECK_EQUAL(days("  30\t06 * * MON-Fri "), "27-12-31T06:30 28-01-03T06:30 28-01-04T06:30");
        CHECK_EQUAL(days("@monthly"), "28-01-01T00:00 28-02-01T00:00 28-03-01T00:00");
        CHECK_EQUAL(days("0 0 L * ?"), "27-12-31T00:00 28-01-31T00:00 28-02-29T00:00");
        CHECK_EQUAL(days("0 0 31 * *"), "27-12-31T00:00 28-01-31T00:00 28-03-31T00:00");
        CHECK_EQUAL(days("0 0 29 feb *"), "28-02-29T00:00 32-02-29T00:00 36-02-29T00:00");
        CHECK_EQUAL(days("0 0 * * 7"), days("0 0 * * sunday"));
        CHECK_EQUAL(days("0 0 * * fri-sun"), "27-12-31T00:00 28-01-01T00:00 28-01-02T00:00");
        CHECK_EQUAL(days("5/30 9-17/8 * * *"), "27-12-30T17:05 27-12-30T17:35 27-12-31T09:05");
        // With both day fields set, either is enough; a field that starts with * does not count as set.
        CHECK_EQUAL(days("0 0 4 * fri"), "27-12-31T00:00 28-01-04T00:00 28-01-07T00:00");
        CHECK_EQUAL(days("0 0 */2 * fri"), "27-12-31T00:00 28-01-07T00:00 28-01-21T00:00");
    }

    void mistakesAreNamed()
    {
        for (const auto& [cron, message] :
             std::map<std::string, std::string>{{"", "This one has 0"},
                                                {"0 0 6 * * *", "This one has 6"},
                                                {"60 * * * *", "minute goes from 0 to 59"},
                                                {"0 24 * * *", "hour goes from 0 to 23"},
                                                {"0 0 0 * *", "day of the month goes from 1"},
                                                {"0 0 * * mo", "cannot be 'mo'"},
                                                {"*/0 * * * *", "step"},
                                                {"*/90 * * * *", "step"},
                                                {"1,,2 * * * *", "should look like"},
                                                {"0 22-2 * * *", "backwards"},
                                                {"0 0 30 2 *", "never comes"},
                                                {"@dayly", "@daily"}}) {
            const std::string text = cron;
            CHECK_CONTAINS(errorOf([&] { Schedule(text, "UTC").next(0); }), message);
        }
    }

    void zonesAreExplicitAndUnambiguous()
    {
        CHECK_EQUAL(zoneNamed("america/new york"), "America/New_York");
        CHECK_EQUAL(zoneNamed("utc"), "UTC");
        CHECK_CONTAINS(errorOf([] { zoneNamed("Berlin"); }), "Did you mean 'Europe/Berlin'");
        for (const auto* unclear :
             {"GMT+2", "EST", "CEST", "+02:00", "Europe/../UTC", "Europe", "Mars/Olympus"})
            CHECK_CONTAINS(errorOf([&] { zoneNamed(unclear); }), "is not a time zone");

        const auto sourceOf = [](const Json& source) {
            return Trigger::fromJson(
                       {{"name", "a"}, {"file", "/a.yaml"}, {"kind", "schedule"}, {"source", source}})
                .source;
        };
        CHECK_CONTAINS(errorOf([&] { sourceOf({{"cron", "@daily"}}); }), "needs a time zone");
        CHECK_EQUAL(sourceOf({{"cron", "TZ=Asia/Tokyo 0 9 * * *"}}),
                    sourceOf({{"cron", "0 9 * * *"}, {"zone", "Asia/Tokyo"}}));
        CHECK_CONTAINS(errorOf([&] { sourceOf({{"cron", "CRON_TZ=Asia/Tokyo @daily"}, {"zone", "UTC"}}); }),
                       "two time zones");
    }

    void aTimeOfDayComesOnceWhenTheClocksChange()
    {
        CHECK_EQUAL(
            timesAfter("2027-03-13T00:00:00Z", "30 2 * * *", "America/New_York", 3),
            Strings{"2027-03-13T02:30:00-05:00", "2027-03-14T03:00:00-04:00", "2027-03-15T02:30:00-04:00"});
        CHECK_EQUAL(timesAfter("2027-11-06T12:00:00Z", "30 1 * * *", "America/New_York", 2),
                    Strings{"2027-11-07T01:30:00-04:00", "2027-11-08T01:30:00-05:00"});
        CHECK_EQUAL(
            timesAfter("2027-11-07T05:00:00Z", "30 * * * *", "America/New_York", 3),
            Strings{"2027-11-07T01:30:00-04:00", "2027-11-07T01:30:00-05:00", "2027-11-07T02:30:00-05:00"});
        CHECK_EQUAL(timesAfter("2027-03-14T06:59:59Z", "30 2 * * *", "America/New_York", 1),
                    Strings{"2027-03-14T03:00:00-04:00"});
        CHECK_EQUAL(timesAfter("2041-03-30T12:00:00Z", "30 2 * * *", "Europe/Berlin", 1),
                    Strings{"2041-03-31T03:00:00+02:00"});
    }

    void randomSchedulesAgreeWithWatchingTheClock()
    {
        std::mt19937 random(7);
        const auto some = [&](int range, unsigned most, Strings& fields) {
            std::set<int> values;
            Strings texts;
            for (auto count = 1 + random() % most; count > 0; --count)
                texts.push_back(
                    toText(*values.insert(static_cast<int>(random() % static_cast<unsigned>(range))).first));
            fields.push_back(join(texts, ","));
            return values;
        };
        // Among them a change of half an hour, and one at midnight.
        for (const auto* zone :
             {"Europe/Berlin", "America/New_York", "Australia/Lord_Howe", "America/Santiago"}) {
            qputenv("TZ", zone);
            ::tzset();
            QDateTime change = QDateTime::fromSecsSinceEpoch(timeOf("2027-01-01T00:00:00Z"));
            for (int round = 0; round < 40; ++round) {
                if (round % 10 == 0)
                    change = QTimeZone(zone).nextTransition(change).atUtc;
                Strings fields;
                const WallTimes wanted{some(60, 3, fields),
                                       round % 2 == 0 ? some(4, 3, fields) : some(24, 200, fields),
                                       some(7, 20, fields)};
                const std::string cron = phrase("%1 %2 * * %3", fields[0], fields[1], fields[2]);
                const std::int64_t after =
                    change.toSecsSinceEpoch() + 60 * (static_cast<std::int64_t>(random() % 300) - 240);
                const std::int64_t until = after + 100'000;
                QVERIFY2(Schedule(cron, zone).latest(after, until, 1000) ==
                             byWatchingTheClock(wanted, after, until),
                         phrase("%1 in %2 after %3", cron, zone, after).c_str());
            }
        }
    }

    void aStartAndAnEndAreInTheSchedulesZoneAndBothCount()
    {
        Json settings = {{"cron", "0 0,23 * * *"},
                         {"zone", "Asia/Tokyo"},
                         {"start", "2027-03-01 23:00"},
                         {"end", "2027-03-02"}};
        const Schedule schedule(settings);
        Strings times;
        for (const std::int64_t time : schedule.latest(0, timeOf("2028-01-01T00:00:00Z"), 10))
            times.push_back(schedule.text(time));
        CHECK_EQUAL(times, Strings{"2027-03-01T23:00:00+09:00", "2027-03-02T00:00:00+09:00",
                                   "2027-03-02T23:00:00+09:00"});
        QCOMPARE(schedule.next(timeOf("2027-03-03T00:00:00Z")), Schedule::kNever);
        settings["end"] = "soon";
        CHECK_CONTAINS(errorOf([&] { return Schedule(settings); }), "`end` is a day or a time");
    }

    void theLatestOfDecadesAreFoundFromTheEnd()
    {
        const std::int64_t end = timeOf("2027-06-01T00:00:00Z");
        CHECK_EQUAL(Schedule("* * * * *", "Europe/Berlin").latest(0, end, 2), Json::array({end - 60, end}));
    }
};

QTEST_GUILESS_MAIN(CronTest)
#include "test_cron.moc"
