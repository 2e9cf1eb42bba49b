#include "pipeline/step_type.h"
#include "pipeline/tr.h"

namespace trainyard {

using enum OptionKind;

const std::vector<Option>& policyOptions()
{
    static const std::vector<Option> options = {
        {"retries", Integer, Tr::tr("How many times to try again after a failure."), 0, false, 0, 1000},
        {"timeout", Duration, Tr::tr("The longest that one attempt may take, such as 90s, 10m or 1h30m.")},
        {"grace", Duration,
         Tr::tr("How long the step gets to end by itself after SIGTERM, before it is killed."), 10},
        {"cache", Boolean, Tr::tr("False runs the step every time."), true}};
    return options;
}

const std::vector<Option>& computeOptions()
{
    static const std::vector<Option> options = {
        {"workers", Integer, Tr::tr("Processes that work together, for train.network and command."), 1, false,
         1, 256},
        {"cpus", Integer, Tr::tr("CPUs reserved for each worker."), 1, false, 1, 4096},
        {"gpus", Integer,
         Tr::tr("NVIDIA GPUs that each worker of a command needs. It fails if the machine has fewer; it sees "
                "them all, and none is reserved."),
         0, false, 0, 64},
        {.name = "target",
         .kind = Choice,
         .help = Tr::tr("Where the step runs."),
         .fallback = "local",
         .choices = {"local"}},
        {.name = "strategy",
         .kind = Choice,
         .help = Tr::tr("How the workers combine their gradients."),
         .fallback = "all-reduce",
         .choices = {"all-reduce"}}};
    return options;
}

} // namespace trainyard
