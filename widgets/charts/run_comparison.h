#pragma once

#include "contract/tracking.h"

#include <QStringList>

namespace trainyard {

// The parameters whose values are not the same in all runs, sorted.
Strings differingParams(const std::vector<api::RunDetails>& runs);
// A label for each run, which is the same for runs that differ only in their seeds.
QStringList seedGroupsOf(const std::vector<api::RunDetails>& runs);

} // namespace trainyard
