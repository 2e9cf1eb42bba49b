#pragma once

#include "contract/models.h"
#include "routing/route.h"
#include "scheduler/event_hub.h"
#include "scheduler/extensions.h"

namespace trainyard {

// Returns why a step may not move an alias, given as NAME@ALIAS, to the model with that digest. Empty if it
// may. It is not called on the main thread.
using AliasVeto =
    std::function<std::string(Storage&, const std::string& reference, const std::string& digest)>;

void addRegisterStep(Extensions& extensions, EventHub& events, const AliasVeto& veto);

Routes modelRoutes(Storage& storage, EventHub& events);
// Models as a whole, their aliases and their history.
Routes registeredModelRoutes(Storage& storage, EventHub& events);
// Registering, export, import and batch prediction.
Routes modelTransferRoutes(Storage& storage, EventHub& events);

// Adds the caller's name and rights to what a request gave. A named token cannot speak for another author.
ChangeCause causeIn(const Request& request, const api::Cause& given = {});

} // namespace trainyard
