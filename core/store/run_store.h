#pragma once

#include "store/database.h"
#include "store/records.h"

#include <optional>

namespace trainyard {

// Runs, their steps and attempts, and the cache that points into them.
class RunStore {
public:
    explicit RunStore(Database& database) : m_database(database) {}

    void create(const RunRecord& run, const Json& submission, const std::vector<StepRecord>& steps);
    // Adds a step that is created during the run, such as a group's step or a study's trial. Sets the step's
    // id.
    void add(StepRecord& step, const std::string& pipeline);
    // Saves the run's state and times. The name, note and tags change independently, so saveLabels() saves
    // those.
    void save(const RunRecord& run);
    void saveLabels(const RunRecord& run);
    void save(const StepRecord& step);
    void save(const AttemptRecord& attempt);

    std::optional<RunRecord> findRun(const std::string& id);
    // These two also know deleted runs.
    bool isTaken(const std::string& id);
    double startOf(const std::string& id);
    // Takes an id, the start of one, or "latest", which is never a child run.
    // Throws when that is not exactly one run.
    RunRecord run(const std::string& reference);
    // Newest first.
    std::vector<RunRecord> runs(std::int64_t limit, std::int64_t offset = 0);
    std::vector<RunRecord> unfinishedRuns();
    // Each run's place among the runs of its pipeline, from 1, by id. Deleting a run changes no other's.
    std::map<std::string, std::int64_t> numbers();
    Json submission(const std::string& run);

    // Marks the run as deleted. Returns the steps that no run shows any longer, whose cache entries are gone
    // too.
    std::vector<StepRecord> remove(const std::string& run);

    std::vector<StepRecord> steps(const std::string& run);
    // Returns each step's name, with the id of the step that did its work, which differs for a cached step.
    std::vector<std::pair<std::string, std::int64_t>> workingSteps(const std::string& run);
    // Returns nothing unless the step is of that run, and has had that attempt.
    std::optional<std::string> nameOfStep(const std::string& run, std::int64_t step, int attempt);
    StepRecord step(const std::string& run, const std::string& name);
    StepRecord step(std::int64_t id);
    // Returns the step that did the work: the step itself, unless it was cached.
    StepRecord originOf(const StepRecord& record)
    {
        return record.origin != 0 ? step(record.origin) : record;
    }
    // The step of that name in each ended run that this one retries, the latest first.
    std::vector<StepRecord> retriedSteps(const RunRecord& run, const std::string& name);
    std::vector<AttemptRecord> attempts(std::int64_t step);

    // Records the step as the maker of its outputs and, given a key, as that key's result.
    void rememberResult(const StepRecord& step, const std::string& key);
    std::optional<StepRecord> cachedResult(const std::string& key);
    // Returns the latest ended step of that name that has a cache key. Prefers runs of `file`, if there are
    // any.
    std::optional<StepRecord> lastResult(const std::string& pipeline, const std::string& file,
                                         const std::string& name);
    std::optional<StepRecord> firstMakerOf(const std::string& digest);

private:
    Database& m_database;
};

} // namespace trainyard
