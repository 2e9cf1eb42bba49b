#pragma once

#include "features/endpoints/serving_box.h"

namespace trainyard {

// Rows of id, a, b and y, where y is yes if either a is above 0.4 or b above 0.7, but not both. Stumps cannot
// learn that, and deeper trees can.
std::string crossRows(unsigned seed, int count);

// Trains trees of the parameter `depth` on data.csv, and registers them as m@champion if they pass a gate
// with those parameters. `more` are further steps.
std::string loopPipeline(const std::string& gate = "beat: m@champion", const std::string& more = {});

// Python for callWith(): `ask(count)` sends such rows one by one, and gives [(answer, truth)]; `label(asked)`
// sends the truth; `shares(count)` counts the answers by version.
std::string loopClient(const std::string& lines);

} // namespace trainyard
