#include "features/triggers/event_source.h"
#include "qt/tr.h"
#include "store/change_log.h"

// The sources that follow what happens in the workspace itself.
namespace trainyard {
namespace {

// Its cursor is the id of the last entry that it has read.
class LogSource : public EventSource {
public:
    using EventOf = std::function<TriggerEvent(const ChangeLog::Entry&)>;

    // Without `absence`, a misspelt name would wait for ever in silence.
    LogSource(ChangeLog log, EventOf eventOf, std::string absence)
        : m_log(std::move(log)), m_eventOf(std::move(eventOf)), m_absence(std::move(absence))
    {
    }

    Json cursorAt(double /*now*/) override { return m_log.lastId(); }

    SourceNews look(const Json& cursor, double now, std::size_t room) override
    {
        SourceNews seen{.cursor = cursorAt(now)};
        for (const auto& entry : m_log.after(cursor, room)) {
            seen.events.push_back(m_eventOf(entry));
            if (seen.events.size() == room)
                seen.cursor = entry.id;
        }
        if (std::exchange(m_checkedAt, seen.cursor) != seen.cursor)
            m_exists = m_log.exists();
        seen.problem = m_exists ? "" : m_absence;
        return seen;
    }

private:
    ChangeLog m_log;
    EventOf m_eventOf;
    std::string m_absence;
    Json m_checkedAt;
    bool m_exists = true;
};

std::unique_ptr<EventSource> openSuccesses(Database& database, const Json& settings)
{
    std::string pipeline = settings.at("after");
    // As a run records its file.
    std::error_code error;
    if (const fs::path file = pipeline; file.is_absolute())
        pipeline = fs::weakly_canonical(file.parent_path(), error) / file.filename();
    const auto eventOf = [](const ChangeLog::Entry& success) -> TriggerEvent {
        return {"success " + success.run,
                Tr::tr("Run %1 of %2 succeeded", success.run, success.subject),
                {{"run", success.run}},
                success.run};
    };
    return std::make_unique<LogSource>(
        ChangeLog(database, ChangeLog::Kind::Success, pipeline), eventOf,
        Tr::tr("The pipeline '%1' has not run in this workspace yet.", pipeline));
}

std::unique_ptr<EventSource> openAliasMoves(Database& database, const Json& settings)
{
    const std::string alias = settings.at("alias");
    const auto eventOf = [alias](const ChangeLog::Entry& move) -> TriggerEvent {
        return {phrase("move %1", move.id),
                Tr::tr("%1 moved to version %2", alias, move.subject),
                {{"model", phrase("%1@%2", split(alias, '@').front(), move.subject)},
                 {"version", std::stoll(move.subject)}},
                move.run};
    };
    return std::make_unique<LogSource>(ChangeLog(database, ChangeLog::Kind::AliasMove, alias), eventOf,
                                       Tr::tr("The registry has no %1 yet.", alias));
}

std::unique_ptr<EventSource> openAlerts(Database& database, const Json& settings)
{
    const std::string endpoint = settings.at("drift");
    const auto eventOf = [endpoint](const ChangeLog::Entry& alert) -> TriggerEvent {
        return {phrase("alert %1", alert.id),
                alert.text,
                {{"model", alert.subject}, {"endpoint", endpoint}, {"alert", alert.text}}};
    };
    return std::make_unique<LogSource>(ChangeLog(database, ChangeLog::Kind::Alert, endpoint), eventOf,
                                       Tr::tr("There is no endpoint '%1' yet.", endpoint));
}

} // namespace

SourceType successSource()
{
    return {openSuccesses};
}

SourceType alertSource()
{
    return {openAlerts};
}

SourceType aliasSource()
{
    return {openAliasMoves};
}

} // namespace trainyard
