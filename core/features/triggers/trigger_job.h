#pragma once

#include "pipeline/triggers/trigger.h"
#include "scheduler/attempt.h"
#include "store/trigger_store.h"

// These block.
namespace trainyard {

// Stores the file of a folder's event, and gives its digest. Empty if it has been replaced or removed
// already.
std::string keepEventFile(const Workspace& workspace, const Firing& firing);

struct TriggeredJob {
    std::shared_ptr<const Job> job; // null while a file that it needs is still being written
    bool holdsEventFile = false;    // among the files that it was submitted with
};

// Does for a trigger what a client does for the user: reads the pipeline as it is now, and stores the files
// that it names. The event's own file is taken as it was kept. `isKnown` says whether the trigger has seen
// the event with a key. It throws what keeps the run from starting.
TriggeredJob prepareTriggeredJob(const Workspace& workspace, const Trigger& trigger, const Firing& firing,
                                 const std::function<bool(const std::string&)>& isKnown);

// Stores a snapshot that the engine itself has taken, and holds it under that name.
void storeTree(const ArtifactStore& artifacts, const LocalTree& local, const std::string& hold);

} // namespace trainyard
