#pragma once

#include "client/engine_client.h"

// What the command line and the window both ask of the registry.
namespace trainyard {

// Uploads a folder, or one file as a folder that holds it, and gives its tree for `POST /models`.
Json uploadFolder(EngineClient& client, const fs::path& path);
// Makes the folder an artifact, and returns its digest.
std::string storeFolder(EngineClient& client, const fs::path& path);
// To follow the scores of a version or an evaluation. Empty unless it has two classes.
std::string positiveNote(const Json& scored);

// An earlier file stays until the new one is whole. A device or a pipe is written directly, and then this
// returns false. An empty path is standard output.
bool download(EngineClient& client, const ApiCall& request, const fs::path& output);

// Local time, unless the text has an offset. A date alone means the end of that day, and a time the end of
// its last unit, so that a time which the history shows includes that entry.
double momentIn(const std::string& typed);

// `from` is the version that has the alias now, or null.
ApiCall rollbackCall(const std::string& name, const std::string& alias, const Json& from);

// These put an entry of a model's history into words: what happened, who did it, and on what grounds.
std::string historyText(const Json& entry);
std::string actorText(const Json& entry);
std::string groundsText(const Json& entry);

} // namespace trainyard
