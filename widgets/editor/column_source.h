#pragma once

#include "editor/live_previews.h"

namespace trainyard {

// The columns that a field may name.
struct OfferedColumns {
    std::vector<api::PreviewColumn> columns;
    QString whyNone;
};

// Those of the table that really reaches the step, as far as `previews` knows them by now.
OfferedColumns columnsFor(const Step& step, const std::string& option, LivePreviews& previews);

} // namespace trainyard
