#include "store/run_store.h"

#include "base/text.h"
#include "store/listings.h"

namespace trainyard {
namespace {

const std::string kSelectRuns =
    "SELECT id, pipeline, file, params, retry_of, state, reason, cancelling, started, ended, "
    "source, name, note, tags, project, pausing, waited, waiting_since, fork_of FROM runs WHERE NOT deleted ";
// Those that a step, or another run of MLflow's, has opened, as a grid search does for each candidate.
const std::string kWithoutChildRuns =
    "AND NOT EXISTS (SELECT 1 FROM run_rights WHERE run = runs.id AND parent != '') AND (source = 'pipeline' "
    "OR instr(tags, '\"mlflow.parentRunId\":') = 0) ";
const std::string kSelectSteps =
    "SELECT id, run, name, position, uses, workers, links, state, reason, attempts, origin, progress, "
    "started, ended, key_parts, outputs, remarks, roles FROM steps ";

int smallInteger(const Database::Query& row, int column)
{
    return static_cast<int>(row.integer(column));
}

std::vector<RunRecord> runsFrom(Database::Query row)
{
    std::vector<RunRecord> runs;
    while (row.next()) {
        runs.push_back({row.text(0), row.text(1), row.text(2), row.json(3), row.text(4),
                        stateNamed(row.text(5)), row.text(6), row.integer(7) != 0, row.number(8),
                        row.number(9), row.text(10), row.text(11), row.text(12), row.json(13), row.text(14),
                        row.integer(15) != 0, row.number(16), row.number(17), row.json(18)});
    }
    return runs;
}

std::vector<StepRecord> stepsFrom(Database::Query row)
{
    std::vector<StepRecord> steps;
    while (row.next()) {
        const Json outputs = row.json(15);
        steps.push_back(
            {row.integer(0), row.text(1), row.text(2), smallInteger(row, 3), row.text(4),
             smallInteger(row, 5), row.json(6), stateNamed(row.text(7)), row.text(8), smallInteger(row, 9),
             row.integer(10), row.number(11), row.number(12), row.number(13), row.json(14),
             outputs.is_null() ? Artifacts() : outputs.get<Artifacts>(), row.json(16), row.json(17)});
    }
    return steps;
}

template <typename Record>
std::optional<Record> firstOf(std::vector<Record> records)
{
    return records.empty() ? std::nullopt : std::optional(std::move(records.front()));
}

} // namespace

void RunStore::create(const RunRecord& run, const Json& submission, const std::vector<StepRecord>& steps)
{
    m_database.transaction([&] {
        m_database.execute(
            "INSERT INTO runs (id, pipeline, file, params, retry_of, state, reason, cancelling, "
            "started, ended, source, name, tags, project, fork_of) VALUES (?, ?, ?, ?, ?, ?, '', 0, ?, 0, ?, "
            "?, ?, ?, ?)",
            run.id, run.pipeline, run.file, run.params, run.retryOf, stateName(run.state), run.started,
            run.source, run.name, run.tags, run.project, run.forkOf);
        if (Json stored = submission; !stored.is_null()) {
            storeListings(m_database, stored);
            m_database.execute("INSERT INTO submissions VALUES (?, ?)", run.id, stored);
        }
        for (StepRecord step : steps) {
            step.run = run.id;
            add(step, run.pipeline);
        }
    });
}

void RunStore::add(StepRecord& step, const std::string& pipeline)
{
    step.id = m_database.insert("INSERT INTO steps (run, pipeline, name, position, uses, workers, links, "
                                "state, reason, roles) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                                step.run, pipeline, step.name, step.position, step.uses, step.workers,
                                step.links, stateName(step.state), step.reason, step.roles);
}

void RunStore::save(const RunRecord& run)
{
    m_database.execute("UPDATE runs SET state = ?, reason = ?, cancelling = ?, started = ?, ended = ?, "
                       "pausing = ?, waited = ?, waiting_since = ? WHERE id = ?",
                       stateName(run.state), run.reason, static_cast<int>(run.cancelling), run.started,
                       run.ended, static_cast<int>(run.pausing), run.waited, run.waitingSince, run.id);
}

void RunStore::saveLabels(const RunRecord& run)
{
    m_database.execute("UPDATE runs SET name = ?, note = ?, tags = ?, project = ? WHERE id = ?", run.name,
                       run.note, run.tags, run.project, run.id);
}

void RunStore::save(const StepRecord& step)
{
    m_database.execute(
        "UPDATE steps SET state = ?, reason = ?, attempts = ?, origin = nullif(?, 0), "
        "progress = ?, started = ?, "
        "ended = ?, key_parts = ?, outputs = ?, remarks = ?, workers = ?, links = ?, roles = ? WHERE id = ?",
        stateName(step.state), step.reason, step.attempts, step.origin, step.progress, step.started,
        step.ended, step.keyParts, Json(step.outputs), step.details, step.workers, step.links, step.roles,
        step.id);
}

void RunStore::save(const AttemptRecord& attempt)
{
    m_database.execute("INSERT OR REPLACE INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", attempt.step,
                       attempt.number, attempt.rendezvousPort, stateName(attempt.state), attempt.reason,
                       attempt.started, attempt.ended, attempt.placement);
}

std::optional<RunRecord> RunStore::findRun(const std::string& id)
{
    return firstOf(runsFrom(m_database.query(kSelectRuns + "AND id = ?", id)));
}

RunRecord RunStore::run(const std::string& reference)
{
    if (auto exact = findRun(reference))
        return *exact;
    const auto matches =
        reference == "latest"
            ? runsFrom(m_database.query(kSelectRuns + kWithoutChildRuns + "ORDER BY sequence DESC LIMIT 1"))
            : runsFrom(m_database.query(kSelectRuns + "AND id > ?1 AND id < ?1 || '~' LIMIT 2", reference));
    if (matches.empty())
        throw Error(ErrorCode::NotFound, phrase("There is no run '%1'.", reference));
    if (matches.size() > 1)
        throw badInput(phrase("Several runs start with '%1'.", reference));
    return matches.front();
}

std::vector<RunRecord> RunStore::runs(std::int64_t limit, std::int64_t offset)
{
    return runsFrom(m_database.query(kSelectRuns + "ORDER BY sequence DESC LIMIT ? OFFSET ?", limit, offset));
}

std::vector<RunRecord> RunStore::unfinishedRuns()
{
    return runsFrom(m_database.query(kSelectRuns + "AND ended = 0 ORDER BY sequence"));
}

std::map<std::string, std::int64_t> RunStore::numbers()
{
    std::map<std::string, std::int64_t> found;
    for (auto row = m_database.query(
             "SELECT id, row_number() OVER (PARTITION BY pipeline ORDER BY sequence) FROM runs");
         row.next();)
        found.emplace(row.text(0), row.integer(1));
    return found;
}

Json RunStore::submission(const std::string& run)
{
    auto row = m_database.query("SELECT json FROM submissions WHERE run = ?", run);
    Json stored = row.next() ? row.json(0) : Json();
    expandListings(m_database, stored);
    return stored;
}

std::vector<StepRecord> RunStore::steps(const std::string& run)
{
    return stepsFrom(m_database.query(kSelectSteps + "WHERE run = ? ORDER BY position", run));
}

StepRecord RunStore::step(const std::string& run, const std::string& name)
{
    if (auto found =
            firstOf(stepsFrom(m_database.query(kSelectSteps + "WHERE run = ? AND name = ?", run, name))))
        return *found;
    Strings names;
    for (const auto& other : steps(run))
        names.push_back(other.name);
    throw Error(ErrorCode::NotFound,
                phrase("Run %1 has no step '%2'.%3", run, name, suggestion(name, names)));
}

StepRecord RunStore::step(std::int64_t id)
{
    return stepsFrom(m_database.query(kSelectSteps + "WHERE id = ?", id)).at(0);
}

std::vector<StepRecord> RunStore::retriedSteps(const RunRecord& run, const std::string& name)
{
    constexpr int kMostRuns = 100;
    std::vector<StepRecord> steps;
    auto earlier = findRun(run.retryOf);
    for (int count = 0; earlier && earlier->ended > 0 && count < kMostRuns; ++count) {
        std::ranges::move(
            stepsFrom(m_database.query(kSelectSteps + "WHERE run = ? AND name = ?", earlier->id, name)),
            std::back_inserter(steps));
        earlier = findRun(earlier->retryOf);
    }
    return steps;
}

std::vector<AttemptRecord> RunStore::attempts(std::int64_t step)
{
    std::vector<AttemptRecord> attempts;
    auto row = m_database.query(
        "SELECT number, rendezvous_port, state, reason, started, ended, placement FROM attempts "
        "WHERE step = ? ORDER BY number",
        step);
    while (row.next())
        attempts.push_back({step, smallInteger(row, 0), smallInteger(row, 1), stateNamed(row.text(2)),
                            row.text(3), row.number(4), row.number(5), row.json(6)});
    return attempts;
}

void RunStore::rememberResult(const StepRecord& step, const std::string& key)
{
    for (const auto& output : step.outputs)
        m_database.execute("INSERT OR IGNORE INTO artifacts VALUES (?, ?)", output.second.digest, step.id);
    if (!key.empty())
        m_database.execute("INSERT OR REPLACE INTO cache VALUES (?, ?)", key, step.id);
}

std::optional<StepRecord> RunStore::cachedResult(const std::string& key)
{
    return firstOf(
        stepsFrom(m_database.query(kSelectSteps + "WHERE id = (SELECT step FROM cache WHERE key = ?)", key)));
}

std::optional<StepRecord> RunStore::lastResult(const std::string& pipeline, const std::string& file,
                                               const std::string& name)
{
    auto found = firstOf(stepsFrom(m_database.query(
        kSelectSteps + "WHERE pipeline = ? AND name = ? AND key_parts != '' AND ended > 0 AND ? IN ('', "
                       "(SELECT file FROM runs WHERE runs.id = run)) ORDER BY id DESC LIMIT 1",
        pipeline, name, file)));
    return found || file.empty() ? found : lastResult(pipeline, {}, name);
}

std::optional<StepRecord> RunStore::firstMakerOf(const std::string& digest)
{
    // A study only passes on what its best trial made.
    return firstOf(stepsFrom(
        m_database.query(kSelectSteps + "WHERE id = (SELECT min(step) FROM artifacts WHERE digest = ? "
                                        "AND step NOT IN (SELECT step FROM studies))",
                         digest)));
}

bool RunStore::isTaken(const std::string& id)
{
    return m_database.query("SELECT 1 FROM runs WHERE id = ?", id).next();
}

double RunStore::startOf(const std::string& id)
{
    auto row = m_database.query("SELECT started FROM runs WHERE id = ?", id);
    return row.next() ? row.number(0) : 0;
}

std::vector<StepRecord> RunStore::remove(const std::string& run)
{
    m_database.execute("UPDATE runs SET deleted = 1, name = '', note = '', tags = '{}' WHERE id = ?", run);
    std::vector<StepRecord> unneeded;
    for (auto row = m_database.query(
             "SELECT DISTINCT working.id FROM steps own JOIN steps working ON working.id = "
             "coalesce(own.origin, own.id) "
             "JOIN runs ON runs.id = working.run WHERE own.run = ? AND deleted AND NOT EXISTS (SELECT 1 FROM "
             "steps user "
             "JOIN runs ON runs.id = user.run WHERE user.origin = working.id AND NOT deleted)",
             run);
         row.next();)
        unneeded.push_back(step(row.integer(0)));
    for (const auto& gone : unneeded)
        m_database.execute("DELETE FROM cache WHERE step = ?", gone.id);
    return unneeded;
}

std::vector<std::pair<std::string, std::int64_t>> RunStore::workingSteps(const std::string& run)
{
    std::vector<std::pair<std::string, std::int64_t>> found;
    for (auto row = m_database.query(
             "SELECT name, coalesce(origin, id) FROM steps WHERE run = ? ORDER BY position", run);
         row.next();)
        found.emplace_back(row.text(0), row.integer(1));
    return found;
}

std::optional<std::string> RunStore::nameOfStep(const std::string& run, std::int64_t step, int attempt)
{
    auto row = m_database.query(
        "SELECT name FROM steps WHERE id = ? AND run = ? AND ? BETWEEN 1 AND attempts", step, run, attempt);
    return row.next() ? std::optional(row.text(0)) : std::nullopt;
}

} // namespace trainyard
