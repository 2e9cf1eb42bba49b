#pragma once

#include "features/triggers/dispatcher.h"
#include "routing/route.h"

namespace trainyard {

Routes triggerRoutes(TriggerDispatcher& triggers, Storage& storage, const EngineInfo& engine);

} // namespace trainyard
