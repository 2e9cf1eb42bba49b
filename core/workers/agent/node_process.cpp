#include "workers/agent/node_process.h"

#include "protocol/process_setup.h"
#include "protocol/vertex_variables.h"
#include "protocol/wandb_settings.h"
#include "protocol/worker_programs.h"

#include <cstring>
#include <gnu/libc-version.h>

namespace trainyard {
namespace {

std::string valueFor(const NodeSpec::Process& process, const char* name)
{
    return process.environment.contains(name) ? process.environment.at(name) : environmentValue(name);
}

// Before the node's own, through which the driver and NCCL's network plugins are found.
void addLibraries(NodeSpec::Process& process, const std::string& libcVersion)
{
    const std::string own = valueFor(process, "LD_LIBRARY_PATH");
    const std::string path = own.empty() ? process.libraries : process.libraries + ":" + own;
    if (::strverscmp(::gnu_get_libc_version(), libcVersion.c_str()) >= 0) {
        process.environment["LD_LIBRARY_PATH"] = path;
        process.environment[kNodeLibraryPathVariable] = own;
        return;
    }
    const fs::path libc = fs::path(process.libraries) / kOwnLibcFolder;
    process.arguments.insert(process.arguments.begin(),
                             {libc / "ld.so", "--library-path", phrase("%1:%2", libc, path)});
    // Only the table worker converts text, and it starts no other program.
    if (fs::exists(libc / "gconv"))
        process.environment["GCONV_PATH"] = libc / "gconv";
}

void addTracking(NodeSpec::Process& process, int port)
{
    process.environment.insert(process.tracking.begin(), process.tracking.end());
    process.environment["MLFLOW_TRACKING_URI"] = phrase("http://127.0.0.1:%1", port);
    if (process.environment.contains(kVertexUrlVariable))
        pointClientsAt(process.environment, process.environment["MLFLOW_TRACKING_URI"],
                       process.environment["MLFLOW_TRACKING_TOKEN"]);
    if (!valueFor(process, "http_proxy").empty() || !valueFor(process, "HTTP_PROXY").empty()) {
        const std::string own =
            valueFor(process, valueFor(process, "no_proxy").empty() ? "NO_PROXY" : "no_proxy");
        process.environment["no_proxy"] = own == "*" ? own : own.empty() ? "127.0.0.1" : own + ",127.0.0.1";
    }
    ProcessSetup setup = ProcessSetup::fromText(process.environment[kSetupVariable]);
    setup.enginePort = port;
    process.environment[kSetupVariable] = setup.toText();
}

} // namespace

bool hasOwnTrackingServer()
{
    return std::ranges::any_of(
        std::array{"MLFLOW_TRACKING_URI", "MLFLOW_TRACKING_TOKEN", "MLFLOW_TRACKING_USERNAME"},
        [](const char* name) { return !environmentValue(name).empty(); });
}

NodeSpec::Process asStartedHere(NodeSpec::Process process, const NodeSpec& spec, int relayPort)
{
    if (!process.libraries.empty())
        addLibraries(process, spec.libcVersion);
    if (relayPort != 0 && !process.tracking.empty())
        addTracking(process, relayPort);
    if (!process.environment.extract(kWandbDefaultVariable).empty() &&
        hasChosenForWandb(currentEnvironment()))
        process.environment.erase("WANDB_MODE");
    if (const auto hook = process.environment.extract(kPythonHookVariable)) {
        const std::string own = valueFor(process, "PYTHONPATH");
        process.environment["PYTHONPATH"] = own.empty() ? hook.mapped() : hook.mapped() + ":" + own;
    }
    return process;
}

} // namespace trainyard
