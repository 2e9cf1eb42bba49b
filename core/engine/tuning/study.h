#pragma once

#include "engine/expansion.h"

namespace trainyard {

Expansion* makeStudy(ExpansionContext context, QObject* parent);

} // namespace trainyard
