#include "cli/user_service.h"

#include "base/content/digest.h"
#include "base/process.h"
#include "protocol/lingering.h"

#include <QString>
#include <QSysInfo>
#include <thread>

namespace trainyard {

struct ServiceUnit {
    std::string unit;
    std::string text;
};

struct InstalledService {
    std::string unit;
    std::string file;
    bool running = false;
    std::string problem;
};

struct RemovedService {
    std::string unit;
    bool removed = false;
};

namespace {

using namespace std::chrono_literals;

constexpr auto kUnit =
    R"(# Written by `trainyard engine install`. Put changes in a drop-in: systemctl --user edit %1
[Unit]
Description=Trainyard engine
# A home folder may be shared by several machines.
ConditionHost=%4

[Service]
Type=exec
ExecStart=%2 %3 --service
%5Restart=on-failure
RestartSec=3
# Running steps outlive the engine, and the next one picks them up.
KillMode=process
OOMPolicy=continue

[Install]
WantedBy=default.target
)";

std::string unitName(const Workspace& workspace)
{
    return phrase("trainyard-%1.service", digestOf(workspace.root().native()).substr(0, 8));
}

fs::path unitFile(const Workspace& workspace)
{
    fs::path config = environmentValue("XDG_CONFIG_HOME");
    if (!config.is_absolute())
        config = fs::path(environmentValue("HOME")) / ".config";
    if (!config.is_absolute())
        throw badInput("HOME is not set, so there is no folder for the service.");
    return config / "systemd/user" / unitName(workspace);
}

std::string quotedWord(std::string word)
{
    for (const auto& [plain, escaped] :
         {std::pair("\\", "\\\\"), {"\"", "\\\""}, {"%", "%%"}, {"\n", "\\n"}, {"\r", "\\r"}})
        word = replaced(word, plain, escaped);
    return '"' + word + '"';
}

std::string unitText(const Workspace& workspace)
{
    const fs::path program = siblingProgram("trainyard-engine");
    if (program.native().find_first_of("\"'\\\n") != std::string::npos)
        throw badInput(
            phrase("systemd cannot start %1, because its path has a quote or a backslash.", program));
    // With these, the engine finds ssh's keys, kubectl and rclone as this shell does.
    std::string variables;
    for (const char* name :
         {"PATH", "KUBECONFIG", "SSH_AUTH_SOCK", "RCLONE_CONFIG", "AWS_PROFILE", "TRAINYARD_CUDA_WORKER"}) {
        if (const std::string value = environmentValue(name); !value.empty())
            variables += phrase("Environment=%1\n", quotedWord(phrase("%1=%2", name, value)));
    }
    // Variables are expanded in arguments, but not in the program's path.
    return phrase(kUnit, unitName(workspace), quotedWord(program),
                  quotedWord(replaced(workspace.root(), "$", "$$")),
                  QSysInfo::machineHostName().toStdString(), variables);
}

// Gives what went wrong, if anything did.
std::string systemctl(const Strings& arguments)
{
    const auto program = findProgram("systemctl", environmentValue("PATH"));
    if (!program)
        return "There is no systemctl on the PATH.";
    Strings command{*program, "--user"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    const CommandOutcome outcome = runToEnd({command, currentEnvironment()}, 60s);
    return outcome.exitCode == 0
               ? ""
               : phrase("`systemctl --user %1` failed: %2", join(arguments, " "), trimmed(outcome.output));
}

bool isService(const std::optional<api::EngineStatus>& status)
{
    return status && status->service;
}

// The service's engine waits for the workspace, so one that was started on demand has to make way.
std::string handOver(EngineClient& client)
{
    if (const auto status = client.status(); status && !status->service)
        client.stopEngine();
    for (const auto deadline = std::chrono::steady_clock::now() + 10s;
         std::chrono::steady_clock::now() < deadline; std::this_thread::sleep_for(50ms)) {
        if (isService(client.status()))
            return {};
    }
    client.call(api::getEngine);
    return phrase("Its engine did not come up. See `journalctl --user -u %1`.", unitName(client.workspace()));
}

} // namespace

Exit installServiceCommand(const Invocation& call)
{
    const Workspace& workspace = call.client.workspace();
    const std::string name = unitName(workspace);
    const std::string text = unitText(workspace);
    if (call.arguments.has("--print"))
        return call.show(ServiceUnit{name, text}, [&] { return std::string(trimmed(text)); });

    const fs::path file = unitFile(workspace);
    fs::create_directories(file.parent_path());
    replaceFile(file, text);
    const CommandOutcome lingering =
        runToEnd({{"/bin/sh", "-c", lingeringLine()}, currentEnvironment()}, 60s);
    // Without it, a logout would stop the service and all of its steps.
    if (lingering.exitCode != 0) {
        fs::remove(file);
        throw badInput(std::string(trimmed(lingering.output)));
    }
    std::string fault;
    for (const auto& arguments :
         {Strings{"enable", name}, Strings{"daemon-reload"}, Strings{"restart", name}})
        fault = fault.empty() ? systemctl(arguments) : fault;
    if (fault.empty())
        fault = handOver(call.client);
    call.show(InstalledService{name, file, fault.empty(), fault}, [&] {
        return fault.empty() ? phrase("The engine now runs as %1, also while you are logged out.", name)
                             : phrase("Wrote %1, but the service is not running.\n%2", file, fault);
    });
    return fault.empty() ? Exit::Success : Exit::Failed;
}

Exit uninstallServiceCommand(const Invocation& call)
{
    const std::string name = unitName(call.client.workspace());
    const fs::path file = unitFile(call.client.workspace());
    const bool installed = fs::exists(file);
    if (installed) {
        // Where no systemd answers, there is nothing to stop, and removing the files is enough.
        systemctl({"disable", name});
        systemctl({"stop", name});
        fs::remove(file.parent_path() / "default.target.wants" / name);
        fs::remove(file);
        systemctl({"daemon-reload"});
        if (isService(call.client.status()))
            call.client.stopEngine();
    }
    return call.show(RemovedService{name, installed}, [&] {
        return installed
                   ? phrase(
                         "Removed %1. Triggers fire again once the engine is started: trainyard engine start",
                         name)
                   : "This workspace has no service.";
    });
}

} // namespace trainyard
