#include "store/upkeep/needs.h"

#include "base/clock.h"
#include "base/content/digest.h"

namespace trainyard {
namespace {

// Every other table keeps what it names, so that a new one is safe without being known here.
const Strings kTablesOfThePast = {
    "alerts",        "artifacts",      "attempts", "audit",      "blocks",   "cache",        "chunks",
    "file_cursors",  "firings",        "gpu_use",  "host_slots", "listings", "logged_files", "logged_params",
    "model_history", "resumes",        "runs",     "series",     "steps",    "studies",      "submissions",
    "trials",        "blocked_models", "notices",  "media"};

void addDigests(std::string_view text, Names& digests)
{
    constexpr std::string_view kDigits = "0123456789abcdef";
    for (auto start = text.find_first_of(kDigits); start != std::string_view::npos;) {
        const auto end = text.find_first_not_of(kDigits, start);
        if (const auto word = text.substr(start, end - start); isDigest(word))
            digests.emplace(word);
        start = text.find_first_of(kDigits, end);
    }
}

template <typename... Values>
Strings textsOf(Database& database, const std::string& sql, const Values&... values)
{
    Strings texts;
    for (auto row = database.query(sql, values...); row.next();)
        texts.push_back(row.text(0));
    return texts;
}

} // namespace

StoredNeeds needsOf(Database& database, double cutoff)
{
    StoredNeeds needs;
    // A retry resumes from the checkpoints of the runs before it.
    const Strings neededRuns = textsOf(database, R"(
        WITH RECURSIVE live (id) AS (
            SELECT id FROM runs WHERE ended = 0 UNION SELECT retry_of FROM runs JOIN live USING (id))
        SELECT id FROM live
        UNION SELECT id FROM runs WHERE ended >= ? AND NOT deleted
        UNION SELECT run FROM steps WHERE id IN (SELECT step FROM model_versions UNION SELECT step FROM evaluations))",
                                       cutoff);
    for (auto& run : textsOf(database, "SELECT id FROM runs"))
        needs.runs.insert(std::move(run));
    needs.expiredRuns = needs.runs;
    const auto keep = [&](Database::Query rows) {
        while (rows.next())
            addDigests(rows.bytes(0), needs.digests);
    };
    for (const auto& run : neededRuns) {
        keep(database.query("SELECT outputs || key_parts FROM steps WHERE run = ?", run));
        keep(database.query("SELECT json FROM submissions WHERE run = ?", run));
        needs.expiredRuns.erase(run);
        // A cached step shows the logs and files of the one that did the work.
        for (const auto& origin : textsOf(
                 database,
                 "SELECT DISTINCT run FROM steps WHERE id IN (SELECT origin FROM steps WHERE run = ?)", run))
            needs.expiredRuns.erase(origin);
    }
    // A backup reads a database that has not been migrated yet.
    const Strings tables = textsOf(database, "SELECT name FROM sqlite_schema WHERE type = 'table'");
    for (const auto& listing :
         contains(tables, "listings") ? textsOf(database, "SELECT digest FROM listings") : Strings()) {
        if (needs.digests.contains(listing))
            keep(database.query("SELECT json FROM listings WHERE digest = ?", listing));
    }
    // What a script has logged cannot be made again.
    keep(database.query("SELECT digest FROM logged_files"));
    if (contains(tables, "media"))
        keep(database.query("SELECT digest FROM media WHERE digest != ''"));
    for (const auto& table : tables) {
        if (contains(kTablesOfThePast, table))
            continue;
        for (const auto& column : textsOf(database, "SELECT name FROM pragma_table_info(?)", table))
            keep(database.query(phrase(R"(SELECT "%1" FROM "%2")", column, table)));
    }
    for (auto live = database.query("SELECT id, started, state FROM runs WHERE ended = 0"); live.next();) {
        needs.liveRuns.insert(live.text(0));
        // The rows of a paused run name all that it needs.
        if (live.text(2) != "paused")
            needs.firstLiveStart = std::min(needs.firstLiveStart, live.number(1));
    }
    for (auto old = database.query(
             "SELECT run, steps.name FROM runs JOIN steps ON run = runs.id WHERE runs.ended > 0 "
             "AND runs.ended < ? AND steps.state = 'succeeded' AND uses LIKE 'train.%'",
             cutoff);
         old.next();)
        needs.expiredHistories.emplace_back(old.text(0), old.text(1));
    return needs;
}

double collectedBefore(Database& database)
{
    // The first release did not record its collections.
    auto row = database.query("SELECT value FROM settings WHERE name = 'collected_before'");
    return row.next() ? row.number(0) : HUGE_VAL;
}

void noteCollection(Database& database, double cutoff)
{
    // Rounded up, since a setting is text.
    database.execute(
        "UPDATE settings SET value = ?1 WHERE name = 'collected_before' AND CAST(value AS REAL) < ?1",
        cutoff + 1e-4);
}

Promised registeredArtifacts(Database& database)
{
    Promised promised;
    for (auto row = database.query("SELECT digest, model, version FROM model_versions"); row.next();)
        promised.emplace(row.text(0), phrase("the model %1@%2", row.text(1), row.integer(2)));
    for (auto row = database.query("SELECT digest, model, version FROM evaluations"); row.next();)
        promised.emplace(row.text(0), phrase("an evaluation of %1@%2", row.text(1), row.integer(2)));
    std::erase_if(promised, [](const auto& artifact) { return !isDigest(artifact.first); });
    return promised;
}

Promised promisedArtifacts(Database& database)
{
    Promised promised = registeredArtifacts(database);
    for (auto row =
             database.query("SELECT digest, path, run FROM logged_files JOIN steps ON steps.id = step");
         row.next();)
        promised.emplace(row.text(0), phrase("the file %1 that run %2 logged", row.text(1), row.text(2)));
    // A backup's database may be older than the table.
    if (database.query("SELECT 1 FROM sqlite_schema WHERE name = 'media'").next()) {
        for (auto row = database.query("SELECT digest, media.name, run FROM media JOIN steps ON steps.id = "
                                       "step WHERE digest != ''");
             row.next();)
            promised.emplace(row.text(0),
                             phrase("the media %1 that run %2 logged", row.text(1), row.text(2)));
    }
    for (const auto& output : outputsOfRunsSince(database, collectedBefore(database)))
        promised.emplace(output.digest,
                         phrase("the output %1.%2 of run %3", output.step, output.port, output.run));
    return promised;
}

std::vector<StepOutput> outputsOfRunsSince(Database& database, double time)
{
    std::vector<StepOutput> outputs;
    for (auto row = database.query(R"(
            SELECT json_extract(output.value, '$.digest'), run, steps.name, output.key
            FROM runs JOIN steps ON run = runs.id, json_each(nullif(outputs, '')) output
            WHERE (runs.ended = 0 OR runs.ended >= ?) AND NOT deleted)",
                                   time);
         row.next();) {
        if (isDigest(row.bytes(0)))
            outputs.push_back({row.text(0), row.text(1), row.text(2), row.text(3)});
    }
    return outputs;
}

void failStepWithLostOutput(Database& database, const StepOutput& output, const std::string& reason)
{
    database.transaction([&] {
        database.execute("DELETE FROM cache WHERE step = (SELECT id FROM steps WHERE run = ? AND name = ?)",
                         output.run, output.step);
        database.execute(
            "UPDATE steps SET state = 'failed', reason = ?, outputs = '' WHERE run = ? AND name = ?", reason,
            output.run, output.step);
        failUnfinished(database, output.run, reason);
        database.execute("UPDATE runs SET state = 'failed', reason = ? WHERE id = ?",
                         phrase("%1: %2", output.step, reason), output.run);
    });
}

void failUnfinished(Database& database, const std::string& run, const std::string& reason)
{
    for (const auto* sql :
         {"UPDATE steps SET state = iif(state IN ('running', 'paused'), 'failed', 'skipped'), reason = ?, "
          "ended = ? "
          "WHERE state IN ('pending', 'queued', 'running', 'paused') AND ? IN ('', run)",
          "UPDATE attempts SET state = 'failed', reason = ?, ended = ? "
          "WHERE ended = 0 AND ? IN ('', (SELECT run FROM steps WHERE id = step))",
          "UPDATE runs SET state = 'failed', reason = ?, ended = ? WHERE ended = 0 AND ? IN ('', id)"})
        database.execute(sql, reason, now(), run);
}

} // namespace trainyard
