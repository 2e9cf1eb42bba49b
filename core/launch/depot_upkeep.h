#pragma once

#include "launch/backend.h"

namespace trainyard {

// Records that these stored files and programs are in use. The record is kept in the depot, because other
// workspaces may share it.
void markAsUsed(Depot& depot, const Strings& names);
// Removes the stored files and programs that no job has used for `seconds`, and returns how many.
int cleanDepot(Depot& depot, double seconds);
// Calls cleanDepot(), at most once a day.
void cleanDepotIfDue(Depot& depot, double seconds);

// Records a job that could not be removed from its target, to retry later: its folder may hold the step's
// secrets.
void noteLeftoverJob(const fs::path& notes, const Backend& backend, const JobRequest& job, bool withFiles);
// Removes the recorded leftover jobs whose back ends can be reached now.
void removeLeftoverJobs(const Backends& backends, const fs::path& notes);

} // namespace trainyard
