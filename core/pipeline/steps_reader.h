#pragma once

#include "pipeline/pipeline_reader.h"

// Reads a pipeline's or a group's steps as a whole, and reads single ones again once a run knows more.
namespace trainyard {

// All that a step was read from.
struct StepText {
    YamlEntry entry;
    Parameters parameters;
    PipelineSource source; // without its text
};

// Fills in the `steps`, `layout` and `frames` of `holder`. Only a group has `inputs`.
void readSteps(const YamlNode& holder, const Parameters& parameters, const PipelineSource& source,
               const std::vector<Port>* inputs, Pipeline& pipeline, Problems& problems);

// The step as `text` has it, under the same id. Throws its problems.
Step readAgain(const Step& step, const StepText& text);
// The plain group that a loop is for its item at `index`. Throws its problems.
Step iterationOf(const Step& loop, std::size_t index);

} // namespace trainyard
