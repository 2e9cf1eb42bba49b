#pragma once

#include "launch/backend.h"

namespace trainyard {

// Notes in the depot that these stored files and programs are needed now. Other workspaces may share it.
void markAsUsed(Depot& depot, const Strings& names);
// Removes those that no job has needed for that long, and returns how many.
int cleanDepot(Depot& depot, double seconds);
// The same, unless that has been done within a day.
void cleanDepotIfDue(Depot& depot, double seconds);

// For a job that could not be removed from its target, whose folder may hold the step's secrets.
void noteLeftoverJob(const fs::path& notes, const Backend& backend, const JobRequest& job, bool withFiles);
// Those that can be reached now.
void removeLeftoverJobs(const Backends& backends, const fs::path& notes);

} // namespace trainyard
