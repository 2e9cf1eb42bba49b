#pragma once

#include "support/sandbox.h"

namespace trainyard {

// Registers churn@1, a network that is the champion, and churn@2, trees.
void trainChurnVersions(const Sandbox& box);
// Registers a version of `own`, which own_server.py serves.
void registerOwnModel(const Sandbox& box, int factor);
// `endpoints deploy` with those arguments. It must succeed.
Json deployed(const Sandbox& box, Strings arguments);
// Runs those lines after client.py, against what `deployed` gave, and parses what they show.
Json callWith(const Sandbox& box, const Json& endpoint, const std::string& lines);
// The first version's live figures.
Json firstVersion(const Sandbox& box, const Json& endpoint);

} // namespace trainyard
