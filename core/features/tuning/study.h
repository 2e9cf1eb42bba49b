#pragma once

#include "scheduler/expansion.h"

namespace trainyard {

Expansion* makeStudy(ExpansionContext context, QObject* parent);

} // namespace trainyard
