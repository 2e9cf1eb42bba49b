#pragma once

#include "launch/backend.h"
#include "protocol/node_files.h"

namespace trainyard {

// All that a job on a target consists of.
struct RemoteWork {
    Backends backends;  // one, or a host for each node
    JobRequest request; // without its script and needs
    std::vector<NodeSpec> plans;
    std::map<std::string, fs::path> files; // what the depot must have, by its name there
    Strings programs;                      // Trainyard's own that the plans start, as programPlaceholder()
    std::string installedIn;               // where the nodes have those already, if they do
    std::string setup;
    fs::path folder;        // the attempt's, on this machine
    fs::path workingFolder; // there, for what the processes wrote in theirs
    fs::path leftovers;     // see depot_upkeep.h
    std::string engineUrl;
    double keepSeconds = 0; // for what no job needs in the depot; 0 for ever
    double patience = 0;    // with a job that is stuck
    fs::path checkpoints;   // empty if the step has none
    // Where an output that has been fetched belongs among the depot's artifacts.
    std::function<std::string(const fs::path&)> artifactName;
    // Throws while the fetched outputs cannot be stored for a reason that may pass.
    std::function<void()> storeOutputs;
};

inline std::string programPlaceholder(const std::string& job, const std::string& program)
{
    return phrase("@%1.%2@", job, program);
}

} // namespace trainyard
