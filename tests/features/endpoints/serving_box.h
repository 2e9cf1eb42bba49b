#pragma once

#include "support/sandbox.h"

namespace trainyard {

// Registers churn@1, a network that is the champion, and churn@2, trees.
void trainChurnVersions(const Sandbox& box);
// Registers a version of `own`, which own_server.py serves.
void registerOwnModel(const Sandbox& box, int factor);
// Deploys a new version of `echo` at the endpoint `echo`, served by openai_server.py. That looks for its
// files in the sandbox's folder.
Json deployEchoModel(const Sandbox& box, const Strings& flags = {});
// `endpoints deploy` with those arguments. It must succeed.
Json deployed(const Sandbox& box, Strings arguments);
// Runs those lines after client.py, against what `deployed` gave, and parses what they show.
Json callWith(const Sandbox& box, const Json& endpoint, const std::string& lines);
// Likewise after openai_client.py, for a language model.
Json chatWith(const Sandbox& box, const Json& endpoint, const std::string& lines);
// The first version's live figures.
Json firstVersion(const Sandbox& box, const Json& endpoint);

} // namespace trainyard
