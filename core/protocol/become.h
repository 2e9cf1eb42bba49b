#pragma once

#include "base/process.h"
#include "protocol/worker_job.h"

#include <unistd.h>

namespace trainyard {

// Replaces this worker with the command, in the same working folder.
[[noreturn]] inline void become(Command command)
{
    std::vector<char*> arguments;
    for (auto& argument : command.arguments)
        arguments.push_back(argument.data());
    arguments.push_back(nullptr);
    ::clearenv();
    for (const auto& [name, value] : command.environment)
        ::setenv(name.c_str(), value.c_str(), 1);
    ::execv(arguments.front(), arguments.data());
    std::_Exit(reportFailure(systemError("start", arguments.front())));
}

} // namespace trainyard
