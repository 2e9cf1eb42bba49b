#include "workers/kfp/python_environment.h"

#include "containers/container_runtime.h"
#include "protocol/worker_job.h"
#include "workers/kfp/child_process.h"

#include <fcntl.h>
#include <sys/file.h>

namespace trainyard::kfp {
namespace {

constexpr auto kCompleteMark = "trainyard-install.sh";

bool isComplete(const fs::path& environment)
{
    return fs::exists(environment / kCompleteMark) && fs::exists(environment / "bin/python3");
}

void runOrThrow(const Strings& arguments, const fs::path& environment, const std::string& complaint)
{
    const Ending ending =
        runLogged({arguments, activated(currentEnvironment(), environment), fs::current_path()});
    if (!ending.failed())
        return;
    removeTree(environment);
    if (ending.signal != 0)
        endLike(ending);
    throw badInput(complaint);
}

} // namespace

fs::path providePythonEnvironment(const fs::path& python, const std::string& identity,
                                  const std::string& script)
{
    fs::path environment = componentCache(currentEnvironment()) / "python" / identity;
    if (isComplete(environment))
        return environment;
    fs::create_directories(environment.parent_path());
    const FileDescriptor lock = openFile(environment.native() + ".lock", O_RDWR | O_CREAT);
    if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
        logLine("Waiting for the step that builds this Python environment.");
        if (::flock(lock.get(), LOCK_EX) != 0)
            throw systemError("lock", environment);
    }
    if (isComplete(environment))
        return environment;

    // An environment cannot be moved, so it is built in place, and the mark is written last.
    logLine(phrase("Building a Python environment in %1.", environment));
    removeTree(environment);
    runOrThrow({python, "-m", "venv", environment}, environment,
               phrase("%1 cannot make a virtual environment. On Debian, install python3-venv.", python));
    // The script ends by running its arguments.
    runOrThrow({"/bin/sh", "-c", script, "true"}, environment,
               "The component's Python packages cannot be installed. The log has pip's reason.");
    replaceFile(environment / kCompleteMark, script);
    return environment;
}

Environment activated(Environment variables, const fs::path& environment)
{
    variables["PATH"] = phrase("%1:%2", environment / "bin", variables["PATH"]);
    variables["VIRTUAL_ENV"] = environment;
    // These would mix in the caller's packages, or have pip install elsewhere.
    for (const auto* name : {"PYTHONHOME", "PYTHONPATH", "PIP_USER", "PIP_TARGET", "PIP_PREFIX"})
        variables.erase(name);
    return variables;
}

} // namespace trainyard::kfp
