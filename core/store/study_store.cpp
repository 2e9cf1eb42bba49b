#include "store/study_store.h"

#include <algorithm>
#include <array>

namespace trainyard {
namespace {

constexpr std::array<std::string_view, 5> kOutcomeNames = {"open", "stopping", "succeeded", "stopped",
                                                           "failed"};

std::vector<std::int64_t> firstColumn(Database::Query rows)
{
    std::vector<std::int64_t> ids;
    while (rows.next())
        ids.push_back(rows.integer(0));
    return ids;
}

} // namespace

void StudyStore::create(const StudyRecord& study)
{
    m_database.execute("INSERT INTO studies VALUES (?, ?, ?)", study.step, study.key, study.tuning);
}

void StudyStore::save(std::int64_t study, const TrialRecord& trial)
{
    m_database.execute("INSERT OR REPLACE INTO trials VALUES (?, ?, ?, ?, ?, nullif(?, 0), ?, ?, ?)", study,
                       trial.number, trial.values,
                       std::string(kOutcomeNames.at(static_cast<std::size_t>(trial.outcome))), trial.reason,
                       trial.step, trial.value, trial.reports, Json(trial.lows));
}

std::optional<StudyRecord> StudyStore::find(std::int64_t step)
{
    auto row = m_database.query("SELECT key, tuning FROM studies WHERE step = ?", step);
    return row.next() ? std::optional(StudyRecord{step, row.text(0), row.json(1)}) : std::nullopt;
}

std::vector<TrialRecord> StudyStore::trials(std::int64_t study)
{
    std::vector<TrialRecord> found;
    for (auto row = m_database.query("SELECT number, parameters, outcome, reason, step, value, reports, lows "
                                     "FROM trials WHERE study = ? ORDER BY number",
                                     study);
         row.next();) {
        found.push_back({static_cast<int>(row.integer(0)), row.json(1),
                         static_cast<TrialOutcome>(std::ranges::find(kOutcomeNames, row.bytes(2)) -
                                                   kOutcomeNames.begin()),
                         row.text(3), row.integer(4), row.number(5), row.integer(6)});
        row.json(7).get_to(found.back().lows);
    }
    return found;
}

std::optional<std::int64_t> StudyStore::furthestWith(const std::string& key)
{
    auto row = m_database.query(
        "SELECT studies.step FROM studies JOIN steps ON steps.id = studies.step JOIN runs ON runs.id = run "
        "WHERE key = ? AND NOT deleted "
        "ORDER BY (SELECT count(*) FROM trials WHERE study = studies.step) DESC, studies.step DESC LIMIT 1",
        key);
    return row.next() ? std::optional(row.integer(0)) : std::nullopt;
}

std::vector<std::int64_t> StudyStore::tunedSteps(std::int64_t limit)
{
    return firstColumn(m_database.query(
        "SELECT steps.id FROM steps JOIN studies ON studies.step = coalesce(origin, steps.id) "
        "JOIN runs ON runs.id = run WHERE NOT deleted ORDER BY steps.id DESC LIMIT ?",
        limit));
}

std::vector<std::int64_t> StudyStore::tunedStepsOf(const std::string& run)
{
    return firstColumn(
        m_database.query("SELECT id FROM steps JOIN studies ON studies.step = coalesce(origin, id) "
                         "WHERE run = ? ORDER BY id",
                         run));
}

} // namespace trainyard
