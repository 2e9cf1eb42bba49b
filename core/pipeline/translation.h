#pragma once

#include "base/process.h"
#include "pipeline/pipeline_reader.h"

namespace trainyard {

struct PipelineTrees {
    std::optional<YamlNode> written;    // empty after a syntax error
    std::optional<YamlNode> translated; // for a file of another system's: the same in the native format
};

// `notes` gets what is done differently here.
PipelineTrees parsePipeline(const PipelineSource& source, Problems& problems, Strings& notes);

// A translated file can be valid, and shown, while it lacks what a run needs: a value for each required
// parameter, and a container runtime for some components. This throws what it lacks.
void requireRunnable(const PipelineSource& source, const Environment& caller, bool noContainers);

} // namespace trainyard
