#include "protocol/become.h"
#include "workers/python/own_python.h"
#include "workers/training/recipe_rows.h"
#include "workers/training/steps.h"

#include <unistd.h>

namespace trainyard {

void fineTune(const WorkerJob& job)
{
    const std::string lock = readFile(environmentValue(kLockVariable));
    // The node's other workers wait for this one before they read its files.
    const std::string rank = environmentValue("LOCAL_RANK");
    if (rank.empty() || rank == "0") {
        prepareRecipeRows(job);
        writeFile(kLockFile, withoutPasswords(lock));
    }
    const std::string jobFile = phrase("job-%1.json", ::getpid());
    writeFile(jobFile, jsonText(job.toJson()));
    const Environment variables = currentEnvironment();
    // The agent has activated the environment. The recipe takes this process over, and so gets its signals.
    become(ownPythonCommand(providePython(lock, variables), "trainyard.recipes", {jobFile}, variables));
}

} // namespace trainyard
