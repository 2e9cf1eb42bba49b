#pragma once

#include "base/text.h"
#include "contract/runs.h"
#include "contract/targets.h"

#include <cstdio>

namespace trainyard {

// Adds a line break unless the text is empty.
void printLine(std::string_view text, std::FILE* stream = stdout);
bool isTerminal(std::FILE* stream);

// In characters, not counting colour codes.
std::size_t displayWidth(std::string_view text);
// Columns padded to line up.
std::string alignedRows(const std::vector<Strings>& rows);
std::vector<Strings> checkRows(const std::vector<api::SetupCheck>& checks);
// The state's word, in its colour if `stream` is a terminal.
std::string stateLabel(const std::string& state, std::FILE* stream = stdout);
std::string stateLabel(State state, std::FILE* stream = stdout);
std::string timeText(double time);
// Empty for something that has not started.
std::string elapsedText(std::optional<double> seconds);
std::string elapsedText(const api::Step& step);
std::string elapsedText(const api::Run& run);
// "accuracy 0.95  f1 0.81"
std::string metricsText(const api::Metrics& metrics);

} // namespace trainyard
