#pragma once

#include "store/storage.h"

// Studies as the API shows them. docs/api/studies.md describes the shapes.
namespace trainyard {

// `step` is a tuned step, which may be cached.
Json studySummary(Reader& reader, std::int64_t step);
Json studyView(Reader& reader, std::int64_t step, bool withCurves);
std::string trialsCsv(const Json& study);

} // namespace trainyard
