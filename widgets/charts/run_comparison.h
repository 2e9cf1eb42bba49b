#pragma once

#include "base/json.h"

#include <QStringList>

// What sets runs apart. Each run is given as GET /runs/ID/details describes it.
namespace trainyard {

// The parameters whose values are not the same in all runs, sorted.
std::vector<std::string> differingParams(const std::vector<Json>& runs);
// A label for each run, which is the same for runs that differ only in their seeds.
QStringList seedGroupsOf(const std::vector<Json>& runs);

} // namespace trainyard
