#pragma once

#include "base/text.h"
#include "store/database.h"

#include <cmath>
#include <map>
#include <set>

// What the database says about the stored files.
namespace trainyard {

using Names = std::set<std::string>;

struct StoredNeeds {
    Names digests;     // all digests that may still be used; some name no artifact
    Names runs;        // all runs
    Names expiredRuns; // the runs whose folders are no longer needed
    Names liveRuns;
    // The runs and names of old built-in trainings that succeeded. Their checkpoints serve only forks.
    std::vector<std::pair<std::string, std::string>> expiredHistories;
    double firstLiveStart = HUGE_VAL;
};

// The files of runs that ended before `cutoff` count only if something else needs them.
StoredNeeds needsOf(Database& database, double cutoff);

// Returns the latest cutoff that a garbage collection has used. The outputs of runs that ended later must all
// exist.
double collectedBefore(Database& database);
void noteCollection(Database& database, double cutoff);

// Maps each artifact's digest to a description for the user.
using Promised = std::map<std::string, std::string>;

// The models and evaluations of versions.
Promised registeredArtifacts(Database& database);
// Returns all the artifacts that must exist.
Promised promisedArtifacts(Database& database);

struct StepOutput {
    std::string digest;
    std::string run;
    std::string step;
    std::string port;
};

// Returns the outputs of the runs that are still going, or that ended at `time` or later.
std::vector<StepOutput> outputsOfRunsSince(Database& database, double time);
void failStepWithLostOutput(Database& database, const StepOutput& output, const std::string& reason);
// Marks the run as failed, unless it has ended. An empty `run` means all runs.
void failUnfinished(Database& database, const std::string& run, const std::string& reason);

} // namespace trainyard
