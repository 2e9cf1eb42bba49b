#pragma once

#include "pipeline/importers/kfp/bindings.h"
#include "pipeline/importers/kfp/kfp_file.h"
#include "pipeline/pipeline_reader.h"

namespace trainyard::kfp {

// The state of one file's translation into the native format.
struct Translation {
    const KfpFile& file;
    const PipelineSource& source;
    Problems& problems;
    Strings& notes;
    RunNeeds needs;

    std::string pipelineName() const;
    void note(const std::string& text);
};

// The settings that a task inherits from the DAG tasks that enclose it.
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

// These translate a task with an executor into a native step, except for when and how often it runs. They
// throw on features that are not supported.
Json componentStep(const Task& task, const Json& container, Translation& translation);
Json importerStep(const Task& task, const Json& importer, Translation& translation);

// Returns the options that hold the task's parameters, for both kinds of step above. `mentions` is other text
// that may contain placeholders.
Json parameterOptions(const Task& task, std::string mentions, Translation& translation);
// The step's `compute`.
Json computeOf(const Task& task, const Json& resources, Translation& translation);
// Under `trainyard vertex`, lowers what `compute` asks for to what the machine has.
void fitToMachine(const Task& task, Json& compute, Translation& translation);
// Applies what the platform document says about the task's executor, or about the whole pipeline.
void applyPlatform(const Task& task, Json& step, Translation& translation);
void notePipelineConfig(Translation& translation);

} // namespace trainyard::kfp
