#pragma once

#include "launch/backend.h"
#include "protocol/node_files.h"

namespace trainyard {

// Everything that is needed to run a job on a target.
struct RemoteWork {
    Backends backends;  // one, or a host for each node
    JobRequest request; // without its script and needs
    std::vector<NodeSpec> specs;
    std::map<std::string, fs::path> files; // what the depot must have, by its name there
    // The Trainyard programs that the nodes start. The node specs name them by programPlaceholder().
    Strings programs;
    std::string installedIn; // the folder of those programs on the nodes, if installed
    std::string setup;
    fs::path folder;        // the attempt's folder, on this machine
    fs::path workingFolder; // receives what the processes wrote in their working folders
    fs::path leftovers;     // see depot_upkeep.h
    std::string engineUrl;
    double keepSeconds = 0; // how long the depot keeps unused files; 0 for ever
    double patience = 0;    // seconds to wait for a job that is stuck
    fs::path checkpoints;   // empty if the step has none
    // Returns the name that a fetched output gets among the depot's artifacts.
    std::function<std::string(const fs::path&)> artifactName;
    // Stores the fetched outputs. Throws only on a temporary failure, such as a full disk, to be retried.
    std::function<void()> storeOutputs;
};

inline std::string programPlaceholder(const std::string& job, const std::string& program)
{
    return phrase("@%1.%2@", job, program);
}

} // namespace trainyard
