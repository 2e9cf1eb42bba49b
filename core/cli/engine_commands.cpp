#include "base/process.h"
#include "cli/grammar.h"
#include "cli/terminal.h"
#include "cli/user_service.h"
#include "contract/conventions.h"

#include <unistd.h>

namespace trainyard {

// What `engine stop` prints when no engine was running.
struct AbsentEngine {
    std::optional<int> pid;
    std::optional<std::string> url;
};

namespace {

Exit showStatus(const Invocation& call, const api::EngineStatus& status)
{
    return call.show(status, [&] {
        return alignedRows({{"url", status.url},
                            {"pid", toText(status.pid)},
                            {"version", status.version},
                            {"workspace", status.workspace},
                            {"service", status.service ? "true" : "false"},
                            {"active runs", toText(status.activeRuns)},
                            {"active triggers", toText(status.activeTriggers)},
                            {"cpus", toText(status.cpus)},
                            {"cpus in use", toText(status.cpusInUse)},
                            {"gpus in use", toText(status.gpusInUse)},
                            {"queued steps", toText(status.queuedSteps)}});
    });
}

Exit startEngineCommand(const Invocation& call)
{
    return showStatus(call,
                      call.client.call(call.arguments.has("--stay") ? api::keepEngine : api::getEngine));
}

Exit engineStatusCommand(const Invocation& call)
{
    const auto status = call.client.status();
    if (!status)
        throw Error(ErrorCode::Unreachable,
                    phrase("No engine is running for the workspace %1.", call.client.workspace().root()));
    return showStatus(call, *status);
}

Exit stopEngineCommand(const Invocation& call)
{
    const auto last = call.client.stopEngine();
    if (!last)
        return call.show(AbsentEngine{}, [] { return "No engine was running."; });
    return call.show(*last, [&] {
        std::string text = "The engine has stopped.";
        if (last->activeRuns != 0)
            text += " Running steps go on, and the next engine picks their runs up.";
        if (last->activeTriggers != 0)
            text += " No trigger fires until it is started again.";
        if (last->endpoints != 0)
            text += " Its endpoints answer again once it is started.";
        return text;
    });
}

} // namespace

void addEngineCommands(const Grammar& root)
{
    const Grammar engine =
        root.group("engine", "Control the workspace's engine, which otherwise starts on demand");
    engine.command("start", "Start it", startEngineCommand).flag("--stay", "Keep it when it is idle");
    engine.command("env",
                   "Start it for good, and print the variables with which a script logs to it through MLflow",
                   trackingEnvironmentCommand);
    engine.command("status", "Show it, without starting it", engineStatusCommand);
    engine.command("stop", "Stop it; running steps go on", stopEngineCommand);
    engine
        .command("install", "Run it as a systemd user service, so that triggers survive a restart",
                 installServiceCommand)
        .flag("--print", "Only print the unit");
    engine.command("uninstall", "Stop and remove that service", uninstallServiceCommand);
    root.command("doctor", "Check the programs, the workspace, the GPUs and the targets", doctorCommand)
        .flag("--nccl", "Also measure the bandwidth of all-reduce between the GPUs");
}

Exit windowCommand(const Invocation& call)
{
    const std::string file = call.arguments.text("FILE");
    if (environmentValue("DISPLAY").empty() && environmentValue("WAYLAND_DISPLAY").empty() &&
        environmentValue("QT_QPA_PLATFORM").empty())
        throw badInput(
            "There is no display for the window. To run a pipeline in the terminal: trainyard run FILE");
    const fs::path program = siblingProgram("trainyard-workbench");
    ::execl(program.c_str(), program.c_str(), "--workspace", call.client.workspace().root().c_str(),
            file.empty()                    ? nullptr
            : file.starts_with(kLinkScheme) ? file.c_str()
                                            : fs::absolute(file).c_str(),
            nullptr);
    throw systemError("start", program);
}

} // namespace trainyard
