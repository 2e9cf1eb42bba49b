#pragma once

#include "base/json.h"
#include "base/process.h"

#include <map>

// What the engine and the nodes of a job on a target read of each other, in the target's depot:
//
//   programs/…, artifacts/XX/DIGEST    from the engine, before the job; they never change
//   used/                              a file for each of those, written when a job needs it
//   runs/RUN/STEP.ATTEMPT/             the job's folder:
//     node-N.json, data/   from the engine, before the job. A node removes its spec once it has read it
//     carried/, expected/  likewise: a former attempt's files, and what each node read for a cached result
//     orders/              from the engine, while the job runs: `stop`, `peers` and answers to calls
//     reports/             from the nodes, while the job runs: node-N.* and RANK.*. Nodes read them too
//     checkpoints/         from the engine before the job, and back to it while it runs
//     node-checkpoints/N/  in a bucket, those of the nodes after the first
//     outputs/, model/     from the nodes, by the end
//     files/               likewise: what was written in the working folders. Node N's are in node-N/
//     scratch-N/           a node's own
namespace trainyard {

constexpr int kNodeSpecVersion = 3;
constexpr auto kReportsFolder = "reports";
constexpr auto kCheckpointsFolder = "checkpoints";
constexpr auto kNodeCheckpointsFolder = "node-checkpoints";
constexpr auto kCarriedFolder = "carried";
constexpr auto kExpectedFolder = "expected";
constexpr auto kFilesFolder = "files";
constexpr auto kStopOrder = "orders/stop";
// The `hello` of every node, for those that share no depot.
constexpr auto kPeersOrder = "orders/peers";

// Is 1 where the system that sends SIGTERM also kills when its own grace time is over. A node passes that
// signal on as it is, and the engine's order to stop as SIGINT.
constexpr auto kSchedulerKillsVariable = "TRAINYARD_SCHEDULER_KILLS";
// A folder that the node puts before its own PYTHONPATH.
constexpr auto kPythonHookVariable = "TRAINYARD_PYTHON_HOOK";
// In a worker's library folder: the engine's C library, for a node whose own is older.
constexpr auto kOwnLibcFolder = "libc";

inline std::string nodeSpecName(int node)
{
    return phrase("node-%1.json", node);
}

inline std::string nodeRecordName(int node)
{
    return phrase("node-%1.record", node);
}

// What the node's shell and the node itself printed.
inline std::string nodeLogName(int node)
{
    return phrase("node-%1.log", node);
}

// Stands, in a spec's texts, for what only the node knows. The job's id keeps it apart from users' text.
struct NodePlaceholders {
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

// What a node does. Its paths and addresses are placeholders.
struct NodeSpec {
    struct Process {
        int rank = 0;
        Strings arguments;
        Environment environment; // on top of the node's own
        Environment defaults;    // beneath them
        std::string libraries;   // the folder with those of a worker that has been sent
        Environment tracking;    // for MLflow's client, unless the node names a server of its own

        NLOHMANN_DEFINE_TYPE_INTRUSIVE(Process, rank, arguments, environment, defaults, libraries, tracking)
    };
    struct Input {
        std::string label;
        std::string name; // in the depot
        std::uint64_t size = 0;
        NLOHMANN_DEFINE_TYPE_INTRUSIVE(Input, label, name, size)
    };

    int version = kNodeSpecVersion;
    std::string job;
    int nodes = 1;
    int ports = 0;
    int gpuCount = 0;
    Strings gpus;                 // if the engine has chosen them
    std::string networkInterface; // if the user has
    double timeout = 0;
    double grace = 0;
    std::string code;        // the artifact that the scratch folder starts as
    std::string data;        // one whose files are linked into it
    std::string libcVersion; // the engine's
    std::string salt;        // for the hashes of the node's variables
    std::vector<Input> inputs;
    std::vector<std::pair<std::string, std::string>> links; // each input's path, and the artifact behind it
    Strings folders;                                        // to make first
    std::map<std::string, Json> files;                      // by name; each is written to SCRATCH.NAME
    std::vector<Process> processes;
};

Json toJson(const NodeSpec& spec);
// Throws if it is of another version.
NodeSpec nodeSpecFrom(const Json& json);

// A node appends a line of JSON for each thing that happens to it. A later line's members replace earlier
// ones.
struct NodeRecord {
    Json hello;             // {host, addresses: [{interface, address, network}], ports, variables, changes}
    Json suspensions;       // by rank: {pid, inner_rank}
    Json lostRanks;         // their agents were killed
    std::string failure;    // why it could not do its work
    bool signalled = false; // something other than the engine told it to stop
    bool ended = false;
    bool unchanged = false; // on every node, the cached result still holds, so nothing was run
};

NodeRecord readNodeRecord(const fs::path& file);

} // namespace trainyard
