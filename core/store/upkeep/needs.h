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
    Names digests;     // all that may still be used. Some name no artifact
    Names runs;        // all that there are
    Names expiredRuns; // those whose folders nothing needs
    Names liveRuns;
    double firstLiveStart = HUGE_VAL;
};

// Runs that ended before `cutoff` need nothing, unless something else needs them.
StoredNeeds needsOf(Database& database, double cutoff);

// The latest cutoff that a collection has used. The outputs of runs that ended later must all be there.
double collectedBefore(Database& database);
void noteCollection(Database& database, double cutoff);

// By digest, what each is in the user's words.
using Promised = std::map<std::string, std::string>;

// The models and evaluations of versions.
Promised registeredArtifacts(Database& database);
// All that must be there.
Promised promisedArtifacts(Database& database);

struct StepOutput {
    std::string digest;
    std::string run;
    std::string step;
    std::string port;
};

// Of the runs that go on, or ended at that time or later.
std::vector<StepOutput> outputsOfRunsSince(Database& database, double time);
void failStepWithLostOutput(Database& database, const StepOutput& output, const std::string& reason);
// Ends the run, or all if `run` is empty, unless it has ended.
void failUnfinished(Database& database, const std::string& run, const std::string& reason);

} // namespace trainyard
