#pragma once

#include "pipeline/pipeline_reader.h"

namespace trainyard {

// Whether the text was read as a whole pipeline in the native format, whatever is wrong within its steps.
bool isWellFormed(const PipelineReading& reading);

// Gives what readPipeline() would, but takes what an edit has left alone from the reading of the text before
// it. The file and the overrides must be the same as then.
PipelineReading readAfterEdit(const PipelineSource& source, std::string_view oldText,
                              const PipelineReading& old);
// The same, but quicker, since it empties those steps in `old`. `tree` is old's, if updateTree() has
// already brought a copy to the new text.
PipelineReading readTakingSteps(const PipelineSource& source, std::string_view oldText, PipelineReading& old,
                                std::optional<YamlNode> tree = {});

} // namespace trainyard
