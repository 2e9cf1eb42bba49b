#pragma once

#include "scheduler/worker_runner.h"
#include "store/storage.h"

namespace trainyard {

// The words that meant "missing" in the tables behind a model; null if those were the usual ones.
Json missingWordsIn(const Json& lineage);

// Reads a file as table.read does, and as `model` needs it if that is a built-in one. Writes `table` in
// `folder`, and `as_written` with the cells' own text. Returns the warnings. Not for the main thread.
Strings readRowsFile(Storage& storage, const std::optional<ModelVersion>& model, const JobInput& rows,
                     const std::map<std::string, std::string>& readOptions, const fs::path& folder);

struct ScoredFile {
    fs::path csv;
    Strings warnings;
};

// Scores a file of raw rows into a file in `folder`. `readOptions` are table.read's,
// as typed. Not for the main thread.
ScoredFile predictFile(Storage& storage, const ModelVersion& model, const JobInput& rows,
                       const std::map<std::string, std::string>& readOptions, const fs::path& folder);

} // namespace trainyard
