#pragma once

#include "contract/monitoring.h"
#include "protocol/worker_job.h"

// The true answers that reach an endpoint after its requests. Not for the main thread.
namespace trainyard {

class Endpoints;

// `labels` is a list of objects as the user wrote them, with the fields of api::LateLabel.
api::LabelReceipt addLabels(Endpoints& endpoints, const std::string& endpoint, const Json& labels);
// Reads such a list from a table with those columns.
Json labelsInFile(Endpoints& endpoints, const JobInput& file);

// Workspace schema 8 kept labels by id alone. This joins them to their requests, once.
void migrateLabels(Endpoints& endpoints, const std::string& endpoint);

// Writes the labelled requests as Parquet. Returns their count.
std::int64_t writeLabelledTable(Endpoints& endpoints, const std::string& endpoint, bool details,
                                const fs::path& file);

} // namespace trainyard
