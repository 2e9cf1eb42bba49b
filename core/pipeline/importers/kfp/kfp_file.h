#pragma once

#include "pipeline/vertex_settings.h"
#include "pipeline/yaml_tree.h"

namespace trainyard::kfp {

// The contents of a Kubeflow file, whichever wrapper format it came in.
struct KfpFile {
    const YamlNode* written = nullptr; // the pipeline's part of the file, for positions
    Json spec;                         // the PipelineSpec; null after a problem
    Json platform;                     // the PlatformSpec
    Json arguments;                    // values that a Vertex AI job gives the parameters
    std::optional<VertexSettings> vertex;
};

// Returns nothing if the documents are not a Kubeflow file. They must outlive the result.
std::optional<KfpFile> readKfpFile(const std::vector<const YamlNode*>& documents, Problems& problems);

// Reads a value as the Kubeflow SDK meant it. The SDK writes every number as a float, and uses YAML 1.1, in
// which 1e5 is text.
Json specValue(const YamlNode& node, bool inBrackets = false);

} // namespace trainyard::kfp
