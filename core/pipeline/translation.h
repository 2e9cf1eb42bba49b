#pragma once

#include "pipeline/pipeline_reader.h"

namespace trainyard {

struct PipelineTrees {
    std::optional<YamlNode> written;    // empty after a syntax error
    std::optional<YamlNode> translated; // for a file of another system's: the same in the native format
};

// `notes` gets what is done differently here.
PipelineTrees parsePipeline(const PipelineSource& source, Problems& problems, Strings& notes);

} // namespace trainyard
