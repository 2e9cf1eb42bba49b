#pragma once

#include "base/json.h"
#include "base/text.h"
#include "protocol/suspensions.h"

#include <map>

// What the engine and the nodes of a job on a target read of each other, in the target's depot:
//
//   programs/…, artifacts/XX/DIGEST    from the engine, before the job; they never change
//   runs/RUN/STEP.checkpoints/KEY/     from the engine before the job, and back to it
//   runs/RUN/STEP.ATTEMPT/             the job's folder:
//     node-N.json, data/   from the engine, before the job. A node removes its plan once it has read it
//     orders/              from the engine, while the job runs: `stop` and `peers`
//     reports/             from the nodes, while the job runs: node-N.* and RANK.*. Nodes read them too
//     outputs/, model/     from the nodes, by the end
//     scratch-N/           a node's own
namespace trainyard {

constexpr int kNodePlanVersion = 1;
constexpr auto kReportsFolder = "reports";
constexpr auto kStopOrder = "orders/stop";
// The `hello` of every node, for those that share no depot.
constexpr auto kPeersOrder = "orders/peers";

inline std::string nodePlanName(int node)
{
    return phrase("node-%1.json", node);
}

inline std::string nodeRecordName(int node)
{
    return phrase("node-%1.record", node);
}

// Stands, in a plan's texts, for what only the node knows. The job's id keeps it apart from users' text.
struct NodeBlanks {
    std::string job;

    std::string depot() const { return phrase("@%1.depot@", job); }
    std::string scratch() const { return phrase("@%1.scratch@", job); }
    std::string networkInterface() const { return phrase("@%1.interface@", job); }
    std::string address(int node) const { return phrase("@%1.address.%2@", job, node); }
    std::string port(int node, int number) const { return phrase("@%1.port.%2.%3@", job, node, number); }
    // Among those of the node.
    std::string gpu(int number) const { return phrase("@%1.gpu.%2@", job, number); }
};

// Replaces, in that order, inside every text of the value.
void replaceInTexts(Json& value, const std::vector<std::pair<std::string, std::string>>& replacements);

// A node appends a line of JSON for each thing that happens to it.
struct NodeRecord {
    Json hello;                            // {host, address, ports}
    std::map<int, Suspension> suspensions; // by rank
    std::vector<int> lostRanks;            // their agents were killed
    std::string failure;                   // why it could not do its work
    bool ended = false;
};

NodeRecord readNodeRecord(const fs::path& file);

} // namespace trainyard
