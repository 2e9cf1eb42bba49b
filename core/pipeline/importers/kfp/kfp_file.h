#pragma once

#include "pipeline/yaml_tree.h"

namespace trainyard::kfp {

// What a file of Kubeflow's holds, whichever wrapping it came in.
struct KfpFile {
    const YamlNode* written = nullptr; // the pipeline's part of the file, for positions
    Json spec;                         // the PipelineSpec; null after a problem
    Json platform;                     // the PlatformSpec
    Json arguments;                    // values that a Vertex AI job gives the parameters
};

// Empty when the documents are not Kubeflow's. They must outlive the result.
std::optional<KfpFile> readKfpFile(const std::vector<const YamlNode*>& documents, Problems& problems);

// A value as the SDK meant it. It writes every number as a float, and YAML 1.1, in which 1e5 is text.
Json specValue(const YamlNode& node, bool inBrackets = false);

} // namespace trainyard::kfp
