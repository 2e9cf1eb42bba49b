#pragma once

#include "workers/statistics/predictions.h"

namespace trainyard {

// Whether the predictions are better, by more than chance, than always guessing the commonest class or the
// mean. Returns nothing if the rows cannot show that, as when all have one class.
std::optional<bool> beatsGuessing(const Predictions& predictions);

} // namespace trainyard
