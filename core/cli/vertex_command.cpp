#include "base/shell.h"
#include "cli/grammar.h"
#include "contract/vertex.h"
#include "protocol/mounts.h"
#include "protocol/vertex_variables.h"
#include "workers/python/own_python.h"

#include <csignal>
#include <cstring>

#include <sys/wait.h>
#include <unistd.h>

namespace trainyard {
namespace {

// With these, Python would not load the hook.
void refuseIsolatedPython(const Strings& command)
{
    if (!fs::path(command.front()).filename().native().starts_with("python"))
        return;
    for (auto word = command.begin() + 1;
         word != command.end() && word->starts_with('-') && *word != "-c" && *word != "-m"; ++word) {
        if (word->find_first_not_of("-bBdEIiOPqsSuv") == std::string::npos &&
            word->find_first_of("EIS") != std::string::npos)
            throw badInput(
                phrase("With %1, Python cannot be pointed at Trainyard. Leave that option out.", *word));
    }
}

// Google's own programs would use the user's account.
void writeStandIns(const fs::path& folder)
{
    fs::create_directory(folder);
    for (const char* program : {"bq", "gcloud", "gsutil"})
        writeFile(folder / program,
                  phrase("#!/bin/sh\necho '%1 is not supported under `trainyard vertex`. To copy files, use "
                         "`trainyard buckets cp`.' >&2\nexit 1\n",
                         program),
                  0700);
}

Environment scriptEnvironment(const Invocation& call, Environment variables, const fs::path& hook,
                              const std::string& token)
{
    EngineClient& client = call.client;
    pointClientsAt(variables, phrase("http://127.0.0.1:%1", client.port()), token);
    prependToPath(variables["PYTHONPATH"], hook);
    prependToPath(variables["PATH"], hook / "bin");
    const fs::path& workspace = client.workspace().root();
    variables["TRAINYARD_WORKSPACE"] = workspace;
    // A link names no workspace, since any web page could then choose one.
    if (workspace != userDataFolder() / "workspace")
        variables["TRAINYARD_VERTEX_OPENER"] = phrase("trainyard --workspace %1 ", shellLine({workspace}));
    if (!client.isRemote())
        variables["TRAINYARD_VERTEX_DRAFTS"] = client.workspace().cloudDrafts();
    return variables;
}

[[noreturn]] void becomeScript(const Strings& command, const Environment& variables, const fs::path& buckets)
{
    if (!buckets.empty())
        mountBuckets(buckets);
    ::clearenv();
    for (const auto& [name, value] : variables)
        ::setenv(name.c_str(), value.c_str(), 1);
    std::vector<char*> words;
    for (const auto& word : command)
        words.push_back(const_cast<char*>(word.c_str()));
    words.push_back(nullptr);
    ::execvp(words.front(), words.data());
    std::fprintf(stderr, "Cannot start '%s': %s.\n", words.front(), std::strerror(errno));
    ::_exit(127);
}

Exit vertexCommand(const Invocation& call)
{
    const Strings& command = call.arguments.command;
    if (command.empty())
        throw badInput("Give the command after --, as in: trainyard vertex -- python job.py");
    refuseIsolatedPython(command);
    EngineClient& client = call.client;
    Environment variables = currentEnvironment();
    forgetGoogle(variables);
    api::OpenLaunch launch{{randomHex(64), call.arguments.has("--no-containers")}};
    if (!client.isRemote())
        std::tie(launch.body.environment, launch.body.folder) =
            std::pair(variables, fs::current_path().native());
    client.call(api::openLaunch, launch);

    const TemporaryPath hook(fs::temp_directory_path());
    fs::create_directory(hook.path());
    fs::permissions(hook.path(), fs::perms::owner_all);
    writePythonHook(hook.path(), true);
    writeStandIns(hook.path() / "bin");
    variables = scriptEnvironment(call, variables, hook.path(), launch.body.token);

    sigset_t awaited;
    sigset_t before;
    sigemptyset(&awaited);
    for (const int number : {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT})
        sigaddset(&awaited, number);
    ::sigprocmask(SIG_BLOCK, &awaited, &before);
    const pid_t script = ::fork();
    if (script < 0)
        throw systemError("start", command.front());
    if (script == 0) {
        ::sigprocmask(SIG_SETMASK, &before, nullptr);
        becomeScript(command, variables, client.isRemote() ? fs::path() : client.workspace().cloudBuckets());
    }

    const auto tell = [&](const auto& route) {
        try {
            client.call(route, launch);
        } catch (const Error&) {
            // The script's own calls say what is wrong.
            return;
        }
    };
    int status = 0;
    while (::waitpid(script, &status, WNOHANG) == 0) {
        const timespec interval{2, 0};
        siginfo_t received{};
        // Repeating the request keeps the engine from leaving, and tells a new one of the launch.
        if (::sigtimedwait(&awaited, &received, &interval) < 0)
            tell(api::openLaunch);
        // The terminal sends its signals to the script too.
        else if (received.si_signo != SIGCHLD && received.si_code != SI_KERNEL)
            ::kill(script, received.si_signo);
    }
    if (client.status())
        tell(api::closeLaunch);
    return static_cast<Exit>(WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status));
}

} // namespace

void addVertexCommand(const Grammar& root)
{
    root.command("vertex", "Run a script whose Vertex AI SDK and kfp.Client talk to this engine",
                 vertexCommand)
        .flag("--no-containers", "Run its jobs on this host, not in their images")
        .footer("Usage: trainyard vertex [--no-containers] -- COMMAND...\nThe exit code is the command's.");
}

} // namespace trainyard
