#include "pipeline/catalogs.h"
#include "qt/tr.h"

namespace trainyard {

std::vector<StepType> flowSteps()
{
    return {{.name = "group",
             .group = Tr::tr("Control flow"),
             .summary = Tr::tr("Runs the steps inside it: once, or with for_each for every item of a list."),
             .runner = Runner::Flow,
             .namedInputs = PortType::Any,
             .namedOutputs = true},
            {.name = "one_of",
             .group = Tr::tr("Control flow"),
             .summary = Tr::tr("Passes on the one input that a condition did not skip."),
             .runner = Runner::Flow,
             .namedInputs = PortType::Any,
             .outputs = {{"chosen", PortType::Any}}}};
}

} // namespace trainyard
