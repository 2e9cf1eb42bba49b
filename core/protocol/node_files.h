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
// Holds every node's `hello`, for nodes that do not share a depot.
constexpr auto kPeersOrder = "orders/peers";

// Set to 1 if the cluster's scheduler follows SIGTERM with a kill after its own grace period. A node then
// forwards SIGTERM unchanged, and forwards the engine's order to stop as SIGINT.
constexpr auto kSchedulerKillsVariable = "TRAINYARD_SCHEDULER_KILLS";
// A folder that the node puts before its own PYTHONPATH.
constexpr auto kPythonHookVariable = "TRAINYARD_PYTHON_HOOK";
// A subfolder of a worker's library folder. It holds the engine's C library, for nodes that have an older
// one.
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

// Placeholders, in a spec's strings, for values that only the node knows. They include the job's id, so that
// they cannot clash with a user's text.
struct NodePlaceholders {
    std::string job;

    std::string depot() const { return phrase("@%1.depot@", job); }
    std::string scratch() const { return phrase("@%1.scratch@", job); }
    std::string networkInterface() const { return phrase("@%1.interface@", job); }
    std::string address(int node) const { return phrase("@%1.address.%2@", job, node); }
    std::string port(int node, int number) const { return phrase("@%1.port.%2.%3@", job, node, number); }
    // `number` counts the GPUs of one node.
    std::string gpu(int number) const { return phrase("@%1.gpu.%2@", job, number); }
};

// Applies the replacements, in order, to every string in the value.
void replaceInTexts(Json& value, const std::vector<std::pair<std::string, std::string>>& replacements);

// What a node does. Its paths and addresses are placeholders.
struct NodeSpec {
    struct Process {
        int rank = 0;
        Strings arguments;
        Environment environment; // overrides the node's own variables
        Environment defaults;    // the node's own variables override these
        std::string libraries;   // the folder with the libraries of a worker that was sent along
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
    std::string networkInterface; // if the user has chosen one
    double timeout = 0;
    double grace = 0;
    std::string code;        // the artifact that the scratch folder starts as
    std::string data;        // an artifact whose files are linked into the scratch folder
    std::string libcVersion; // the version of the engine's C library
    std::string salt;        // for the hashes of the node's variables
    std::vector<Input> inputs;
    std::vector<std::pair<std::string, std::string>> links; // each input's path, and the artifact behind it
    Strings folders;                                        // to make first
    std::map<std::string, Json> files;                      // by name; each is written to SCRATCH.NAME
    std::vector<Process> processes;
};

Json toJson(const NodeSpec& spec);
// Throws if the spec has another version.
NodeSpec nodeSpecFrom(const Json& json);

// A node appends a line of JSON for each event. The members of a later line replace those of earlier lines.
struct NodeRecord {
    Json hello;             // {host, addresses: [{interface, address, network}], ports, variables, changes}
    Json suspensions;       // by rank: {pid, inner_rank}
    Json lostRanks;         // the ranks whose agents were killed
    std::string failure;    // why it could not do its work
    bool signalled = false; // something other than the engine told it to stop
    bool ended = false;
    bool unchanged = false; // on every node, the cached result still holds, so nothing was run
};

NodeRecord readNodeRecord(const fs::path& file);

} // namespace trainyard
