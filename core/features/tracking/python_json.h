#pragma once

#include "base/json.h"

namespace trainyard {

// Reads JSON as Python writes it, where NaN and the infinities are bare words. They become the texts that
// decodeNumber() knows. Returns null if the text is not JSON, or is nested too deeply to be walked.
Json parsePythonJson(std::string_view text);

} // namespace trainyard
