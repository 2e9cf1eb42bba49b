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
    std::string target; // the compute target for Kubeflow components that name none
};

struct PipelineReading {
    Pipeline pipeline;            // as much of it as could be read
    Problems problems;            // sorted by line
    std::optional<YamlNode> tree; // in the native format, also for a file that was translated
};

// Translates the YAML documents of another system's file into the native format, and fills in the `notes` and
// `needs` of `pipeline`. Returns nothing if the file is not in this importer's format.
using Importer = std::optional<YamlNode> (*)(const std::vector<const YamlNode*>& documents,
                                             const PipelineSource& source, Pipeline& pipeline,
                                             Problems& problems);

// Reports every mistake that the text alone shows. It touches no file.
PipelineReading readPipeline(const PipelineSource& source, const std::vector<Importer>& importers);
// Adds a problem for each file that the pipeline names and this machine lacks.
void checkFiles(PipelineReading& reading);
// Throws the problems, if there are any.
Pipeline requireValid(PipelineReading reading, const std::string& fileLabel);

PipelineSource loadPipelineFile(const fs::path& file, Overrides overrides = {});

} // namespace trainyard
