#pragma once

#include "pipeline/yaml_tree.h"

namespace trainyard {

// Whether the file is a Vertex AI custom job, with `workerPoolSpecs` at its top or in its `jobSpec`.
bool isVertexJob(const YamlNode& root);

// Translates the job into a pipeline of one command step. The YAML nodes keep their positions in the job
// file, so later problems point there. `notes` receives what is done differently than on Vertex AI.
YamlNode translateVertexJob(const YamlNode& root, Problems& problems, Strings& notes);

} // namespace trainyard
