#pragma once

#include "protocol/worker_job.h"

// The true answers that reach an endpoint after its requests. Not for the main thread.
namespace trainyard {

class Endpoints;

// Takes [{id, label, row, time}]. Gives {labels, unknown, ambiguous, invalid, examples}.
Json addLabels(Endpoints& endpoints, const std::string& endpoint, const Json& labels);
// The same list from a table with those columns.
Json labelsInFile(Endpoints& endpoints, const JobInput& file);

// Workspace schema 8 kept labels by id alone. This joins them to their requests, once.
void migrateLabels(Endpoints& endpoints, const std::string& endpoint);

// The labelled requests as Parquet. Returns their count.
std::int64_t writeLabelledTable(Endpoints& endpoints, const std::string& endpoint, bool details,
                                const fs::path& file);

} // namespace trainyard
