#pragma once

#include "contract/studies.h"
#include "store/storage.h"

namespace trainyard {

// `step` is a tuned step, which may be cached.
api::StudySummary studySummary(Reader& reader, std::int64_t step);
api::Study studyView(Reader& reader, std::int64_t step, bool withCurves);
std::string trialsCsv(const api::Study& study);

} // namespace trainyard
