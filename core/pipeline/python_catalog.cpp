#include "pipeline/catalogs.h"
#include "pipeline/own_code.h"
#include "qt/tr.h"

namespace trainyard {

StepType pythonStep()
{
    return {.name = kPythonStep,
            .group = Tr::tr("Your own code"),
            .summary =
                Tr::tr("Changes a table with your own Python, in which `table` is a pandas data frame."),
            .runner = Runner::Command,
            .inputs = {{"table", PortType::Table}},
            .outputs = {{"table", PortType::Table}},
            .options = {{"file", OptionKind::Path, Tr::tr("A Python file, in place of the step's `script`.")},
                        {"params", OptionKind::Data,
                         Tr::tr("Values that the code gets as `params`, such as {limit: 10}.")}},
            .usesGpu = true};
}

fs::path pythonScriptName(const Step& step)
{
    const auto file = step.files.find("file");
    return file == step.files.end() ? kInlineScript : file->second.name;
}

std::vector<Template> pythonStepCommand(const Step& step)
{
    return {{{{}, "python"}},
            {{{}, kPythonStepRunner}},
            {{{}, pythonScriptName(step)}},
            {{"inputs", "table"}},
            {{"outputs", "table"}},
            {{{}, jsonText(step.with.value("params", Json::object()))}}};
}

} // namespace trainyard
