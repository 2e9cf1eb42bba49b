#pragma once

#include "api/engine_client.h"

// What the command line and the window both ask of the registry.
namespace trainyard {

// Uploads a folder, or one file as a folder that holds it, and gives its tree for `POST /models`.
Json uploadFolder(EngineClient& client, const fs::path& path);

// `from` is the version that has the alias now, or null.
ApiCall rollbackCall(const std::string& name, const std::string& alias, const Json& from);

// These put an entry of a model's history into words: what happened, who did it, and on what grounds.
std::string historyText(const Json& entry);
std::string actorText(const Json& entry);
std::string groundsText(const Json& entry);

} // namespace trainyard
