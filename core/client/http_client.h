#pragma once

#include "base/files.h"
#include "base/json.h"

#include <map>

namespace trainyard {

using QueryValues = std::map<std::string, std::string>;

struct ApiCall {
    std::string method = "GET";
    std::vector<std::string> path; // its segments under /api/v1, not yet escaped
    QueryValues query;
    Json body;
    fs::path upload;   // a file to send in place of `body`
    std::string bytes; // or these
    int patience = 0;  // in seconds, for the answer; 0 for as long as such a call may take
    std::function<void(const std::string&)> warn; // gets each warning that comes with the answer
};

// One for each warning about an answer that is not JSON. Its value is a JSON string in ASCII.
constexpr auto kWarningHeader = "Trainyard-Warning";

// Gets the answer piece by piece, and returns whether to go on.
using AnswerSink = std::function<bool(std::string_view)>;

// One blocking request to an engine. Throws the engine's error, or ErrorCode::Unreachable.
void sendRequest(int port, const std::string& token, const ApiCall& call, const AnswerSink& sink);

} // namespace trainyard
