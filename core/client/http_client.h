#pragma once

#include "base/files.h"
#include "base/json.h"
#include "contract/route.h"

#include <map>

namespace trainyard {

using QueryValues = std::map<std::string, std::string>;

// An HTTP request. callOf() builds it from a route.
struct ApiCall {
    std::string method = "GET";
    std::vector<std::string> path; // its segments under /api/v1, not yet escaped
    QueryValues query;
    Json body;
    fs::path upload;   // a file to send in place of `body`
    std::string bytes; // or bytes to send in place of `body`
    int patience = 0;  // timeout for the answer, in seconds; 0 for the default of such a call
    std::function<void(const std::string&)> warn; // gets each warning that comes with the answer
};

template <typename Params, typename Answer>
ApiCall callOf(const api::Route<Params, Answer>& route, const std::type_identity_t<Params>& params = {})
{
    api::Message message = api::writeRequest(route, api::codecOf<Params>(), &params);
    return {api::methodName(route.method), std::move(message.segments),    std::move(message.query),
            std::move(message.body),       std::move(message.upload.file), std::move(message.upload.bytes)};
}

// Receives the answer piece by piece, and returns whether to continue.
using AnswerSink = std::function<bool(std::string_view)>;

// One blocking request to an engine. Throws the engine's error, or ErrorCode::Unreachable.
void sendRequest(int port, const std::string& token, const ApiCall& call, const AnswerSink& sink);

} // namespace trainyard
