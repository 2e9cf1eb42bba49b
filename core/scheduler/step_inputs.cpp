#include "scheduler/step_inputs.h"

namespace trainyard {

std::string fileNameOf(const std::string& port, const Artifact& input)
{
    if (!input.name.empty())
        return input.name;
    return input.type == portTypeName(PortType::Table) ? port + ".parquet" : port;
}

fs::path inputPath(const AttemptContext& context, const std::string& port)
{
    return inputFolder(context) / port / fileNameOf(port, context.inputs.at(port));
}

std::map<fs::path, fs::path> inputLinks(const AttemptContext& context)
{
    std::map<fs::path, fs::path> links;
    for (const auto& [port, input] : context.inputs) {
        if (context.step->type->runner == Runner::Command && input.type != portTypeName(PortType::Value))
            links[inputPath(context, port)] = context.input(port);
    }
    return links;
}

} // namespace trainyard
