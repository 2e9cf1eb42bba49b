#pragma once

#include "base/json.h"
#include "base/text.h"

namespace trainyard {

// A node cannot reach the engine, so what MLflow's and Google's clients send it travels through the job's
// folder:
//
//   reports/node-N.calls       a RelayedCall on each line
//   reports/bodies/N-NUMBER    the body of a call that uploads a file
//   orders/answer-N-NUMBER     {status, type, headers, start, parts}, for a call that waits. Its body is
//                              `start`, and then the files that end in .0, .1 and so on
struct RelayedCall {
    std::int64_t number = 0;
    int rank = 0;
    std::string method;
    std::string target; // the path and the query
    std::string body;
    bool waits = false;
    // If this is set, the line is not a call to send. The node answered call `number` itself while the engine
    // was unreachable, and later calls use this id in place of the one that the engine will assign.
    std::string standInId;
    std::map<std::string, std::string> headers; // for Google's protocols

    NLOHMANN_DEFINE_TYPE_INTRUSIVE_WITH_DEFAULT(RelayedCall, number, rank, method, target, body, waits,
                                                standInId, headers)

    bool isForCloud() const { return target.starts_with("/cloud/"); }
    bool uploads() const
    {
        return method == "PUT" || (isForCloud() && (method == "POST" || method == "PATCH"));
    }
};

inline std::string callsName(int node)
{
    return phrase("node-%1.calls", node);
}

inline std::string callBodyName(int node, std::int64_t number)
{
    return phrase("reports/bodies/%1-%2", node, number);
}

inline std::string callAnswerName(int node, std::int64_t number)
{
    return phrase("orders/answer-%1-%2", node, number);
}

} // namespace trainyard
