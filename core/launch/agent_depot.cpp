#include "launch/agent_depot.h"

#include "base/shell.h"
#include "launch/program_copies.h"
#include "launch/target_kinds.h"
#include "protocol/depot_wire.h"
#include "qt/tr.h"

#include <array>
#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace trainyard {
namespace {

constexpr int kCommandSeconds = 60;
constexpr int kPatienceSeconds = 2 * kCommandSeconds;
// They end a line, since a login script may print anything first.
constexpr auto kNeedsAgent = "trainyard: send the agent";
constexpr auto kStartsAgent = "trainyard: starting the agent";

class Turn {
public:
    explicit Turn(std::counting_semaphore<>& turns) : m_turns(turns) { m_turns.acquire(); }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { m_turns.release(); }

private:
    std::counting_semaphore<>& m_turns;
};

std::string pathFromHome(std::string path)
{
    if (path.starts_with('/'))
        return shellQuoted(path);
    return "\"$HOME\"/" + shellQuoted(path.starts_with("~/") ? path.substr(2) : std::move(path));
}

// On one line, and for `sh`, whatever the user's login shell is.
std::string startingScript(const ShellRoute& route, const ProgramCopy& agent)
{
    std::string script = phrase(R"(f=%1; mkdir -p -m 700 "$f" || exit; )",
                                pathFromHome(route.folder.empty() ? ".cache/trainyard/depot" : route.folder));
    if (route.programs.empty())
        script +=
            phrase(R"(a="$f"/%1; [ -x "$a" ] || { mkdir -p "${a%/*}" && echo "%2" && head -c %3 >"$a.$$" && )"
                   R"sh([ "$(wc -c <"$a.$$")" -eq %3 ] && chmod 755 "$a.$$" && mv "$a.$$" "$a"; } || )sh"
                   R"({ rm -f "$a.$$"; exit 1; }; )",
                   agent.name, kNeedsAgent, fs::file_size(agent.source));
    else
        script += phrase("a=%1/trainyard-agent; ", shellQuoted(route.programs));
    return "exec sh -c " + shellQuoted(script + phrase(R"(echo "%1"; exec "$a" --serve "$f")", kStartsAgent));
}

DepotWire::Message answerOn(const DepotWire& wire)
{
    DepotWire::Message answer = wire.receive();
    if (answer.head.contains("error"))
        throw badInput(answer.head.at("error"));
    return answer;
}

} // namespace

class AgentDepot::Connection {
public:
    explicit Connection(const ShellRoute& route)
        : m_route(route), m_complaints(::memfd_create("complaints", MFD_CLOEXEC))
    {
        std::array<int, 2> ends{};
        if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
            throw systemError("create", "a socket");
        m_socket = FileDescriptor(ends[0]);
        const FileDescriptor theirs(ends[1]);
        ::fcntl(m_socket.get(), F_SETFL, O_NONBLOCK);
        Command command{{"/bin/sh", "-c", R"(exec "$@" <&1 2>>"$0")", complaintsFile()},
                        currentEnvironment()};
        command.arguments.insert(command.arguments.end(), route.shell.begin(), route.shell.end());
        command.arguments.push_back(startingScript(route, m_agent));
        m_pid = startDetached(command, theirs);
    }
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection()
    {
        m_socket = {};
        ::kill(m_pid, SIGKILL);
        ::waitpid(m_pid, nullptr, 0);
    }

    DepotWire wire() const { return {m_socket.get(), m_socket.get(), kPatienceSeconds}; }

    // Returns the depot's folder.
    std::string greet()
    {
        for (std::string line; !line.ends_with(kStartsAgent);) {
            line = wire().readLine();
            if (line.ends_with(kNeedsAgent))
                streamFile(m_agent.source, [&](std::string_view piece) { wire().writeRaw(piece); });
        }
        m_stage = Stage::StartingAgent;
        const Json hello = wire().receive().head;
        if (member(hello, "version") != kDepotWireVersion)
            throw badInput(Tr::tr("The trainyard-agent on %1 is of another release.", m_route.name));
        m_stage = Stage::Serving;
        return hello.at("folder");
    }

    // An idle one has nothing to say, except that it has ended.
    bool isBroken() const
    {
        pollfd watched{m_socket.get(), POLLIN, 0};
        return ::poll(&watched, 1, 0) != 0;
    }

    Error explain(const Error& failure) const
    {
        // The command closes the connection a moment before it says why.
        siginfo_t end{};
        for (int waits = 0; waits < 50 && end.si_pid == 0; ++waits) {
            ::usleep(waits == 0 ? 0 : 10'000);
            ::waitid(P_PID, static_cast<id_t>(m_pid), &end, WEXITED | WNOHANG | WNOWAIT);
        }
        const std::string all = replaced(readRange(complaintsFile(), 0, 65'536), "\r", "");
        const std::string last = split(trimmed(all), '\n').back();
        const std::string cause = last.empty() ? failure.what() : shortened(last, 400);
        const std::string sentence = cause.ends_with('.') ? cause : cause + ".";
        if (m_stage == Stage::Connecting) {
            for (const auto& [sign, advice] : m_route.refusals) {
                if (cause.find(sign) != std::string::npos)
                    return badInput(Tr::tr("Cannot log in to %1: %2 %3", m_route.name, sentence, advice));
            }
            if (last.starts_with("mkdir: ") || last.starts_with("head: "))
                return badInput(
                    Tr::tr("Cannot write the target's `folder` on %1: %2", m_route.name, sentence));
        }
        // ssh keeps 255 for its own failures.
        if (m_stage == Stage::StartingAgent && end.si_code == CLD_EXITED && end.si_status != 255 &&
            !last.empty())
            return badInput(
                Tr::tr("The agent does not start on %1: %2 Build Trainyard's workers there, and give "
                       "their folder as the target's `programs`.",
                       m_route.name, sentence));
        return {ErrorCode::Unreachable, Tr::tr("Cannot reach %1: %2", m_route.name, sentence)};
    }

private:
    enum class Stage : std::uint8_t { Connecting, StartingAgent, Serving };

    std::string complaintsFile() const { return phrase("/proc/%1/fd/%2", ::getpid(), m_complaints.get()); }

    const ShellRoute& m_route;
    const ProgramCopy m_agent = programCopy("trainyard-agent");
    FileDescriptor m_complaints;
    FileDescriptor m_socket;
    int m_pid = 0;
    Stage m_stage = Stage::Connecting;
};

ShellRoute sshRoute(const std::string& host, const Json& settings)
{
    if (host.starts_with('-') || host.find_first_of(" \t\n'\"`$;&|<>\\") != std::string::npos)
        throw badInput(Tr::tr("'%1' is not a host. Give a name from your SSH configuration, USER@HOST or "
                              "ssh://USER@HOST:PORT.",
                              shortened(host)));
    ShellRoute route{
        host,
        {"ssh", "-T"},
        settingText(settings, "folder"),
        settingText(settings, "programs"),
        {{"Host key verification failed",
          Tr::tr("Its key is unknown or has changed: check it with `ssh %1` in a terminal.", host)},
         {"Permission denied (", Tr::tr("It takes a key that needs no typing, such as one in ssh-agent.")},
         {"Too many authentication failures", Tr::tr("Name the key with IdentityFile and IdentitiesOnly.")},
         {"bad configuration options", Tr::tr("Mend the SSH configuration.")},
         {"Can't open user config file", Tr::tr("Mend the target's `ssh-config`.")},
         {"ssh: not found", Tr::tr("Install OpenSSH's client.")}}};
    for (const char* option :
         {"BatchMode=yes", "ConnectTimeout=15", "ServerAliveInterval=5", "ServerAliveCountMax=3",
          "ClearAllForwardings=yes", "RemoteCommand=none", "ForwardX11=no"})
        route.shell.insert(route.shell.end(), {"-o", option});
    if (settings.contains("ssh-config"))
        route.shell.insert(route.shell.end(), {"-F", settingText(settings, "ssh-config")});
    route.shell.insert(route.shell.end(), {"--", host});
    return route;
}

AgentDepot::AgentDepot(ShellRoute route) : m_route(std::move(route)) {}

AgentDepot::~AgentDepot() = default;

void AgentDepot::withWire(const std::function<void(const DepotWire&)>& exchange)
{
    const Turn turn(m_connections);
    std::unique_lock lock(m_mutex);
    std::erase_if(m_idle, [](const auto& idle) { return idle->isBroken(); });
    std::unique_ptr<Connection> connection;
    if (!m_idle.empty()) {
        connection = std::move(m_idle.back());
        m_idle.pop_back();
    }
    lock.unlock();

    std::string folder;
    try {
        if (!connection) {
            connection = std::make_unique<Connection>(m_route);
            folder = connection->greet();
        }
        exchange(connection->wire());
    } catch (const Error& error) {
        if (error.code() == ErrorCode::Unreachable && connection)
            throw connection->explain(error);
        throw;
    }
    lock.lock();
    m_idle.push_back(std::move(connection));
    if (!folder.empty())
        m_folder = folder;
}

Json AgentDepot::ask(const Json& request)
{
    Json answer;
    withWire([&](const DepotWire& wire) {
        wire.send(request);
        answer = answerOn(wire).head;
    });
    return answer;
}

Strings AgentDepot::missing(const Strings& names)
{
    const Json absent = ask({{"do", "missing"}, {"names", names}});
    return {absent.begin(), absent.end()};
}

void AgentDepot::put(const std::string& name, const fs::path& source)
{
    const Turn turn(m_transfers);
    withWire([&](const DepotWire& wire) {
        wire.send({{"do", "put"}, {"name", name}});
        wire.sendTree(source);
        answerOn(wire);
    });
}

bool AgentDepot::get(const std::string& name, const fs::path& destination)
{
    const Turn turn(m_transfers);
    bool found = false;
    withWire([&](const DepotWire& wire) {
        wire.send({{"do", "get"}, {"name", name}});
        found = answerOn(wire).head;
        if (found)
            wire.receiveTree(destination);
    });
    return found;
}

void AgentDepot::write(const std::string& name, std::string_view bytes)
{
    if (bytes.size() > DepotWire::kLongestPart)
        throw Error(ErrorCode::TooLarge, Tr::tr("%1 is too large to send.", name));
    withWire([&](const DepotWire& wire) {
        wire.send({{"do", "write"}, {"name", name}}, bytes);
        answerOn(wire);
    });
}

std::string AgentDepot::read(const std::string& name, std::uint64_t offset, std::size_t maxBytes)
{
    std::string bytes;
    withWire([&](const DepotWire& wire) {
        wire.send({{"do", "read"},
                   {"name", name},
                   {"offset", offset},
                   {"count", std::min(maxBytes, DepotWire::kLongestPart)}});
        bytes = answerOn(wire).body;
    });
    return bytes;
}

std::vector<FileStamp> AgentDepot::list(const std::string& folder)
{
    std::vector<FileStamp> files;
    for (const auto& file : ask({{"do", "list"}, {"name", folder}}))
        files.push_back({file.at(0), file.at(1), file.at(2)});
    return files;
}

void AgentDepot::remove(const std::string& name)
{
    ask({{"do", "remove"}, {"name", name}});
}

void AgentDepot::keep(const std::string& output, const std::string& artifact)
{
    ask({{"do", "keep"}, {"name", artifact}, {"output", output}});
}

CommandOutcome AgentDepot::run(const Strings& arguments)
{
    const Json outcome = ask({{"do", "run"}, {"arguments", arguments}, {"seconds", kCommandSeconds}});
    return {outcome.at("code"), outcome.at("output")};
}

std::string AgentDepot::folder()
{
    withWire([](const DepotWire&) {});
    const std::scoped_lock lock(m_mutex);
    return m_folder;
}

} // namespace trainyard
