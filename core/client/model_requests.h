#pragma once

#include "client/engine_client.h"
#include "contract/models.h"
#include "contract/tracking.h"

// Registry requests that the command line and the window share.
namespace trainyard {

// Uploads a folder and returns its tree for api::NewVersion. A single file is uploaded as a folder that
// contains it.
Json uploadFolder(EngineClient& client, const fs::path& path);
// Makes the folder an artifact, and returns its digest.
std::string storeFolder(EngineClient& client, const fs::path& path);
// Returns " (positive class 'NAME')", to print after scores, or an empty text if there is no such class.
std::string positiveNote(const std::optional<std::string>& positive);

// Such as "yes above 0.3". Empty if there is none.
std::string thresholdText(const std::optional<api::DecisionThreshold>& threshold);

// Returns the request's body that sets and removes those labels.
api::Annotations labelChanges(const api::TagChanges& changes);

// Saves the answer. An existing file is replaced only once the new one is complete. A device or a pipe is
// written directly, and then this returns false. An empty path is standard output.
bool download(EngineClient& client, const ApiCall& request, const fs::path& output);

// Parses a date or a time into seconds since 1970. It is local time, unless the text has an offset. A date
// alone means the end of that day, and a time the end of its last unit, so that typing a time which the
// history shows includes that entry.
double momentIn(const std::string& typed);

// `from` is the version that has the alias now, if any has.
api::AliasRolledBack requestRollback(EngineClient& client, const std::string& name, const std::string& alias,
                                     std::optional<std::int64_t> from, const api::Cause& cause = {});

// These describe an entry of a model's history: what happened, who did it, and why.
std::string historyText(const api::HistoryEntry& entry);
std::string actorText(const api::HistoryEntry& entry);
std::string groundsText(const api::HistoryEntry& entry);

} // namespace trainyard
