#pragma once

#include "store/database.h"

#include <cmath>
#include <optional>

namespace trainyard {

struct StudyRecord {
    std::int64_t step = 0;
    std::string key;
    Json tuning;
};

// An open trial has its values, and may or may not have been started.
enum class TrialOutcome : std::uint8_t { Open, Stopping, Succeeded, Stopped, Failed };

struct TrialRecord {
    int number = 0; // from 1
    Json values;
    TrialOutcome outcome = TrialOutcome::Open;
    std::string reason;
    std::int64_t step = 0; // the id of the trial's step, once it has started
    // The fields below are set once the trial has ended.
    double value = NAN;
    std::int64_t reports = 0;
    std::vector<std::pair<std::int64_t, double>> lows; // each new lowest loss, with the number of its report

    bool isJudged() const { return outcome != TrialOutcome::Open && outcome != TrialOutcome::Stopping; }
};

class StudyStore {
public:
    explicit StudyStore(Database& database) : m_database(database) {}

    void create(const StudyRecord& study);
    void save(std::int64_t study, const TrialRecord& trial);

    std::optional<StudyRecord> find(std::int64_t step);
    // Sorted by number.
    std::vector<TrialRecord> trials(std::int64_t study);
    // Returns the study with that key that has the most trials. The latest one wins a tie.
    std::optional<std::int64_t> furthestWith(const std::string& key);
    // The tuned steps of runs that are not deleted, cached ones too, newest first.
    std::vector<std::int64_t> tunedSteps(std::int64_t limit);
    // Returns the tuned steps of one run, in the run's order.
    std::vector<std::int64_t> tunedStepsOf(const std::string& run);

private:
    Database& m_database;
};

} // namespace trainyard
