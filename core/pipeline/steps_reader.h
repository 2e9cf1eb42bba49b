#pragma once

#include "pipeline/pipeline_reader.h"

// Reads all the steps of a pipeline or a group, and rereads single steps once run-time values are known.
namespace trainyard {

// Everything that is needed to read a step again.
struct StepText {
    YamlEntry entry;
    Parameters parameters;
    PipelineSource source; // without its text
};

// Returns the step of that entry, if it need not be read again.
using KnownSteps = std::function<std::optional<Step>(const YamlEntry&)>;

// Reads a whole tree in the native format, as readPipeline() does once it has parsed the text.
void readRoot(const YamlNode& root, const PipelineSource& source, Pipeline& pipeline, Problems& problems,
              const KnownSteps& known);
// Reads the `steps`, `layout` and `frames` of `holder` into `pipeline`. `inputs` is null except for a group.
void readSteps(const YamlNode& holder, const Parameters& parameters, const PipelineSource& source,
               const std::vector<Port>* inputs, Pipeline& pipeline, Problems& problems,
               const KnownSteps& known = {});

// Reads the step again from `text`, keeping its id. Throws if there are problems.
Step readAgain(const Step& step, const StepText& text);
// Returns the loop's iteration for the item at `index`, as a plain group. Throws if there are problems.
Step iterationOf(const Step& loop, std::size_t index);

} // namespace trainyard
