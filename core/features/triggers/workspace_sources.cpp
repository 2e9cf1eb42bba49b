#include "features/triggers/event_source.h"
#include "qt/tr.h"

// The sources that follow one of the database's own logs.
namespace trainyard {
namespace {

// Its cursor is the id of the last row that it has read.
class LogSource : public EventSource {
public:
    LogSource(Database& database, const std::string& table)
        : m_database(database), m_lastIdQuery("SELECT coalesce(max(id), 0) FROM " + table)
    {
    }

    Json cursorAt(double /*now*/) override
    {
        auto last = m_database.query(m_lastIdQuery);
        last.next();
        return last.integer(0);
    }

    SourceNews look(const Json& cursor, double now, std::size_t room) override
    {
        SourceNews seen{.cursor = cursorAt(now)};
        for (auto row = rowsAfter(m_database, cursor); seen.events.size() < room && row.next();) {
            seen.events.push_back(eventOf(row));
            if (seen.events.size() == room)
                seen.cursor = row.integer(0);
        }
        if (seen.cursor != m_checkedAt)
            m_problem = problem(m_database);
        m_checkedAt = seen.cursor;
        seen.problem = m_problem;
        return seen;
    }

private:
    // In order, with the id first.
    virtual Database::Query rowsAfter(Database& database, std::int64_t id) const = 0;
    virtual TriggerEvent eventOf(const Database::Query& row) const = 0;
    // A misspelt name would otherwise wait for ever in silence.
    virtual std::string problem(Database& database) const = 0;

    Database& m_database;
    std::string m_lastIdQuery;
    Json m_checkedAt;
    std::string m_problem;
};

class SuccessSource : public LogSource {
public:
    SuccessSource(Database& database, const Json& settings)
        : LogSource(database, "successes"), m_pipeline(settings.at("after"))
    {
        // As a run records its file.
        std::error_code error;
        if (const fs::path file = m_pipeline; file.is_absolute())
            m_pipeline = fs::weakly_canonical(file.parent_path(), error) / file.filename();
    }

private:
    // A run of only a part of the pipeline is not the pipeline's success.
    Database::Query rowsAfter(Database& database, std::int64_t id) const override
    {
        return database.query(
            "SELECT successes.id, runs.id, pipeline FROM successes CROSS JOIN runs ON runs.id = "
            "successes.run CROSS JOIN submissions ON submissions.run = runs.id WHERE successes.id > ? "
            "AND ? IN (pipeline, file) AND json_extract(json, '$.until') = '' ORDER BY 1",
            id, m_pipeline);
    }

    TriggerEvent eventOf(const Database::Query& row) const override
    {
        const std::string run = row.text(1);
        return {"success " + run, Tr::tr("Run %1 of %2 succeeded", run, row.text(2)), {{"run", run}}, run};
    }

    std::string problem(Database& database) const override
    {
        return database.query("SELECT 1 FROM runs WHERE ? IN (pipeline, file)", m_pipeline).next()
                   ? ""
                   : Tr::tr("The pipeline '%1' has not run in this workspace yet.", m_pipeline);
    }

    std::string m_pipeline;
};

class AliasSource : public LogSource {
public:
    AliasSource(Database& database, const Json& settings)
        : LogSource(database, "alias_moves"), m_modelAndAlias(split(plainText(settings.at("alias")), '@'))
    {
    }

private:
    const std::string& model() const { return m_modelAndAlias.at(0); }
    const std::string& alias() const { return m_modelAndAlias.at(1); }

    // A removal has no version.
    Database::Query rowsAfter(Database& database, std::int64_t id) const override
    {
        return database.query(
            "SELECT alias_moves.id, version, run FROM alias_moves LEFT JOIN steps ON steps.id = step "
            "WHERE alias_moves.id > ? AND model = ? AND alias = ? AND version > 0 ORDER BY 1",
            id, model(), alias());
    }

    TriggerEvent eventOf(const Database::Query& row) const override
    {
        const std::int64_t version = row.integer(1);
        return {phrase("move %1", row.integer(0)),
                Tr::tr("%1@%2 moved to version %3", model(), alias(), version),
                {{"model", phrase("%1@%2", model(), version)}, {"version", version}},
                row.text(2)};
    }

    std::string problem(Database& database) const override
    {
        return database.query("SELECT 1 FROM aliases WHERE model = ? AND alias = ?", model(), alias()).next()
                   ? ""
                   : Tr::tr("The registry has no %1@%2 yet.", model(), alias());
    }

    Strings m_modelAndAlias;
};

class AlertSource : public LogSource {
public:
    AlertSource(Database& database, const Json& settings)
        : LogSource(database, "endpoint_alerts"), m_endpoint(settings.at("drift"))
    {
    }

private:
    Database::Query rowsAfter(Database& database, std::int64_t id) const override
    {
        return database.query(
            "SELECT id, model, text FROM endpoint_alerts WHERE id > ? AND endpoint = ? ORDER BY 1", id,
            m_endpoint);
    }

    TriggerEvent eventOf(const Database::Query& row) const override
    {
        return {phrase("alert %1", row.integer(0)),
                row.text(2),
                {{"model", row.text(1)}, {"endpoint", m_endpoint}, {"alert", row.text(2)}}};
    }

    std::string problem(Database& database) const override
    {
        return database.query("SELECT 1 FROM endpoints WHERE name = ?", m_endpoint).next()
                   ? ""
                   : Tr::tr("There is no endpoint '%1' yet.", m_endpoint);
    }

    std::string m_endpoint;
};

template <typename Source>
std::unique_ptr<EventSource> open(Database& database, const Json& settings)
{
    return std::make_unique<Source>(database, settings);
}

} // namespace

SourceType successSource()
{
    return {open<SuccessSource>};
}

SourceType alertSource()
{
    return {open<AlertSource>};
}

SourceType aliasSource()
{
    return {open<AliasSource>};
}

} // namespace trainyard
