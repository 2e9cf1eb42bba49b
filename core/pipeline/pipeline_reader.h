#pragma once

#include "pipeline/parameters.h"
#include "pipeline/pipeline.h"

namespace trainyard {

// A pipeline's text, and all else that its meaning depends on.
struct PipelineSource {
    std::string text;
    fs::path file;         // absolute; relative paths start at its folder
    fs::path callerFolder; // where relative paths in `overrides` start
    Overrides overrides;
    std::string target; // of the Kubeflow components that name none
};

struct PipelineReading {
    Pipeline pipeline;            // as much of it as could be read
    Problems problems;            // by line
    std::optional<YamlNode> tree; // in the native format, also for a file that was translated
};

// Reports every mistake that the text alone shows. It touches no file.
PipelineReading readPipeline(const PipelineSource& source);
// Also reports the files that the pipeline names and this machine lacks.
PipelineReading readAndCheckFiles(const PipelineSource& source);
// Throws the problems, if there are any.
Pipeline requireValid(PipelineReading reading, const std::string& fileLabel);

PipelineSource loadPipelineFile(const fs::path& file, Overrides overrides = {});

} // namespace trainyard
