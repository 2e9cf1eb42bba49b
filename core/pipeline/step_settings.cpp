#include "pipeline/step_type.h"
#include "qt/tr.h"

namespace trainyard {

using enum OptionKind;

const std::vector<Option>& policyOptions()
{
    static const std::vector<Option> options = {
        {"retries", Integer, Tr::tr("How many times to try again after a failure."), 0, false, 0, 1000},
        {"retry_delay", Duration, Tr::tr("How long to wait before the first retry.")},
        {"retry_factor", Number, Tr::tr("Each further wait is this many times as long."), 2, false, 0, 1000},
        {"retry_max_delay", Duration, Tr::tr("The longest wait between attempts."), 3600},
        {"timeout", Duration, Tr::tr("The longest that one attempt may take, such as 90s, 10m or 1h30m.")},
        {"grace", Duration,
         Tr::tr("How long the step gets to end by itself after SIGTERM, before it is killed."), 10},
        {"hang_timeout", Duration,
         Tr::tr("How long one of several workers may stay stopped by a signal before the attempt fails."),
         20},
        {"cache", Boolean, Tr::tr("False runs the step every time, as `always` does unless this is true."),
         true},
        {"always", Boolean,
         Tr::tr(
             "True runs the step even if those that it waits for fail; if it names none, after all others."),
         false}};
    return options;
}

const std::vector<Option>& computeOptions()
{
    static const std::vector<Option> options = {
        {"workers", Integer, Tr::tr("Processes that work together, for the network trainers and command."), 1,
         false, 1, 256},
        {"cpus", Integer,
         Tr::tr("CPUs reserved for each worker. When not given, up to 3 for each of its GPUs, and all for "
                "train.auto."),
         1, false, 1, 4096},
        {"gpus", Integer,
         Tr::tr("NVIDIA GPUs reserved for each worker. A built-in step other than train.auto takes 0 or 1. A "
                "command that leaves "
                "it out sees the GPUs that no other step holds."),
         0, false, 0, 64},
        {"gpu_memory", Text,
         Tr::tr(
             "The memory that each worker needs of its GPU, such as 8GB. Steps that give it share a card.")},
        {"memory", Text,
         Tr::tr("Memory reserved for each worker, such as 512MB or 4GiB. It is not a limit.")},
        {"priority", Integer, Tr::tr("Of the steps that wait, those with a higher one start first."), 0,
         false, -1000, 1000},
        {"target", Text, Tr::tr("Where the step runs: local, or the name of a target."), "local"},
        {"nodes", Integer, Tr::tr("Machines of the target that the workers are spread over."), 1, false, 1,
         256},
        {.name = "strategy",
         .kind = Choice,
         .help = Tr::tr("How the workers combine their gradients."),
         .fallback = "all-reduce",
         .choices = {"all-reduce", "parameter-server", "reduction-server"}},
        {"servers", Integer, Tr::tr("Parameter servers or reducers, for those strategies."), 1, false, 1,
         256},
        {"asynchronous", Boolean,
         Tr::tr(
             "Parameter servers apply each worker's gradient as it comes, without waiting for the others."),
         false}};
    return options;
}

} // namespace trainyard
