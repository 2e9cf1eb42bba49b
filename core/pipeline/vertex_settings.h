#pragma once

#include "pipeline/yaml_tree.h"

namespace trainyard {

constexpr auto kVertexKey = "vertex";

// The key `vertex`, which the engine adds to each pipeline that it makes for Google's SDK or for kfp.Client.
// The steps of such a pipeline reach the workspace's buckets and the engine, and never Google.
struct VertexSettings {
    int version = 1;
    std::string project = "trainyard";
    std::string location = "us-central1";
    bool noContainers = false;
    std::string python; // the script's own
    std::string parent; // the folder, below runs/, of the attempt that has started the run and waits for it
    // What the machine has. A task that asks for more gets this.
    double memory = 0;
    int gpus = 0;

    // For placeholders.
    bool kubeflow = false;
    std::string job;  // Vertex AI's id, or Kubeflow's display name. Empty for a schedule's runs
    std::string uuid; // where it is not the run's id
    std::string root;
    std::string serviceAccount;
    std::string network;
};

// Returns nothing if the document has no such key.
std::optional<VertexSettings> readVertexSettings(const YamlNode& document, Problems& problems);

} // namespace trainyard
