#include "pipeline/step_type.h"

#include <algorithm>

namespace trainyard {
namespace {

const Strings kTypeNames = {"any", "file", "folder", "table", "model", "evaluation", "value", "list"};

template <typename Named>
const Named* findNamed(const std::vector<Named>& candidates, std::string_view name)
{
    const auto found = std::ranges::find(candidates, name, &Named::name);
    return found == candidates.end() ? nullptr : &*found;
}

} // namespace

std::string portTypeName(PortType type)
{
    return kTypeNames.at(static_cast<std::size_t>(type));
}

std::optional<PortType> outputTypeNamed(std::string_view name)
{
    const auto found = std::find(kTypeNames.begin() + 1, kTypeNames.end(), name);
    return found == kTypeNames.end() ? std::nullopt
                                     : std::optional(static_cast<PortType>(found - kTypeNames.begin()));
}

Strings outputTypeNames()
{
    return {kTypeNames.begin() + 1, kTypeNames.end()};
}

bool accepts(PortType input, PortType output)
{
    return input == PortType::Any || input == output ||
           (input == PortType::File && (output == PortType::Folder || output == PortType::List)) ||
           (input == PortType::Model && output == PortType::Folder);
}

bool isFolder(PortType type)
{
    return type == PortType::Folder || type == PortType::Model || type == PortType::Evaluation ||
           type == PortType::List;
}

const Port* findPort(const std::vector<Port>& ports, std::string_view name)
{
    return findNamed(ports, name);
}

Strings portNames(const std::vector<Port>& ports)
{
    Strings names;
    for (const auto& port : ports)
        names.push_back(port.name);
    return names;
}

const Option* StepType::option(std::string_view optionName) const
{
    return findNamed(options, optionName);
}

const StepType* findStepType(std::string_view name)
{
    return findNamed(stepTypes(), name);
}

} // namespace trainyard
