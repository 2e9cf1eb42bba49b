#include "pipeline/triggers/schedule.h"

#include "base/error.h"
#include "qt/tr.h"

#include <QRegularExpression>

namespace trainyard {
namespace {

QDateTime momentOf(std::int64_t time)
{
    return QDateTime::fromSecsSinceEpoch(time, QTimeZone::utc());
}

} // namespace

std::string zoneNamed(const std::string& name)
{
    // Qt would also take GMT+2, as two hours west of Greenwich, and EST, which has no summer time.
    static const QRegularExpression form(QStringLiteral(R"(\A(UTC|[A-Z][A-Za-z]+(/[\w+-]+)+)\z)"));
    if (form.match(QString::fromStdString(name)).hasMatch() && QTimeZone(name.c_str()).isValid())
        return name;
    const std::string wanted = lowered(replaced(name, " ", "_"));
    Strings places;
    for (const QByteArray& id : QTimeZone::availableTimeZoneIds()) {
        if (!form.match(QString::fromUtf8(id)).hasMatch())
            continue;
        if (lowered(places.emplace_back(id.toStdString())) == wanted)
            return places.back();
    }
    const auto city = std::ranges::find_if(
        places, [&](const std::string& place) { return lowered(place).ends_with("/" + wanted); });
    const auto meant = city != places.end() ? *city : closestName(name, places);
    throw badInput(Tr::tr("'%1' is not a time zone.", shortened(name)) +
                   (meant ? Tr::tr(" Did you mean '%1'?", *meant)
                          : Tr::tr(" Give UTC or a place, such as Europe/Berlin or America/New_York.")));
}

Schedule::Schedule(std::string_view cron, const std::string& zone)
    : m_cron(cron), m_zone(zoneNamed(zone).c_str())
{
}

Schedule::Schedule(const Json& settings) : Schedule(plainText(settings.at("cron")), settings.at("zone"))
{
    for (const auto& [name, limit] : {std::pair("start", &m_start), {"end", &m_end}}) {
        const std::string written = settings.value(name, "");
        if (written.empty())
            continue;
        const bool isDay = written.size() == std::string_view("2027-01-01").size();
        QDateTime time = QDateTime::fromString(
            QString::fromStdString(written + (isDay && limit == &m_end ? "T23:59:59" : "")), Qt::ISODate);
        if (!time.isValid())
            throw badInput(Tr::tr("`%1` is a day or a time, such as 2027-03-28 14:05, not '%2'.", name,
                                  shortened(written)));
        if (time.timeSpec() == Qt::LocalTime)
            time.setTimeZone(m_zone);
        *limit = time.toSecsSinceEpoch();
    }
}

std::int64_t Schedule::next(std::int64_t after) const
{
    const std::int64_t time = nextUnlimited(std::max(after, m_start - 1));
    return time > m_end ? kNever : time;
}

std::int64_t Schedule::nextUnlimited(std::int64_t after) const
{
    const bool timeOfDay = !m_cron.matchesEveryHour();
    const auto offsetAt = [this](std::int64_t time) { return m_zone.offsetFromUtc(momentOf(time)); };
    // Each round looks at one stretch with a single offset. It starts at `after`, since a jump may be next.
    for (std::int64_t start = after;;) {
        const int offset = offsetAt(start);
        std::int64_t wallTime = std::max(start, after + 1) + offset;
        if (const QDateTime began = m_zone.previousTransition(momentOf(start + 1)).atUtc;
            timeOfDay && began.isValid()) {
            const std::int64_t change = began.toSecsSinceEpoch();
            wallTime = std::max(wallTime, change + offsetAt(change - 1));
        }
        const auto match = m_cron.firstFrom(wallTime);
        if (!match)
            throw badInput(Tr::tr("The schedule has no further time."));
        const QDateTime ends = m_zone.nextTransition(momentOf(start)).atUtc;
        if (!ends.isValid() || *match - offset < ends.toSecsSinceEpoch())
            return *match - offset;
        start = ends.toSecsSinceEpoch();
        if (timeOfDay && *match < start + offsetAt(start))
            return start;
    }
}

std::vector<std::int64_t> Schedule::latest(std::int64_t after, std::int64_t until, std::size_t limit) const
{
    for (auto span = static_cast<std::int64_t>(60 * limit);; span *= 2) {
        const std::int64_t from = std::max(after, until - span);
        std::vector<std::int64_t> times;
        for (std::int64_t time = next(from); time <= until; time = next(time))
            times.push_back(time);
        if (times.size() > limit)
            times.erase(times.begin(), times.end() - static_cast<std::ptrdiff_t>(limit));
        if (times.size() == limit || from == after)
            return times;
    }
}

std::string Schedule::text(std::int64_t time) const
{
    const QDateTime local = momentOf(time).toTimeZone(m_zone);
    const int minutes = std::abs(local.offsetFromUtc()) / 60;
    return (local.toString(QStringLiteral("yyyy-MM-ddTHH:mm:ss")) +
            QString::asprintf("%c%02d:%02d", local.offsetFromUtc() < 0 ? '-' : '+', minutes / 60,
                              minutes % 60))
        .toStdString();
}

std::vector<api::ScheduledTime> Schedule::upcoming(double after) const
{
    std::vector<api::ScheduledTime> times;
    for (auto time = static_cast<std::int64_t>(after); times.size() < 5;) {
        time = next(time);
        if (time == kNever)
            break;
        times.push_back({time, text(time)});
    }
    return times;
}

} // namespace trainyard
