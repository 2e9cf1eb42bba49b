#include "protocol/launchers.h"

#include "base/files.h"

#include <map>

namespace trainyard {
namespace {

bool runsAnotherProgram(const std::string& name)
{
    static const Strings wrappers = {"env",   "uv",    "poetry",     "pdm",  "pipenv", "pixi",
                                     "conda", "mamba", "micromamba", "nice", "nohup",  "time"};
    return contains(wrappers, name) || name.starts_with("python");
}

} // namespace

std::optional<std::string> WorkerLauncher::countIn(const Strings& command) const
{
    for (std::size_t i = options; i < command.size(); ++i) {
        const std::string& word = command[i];
        // What is neither a flag nor a flag's value belongs to the script.
        if (word.ends_with(".py") ||
            (!word.starts_with('-') && (i == options || !command[i - 1].starts_with('-'))))
            break;
        const std::string flag = word.substr(0, word.find('='));
        if (contains(countFlags, flag) && flag != word)
            return word.substr(flag.size() + 1);
        if (contains(countFlags, flag) && i + 1 < command.size())
            return command[i + 1];
    }
    return std::nullopt;
}

std::optional<WorkerLauncher> findWorkerLauncher(const Strings& command)
{
    static const Strings torch = {"--nproc-per-node", "--nproc_per_node"};
    static const Strings accelerate = {"--num_processes", "--num-processes"};
    static const Strings mpi = {"-np", "-n", "--np"};
    static const std::map<std::string, Strings> known = {{"torchrun", torch},
                                                         {"torch.distributed.run", torch},
                                                         {"torch.distributed.launch", torch},
                                                         {"accelerate-launch", accelerate},
                                                         {"accelerate.commands.launch", accelerate},
                                                         {"deepspeed", {"--num_gpus", "--num_accelerators"}},
                                                         {"horovodrun", {"-np", "--num-proc"}},
                                                         {"mpirun", mpi},
                                                         {"mpiexec", mpi}};
    for (std::size_t i = 0; i < command.size(); ++i) {
        const std::string name = fs::path(command[i]).filename();
        // As in `uv run --with deepspeed`, where it is a package.
        if (i > 0 && command[i - 1].starts_with("--with"))
            continue;
        if (name == "accelerate" && i + 1 < command.size() && command[i + 1] == "launch")
            return WorkerLauncher{name, accelerate, i + 2};
        if (const auto found = known.find(name); found != known.end())
            return WorkerLauncher{name, found->second, i + 1};
        const bool isModule = i > 0 && command[i - 1] == "-m";
        if ((i == 0 && !runsAnotherProgram(name)) || isModule || name.ends_with(".py") ||
            name.ends_with(".sh"))
            break;
    }
    return std::nullopt;
}

} // namespace trainyard
