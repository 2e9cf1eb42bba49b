#include "client/tunnel_client.h"

#include "base/process_table.h"
#include "base/shell.h"
#include "launch/agent_depot.h"
#include "protocol/free_ports.h"
#include "protocol/lingering.h"
#include "qt/tr.h"

#include <array>
#include <csignal>

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace trainyard {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RemoteEngine, host, sshConfig, program, workspace, port, token)

namespace {

constexpr int kRemoteFormat = 1;

// Of two values for an option, ssh takes the first.
Command sshTo(const RemoteEngine& engine, const Strings& options, const std::string& line)
{
    Strings words = sshRoute(engine.host, engine.sshConfig.empty() ? Json::object()
                                                                   : Json{{"ssh-config", engine.sshConfig}})
                        .shell;
    words.insert(words.begin() + 1, options.begin(), options.end());
    words.insert(words.begin(), {"/bin/sh", "-c", R"(exec "$@" <&1)", "ssh"});
    words.push_back("exec sh -c " + shellQuoted(line));
    return {words, currentEnvironment()};
}

Error unreachableEngine(const RemoteEngine& engine, const std::string& said)
{
    return {ErrorCode::Unreachable,
            Tr::tr("Cannot reach the engine on %1: %2", engine.host, split(trimmed(said), '\n').back())};
}

} // namespace

RemoteEngine RemoteEngine::read(const Workspace& local)
{
    const Json stored = Json::parse(readFile(fileIn(local)), nullptr, false);
    if (member(stored, "version") != kRemoteFormat)
        throw badInput(
            Tr::tr("%1 is damaged, or was written by a newer Trainyard. Connect again.", fileIn(local)));
    return stored.get<RemoteEngine>();
}

void RemoteEngine::write(const Workspace& local) const
{
    Json stored = *this;
    stored["version"] = kRemoteFormat;
    local.create();
    replaceFile(fileIn(local), jsonText(stored), 0600);
}

Json RemoteEngine::askForJson(const Strings& arguments) const
{
    Strings words{program, "--json"};
    if (!workspace.empty())
        words.push_back("--workspace=" + workspace);
    words.insert(words.end(), arguments.begin(), arguments.end());
    // A login that is not interactive often lacks the user's own programs.
    const std::string line = "PATH=$PATH:$HOME/.local/bin; echo; exec " + shellLine(words);
    const std::string output = runToEnd(sshTo(*this, {"-n"}, line), std::chrono::seconds(90)).output;
    const auto start = std::min(output.find("\n{"), output.size());
    Json answer = Json::parse(output.substr(start, output.rfind('}') + 1 - start), nullptr, false);
    if (!answer.is_object() || answer.contains("error"))
        throw unreachableEngine(*this, answer.is_object() ? plainText(answer.at("error")) : output);
    return answer;
}

std::string RemoteEngine::enableLingering() const
{
    const CommandOutcome outcome = runToEnd(sshTo(*this, {"-n"}, lingeringLine()), std::chrono::seconds(90));
    return outcome.exitCode == 0 ? "" : split(trimmed(outcome.output), '\n').back();
}

Tunnel::Tunnel(const RemoteEngine& engine) : m_port(freePorts(1).front())
{
    constexpr auto kOpen = "trainyard: the tunnel is open";
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw systemError("create", "a socket");
    m_socket = FileDescriptor(ends[0]);
    // ssh runs the command only once the port is its own, so the token cannot go to anybody else.
    m_pid = startDetached(
        sshTo(engine,
              {"-o", "ClearAllForwardings=no", "-o", "ExitOnForwardFailure=yes", "-o", "ControlPath=none",
               "-L", phrase("127.0.0.1:%1:127.0.0.1:%2", m_port, engine.port)},
              phrase("echo '%1'; exec cat >/dev/null", kOpen)),
        FileDescriptor(ends[1]));
    std::string said;
    for (std::array<char, 1024> buffer{}; said.find(kOpen) == std::string::npos;) {
        const auto count = ::read(m_socket.get(), buffer.data(), buffer.size());
        if (count <= 0) {
            ::waitpid(m_pid, nullptr, 0);
            throw unreachableEngine(engine, said);
        }
        said.append(buffer.data(), static_cast<std::size_t>(count));
    }
}

Tunnel::~Tunnel()
{
    ::kill(m_pid, SIGKILL);
    ::waitpid(m_pid, nullptr, 0);
}

bool Tunnel::isOpen() const
{
    return !processIdentity(m_pid).empty();
}

} // namespace trainyard
