#pragma once

#include "cli/commands.h"
#include "contract/comparison_details.h"

namespace trainyard {

// The request that --on, --metric, --level, --group and --keep-trained describe. `on` is left as it was
// typed.
api::CompareVersions comparisonOptions(const Arguments& arguments, const Strings& versions);

// The request that --actual, --predicted, --threshold, --slice, --offset and --limit describe.
api::ListComparedRows comparedRowsOptions(const Arguments& arguments);

} // namespace trainyard
