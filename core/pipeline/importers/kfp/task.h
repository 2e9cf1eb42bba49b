#pragma once

#include "pipeline/importers/kfp/bindings.h"
#include "pipeline/importers/kfp/kfp_file.h"
#include "pipeline/pipeline_reader.h"

namespace trainyard::kfp {

// One file on its way into the native format.
struct Translation {
    const KfpFile& file;
    const PipelineSource& source;
    Problems& problems;
    Strings& notes;
    RunNeeds needs;

    std::string pipelineName() const;
    void note(const std::string& text);
};

// What a task takes over from the tasks whose DAGs it is in.
struct InheritedSettings {
    Json retryPolicy;
    bool cache = true;
    bool conditional = false;
    int depth = 0;
};

struct Task {
    std::string key;
    const Json& spec;
    const Json& component;
    InheritedSettings inherited;
    Scope given;
    Json constants; // as written, by input
};

// Each gives the native step of a task with an executor, but for when and how often it runs. They throw what
// cannot work here.
Json componentStep(const Task& task, const Json& container, Translation& translation);
Json importerStep(const Task& task, const Json& importer, Translation& translation);

// The options of either that hold the task's parameters. `mentions` is other text that may have placeholders.
Json parameterOptions(const Task& task, std::string mentions, Translation& translation);
// The step's `compute`.
Json computeOf(const Task& task, const Json& resources, Translation& translation);
// Applies what the platform document says about the task's executor, or about the whole pipeline.
void applyPlatform(const Task& task, Json& step, Translation& translation);
void notePipelineConfig(Translation& translation);

} // namespace trainyard::kfp
