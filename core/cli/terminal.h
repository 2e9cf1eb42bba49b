#pragma once

#include "base/json.h"
#include "base/text.h"

#include <cstdio>

namespace trainyard {

// Adds a line break unless the text is empty.
void printLine(std::string_view text, std::FILE* stream = stdout);
bool isTerminal(std::FILE* stream);

// In characters, not counting colour codes.
std::size_t displayWidth(std::string_view text);
// Columns padded to line up.
std::string alignedRows(const std::vector<Strings>& rows);
// From [{name, ok, detail}].
std::vector<Strings> checkRows(const Json& checks);
// The state's word, in its colour if `stream` is a terminal.
std::string stateLabel(const std::string& state, std::FILE* stream = stdout);
std::string timeText(const Json& time);
std::string elapsedText(const Json& runOrStep);
// "accuracy 0.95  f1 0.81"
std::string metricsText(const Json& metrics);

} // namespace trainyard
