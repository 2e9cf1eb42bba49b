#pragma once

#include "pipeline/pipeline_reader.h"

namespace trainyard {

// Reads a native file, a compiled Kubeflow pipeline or a Vertex AI job. It touches no file.
PipelineReading readPipeline(const PipelineSource& source);
// Also reports the files that the pipeline names and this machine lacks.
PipelineReading readAndCheckFiles(const PipelineSource& source);

} // namespace trainyard
