#pragma once

#include "launch/backend.h"
#include "protocol/node_files.h"
#include "protocol/relayed_calls.h"

namespace trainyard {

// Forwards one node's MLflow calls to the engine, each once and in order, even across a restart.
class CallRelay {
public:
    // `local` is the attempt's folder, which has the copy of the node's reports.
    CallRelay(std::string engineUrl, const NodeSpec& spec, int node, std::string jobFolder, fs::path local);

    // Forwards the calls that have arrived. Returns whether there were any.
    bool relay(Depot& depot);
    // Deletes the local copy of the calls, because they may hold secrets that the engine has masked.
    void forget() const;

private:
    // Forwards one call. Returns false if the file that it uploads has not arrived yet.
    bool make(Depot& depot, const RelayedCall& call);
    std::string withRealIds(std::string text) const;
    void sendAnswer(Depot& depot, const RelayedCall& call, Json head, const fs::path& body) const;
    fs::path stateFile() const { return m_local / phrase("relay-%1.json", m_node); }

    std::string m_engineUrl;
    std::map<int, std::string> m_tokens; // by rank
    int m_node;
    std::string m_job;
    fs::path m_local;
    std::uint64_t m_offset = 0;
    std::map<std::string, std::string> m_madeIds; // by the call's number
    std::map<std::string, std::string> m_realIds; // by the placeholder ids that the node used
    int m_refusals = 0;
};

} // namespace trainyard
