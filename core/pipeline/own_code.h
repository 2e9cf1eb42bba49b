#pragma once

#include "pipeline/pipeline.h"

// What the steps that run the user's own code add to a Step.
namespace trainyard {

constexpr auto kPythonStep = "table.python";
// In a Python step's working folder: the program that runs the user's code, and the code that the pipeline
// holds.
constexpr auto kPythonStepRunner = "_trainyard_step.py";
constexpr auto kInlineScript = "script";

// A command's `with` holds this map, of the outputs that are taken from its working folder.
constexpr auto kOutputPaths = "output_paths";

// Empty for an output that the command writes to ${{ outputs.NAME }}.
inline fs::path outputPathOf(const Step& step, const std::string& port)
{
    const Json& path = member(member(step.with, kOutputPaths), port);
    return path.is_string() ? path.get<std::string>() : "";
}

// The name of a Python step's code in its working folder.
fs::path pythonScriptName(const Step& step);
std::vector<Template> pythonStepCommand(const Step& step);

} // namespace trainyard
