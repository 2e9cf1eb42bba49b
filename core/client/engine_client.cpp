#include "client/engine_client.h"

#include "base/process.h"
#include "client/call_abort.h"
#include "client/tunnel_client.h"
#include "contract/conventions.h"
#include "qt/tr.h"

#include <csignal>
#include <fstream>
#include <thread>

#include <fcntl.h>
#include <sys/wait.h>

namespace trainyard {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr auto kPatience = 30s;

// For the routes of the engine itself, which all give its status.
api::EngineStatus callOnce(int port, const std::string& token, const ApiCall& request)
{
    std::string answer;
    sendRequest(port, token, request, [&](std::string_view bytes) { return !answer.append(bytes).empty(); });
    return api::decode<api::EngineStatus>(parseJson(answer, "The engine's answer"));
}

// As by Ctrl-Z or SIGSTOP.
bool isSuspendedEngine(int pid)
{
    std::string status;
    std::getline(std::ifstream(phrase("/proc/%1/stat", pid)), status);
    return status.find("(trainyard-engin) T") != std::string::npos;
}

// On a full disk, the engine cannot even log it.
std::string causeOfExit(const Workspace& workspace, std::uint64_t logStart)
{
    std::string logged(trimmed(readRange(workspace.engineLog(), logStart, 4096)));
    if (std::error_code unknown; fs::space(workspace.root(), unknown).available < std::uintmax_t{256} * 1024)
        return Tr::tr("Its disk is full. Free a megabyte there, and `trainyard gc` can free more.") + " " +
               logged;
    return logged;
}

} // namespace

EngineClient::EngineClient(Workspace workspace, Notice notice)
    : m_workspace(std::move(workspace)), m_notice(std::move(notice))
{
    // An engine that dies in mid-request must not take its client along.
    std::signal(SIGPIPE, SIG_IGN);
}

Json EngineClient::callUntyped(const ApiCall& request)
{
    return parseJson(fetch(request), "The engine's answer");
}

std::string EngineClient::fetch(const ApiCall& request)
{
    std::string answer;
    stream(request, [&](std::string_view bytes) { return !answer.append(bytes).empty(); });
    return answer;
}

void EngineClient::stream(const ApiCall& request, const AnswerSink& sink)
{
    constexpr int kTries = 3;
    bool answered = false;
    for (int attempt = 1;; ++attempt) {
        const Connection engine = connection();
        try {
            sendRequest(engine.port, engine.token, request, [&](std::string_view bytes) {
                answered = true;
                return sink(bytes);
            });
            return;
        } catch (const Error& error) {
            if (error.code() != ErrorCode::Unreachable)
                throw;
            const std::scoped_lock lock(m_mutex);
            m_connection.reset();
            if (answered || attempt == kTries)
                throw;
        }
    }
}

void EngineClient::follow(std::string run, const std::function<bool(const api::Event&)>& handle)
{
    constexpr int kMaxQuickLosses = 10;
    const auto pinAndHandle = [&](const api::Event& event) {
        // "latest" must not come to mean another run.
        if (const auto* hello = std::get_if<api::HelloEvent>(&event); hello && hello->run)
            run = hello->run->id;
        return handle(event);
    };
    for (int quickLosses = 0; quickLosses < kMaxQuickLosses;) {
        const auto since = Clock::now();
        if (listen(std::string(run), pinAndHandle))
            return;
        quickLosses = Clock::now() - since < 1s ? quickLosses + 1 : 0;
    }
    throw Error(ErrorCode::Unreachable,
                Tr::tr("The engine keeps stopping; see %1.", m_workspace.engineLog()));
}

bool EngineClient::listen(const std::string& run, const std::function<bool(const api::Event&)>& handle)
{
    constexpr std::string_view kDataField = "data: ";
    std::string pending;
    bool greeted = false;
    bool wanted = true;
    try {
        stream(callOf(api::streamEvents, {run}), [&](std::string_view bytes) {
            pending += bytes;
            if (bytes.find('\n') == std::string_view::npos)
                return true;
            std::string_view rest = pending;
            for (std::size_t end = 0; wanted && (end = rest.find("\n\n")) != std::string_view::npos;
                 rest.remove_prefix(end + 2)) {
                greeted = true;
                wanted = handle(rest.starts_with(kDataField)
                                    ? api::decodeEvent(Json::parse(
                                          rest.substr(kDataField.size(), end - kDataField.size())))
                                    : api::Event());
            }
            pending = std::string(rest);
            return wanted;
        });
    } catch (const Error& error) {
        if (!greeted || error.code() != ErrorCode::Unreachable)
            throw;
    }
    return !wanted;
}

std::optional<api::EngineStatus> EngineClient::status()
{
    if (isRemote())
        return call(api::getEngine);
    const auto engine = findEngine();
    return engine ? std::optional(engine->status) : std::nullopt;
}

std::optional<api::EngineStatus> EngineClient::stopEngine()
{
    if (isRemote())
        return call(api::stopEngine);
    if (const auto address = m_workspace.engineAddress(); address && isSuspendedEngine(address->pid))
        ::kill(address->pid, SIGCONT);
    const auto engine = findEngine();
    if (!engine)
        return {};
    api::EngineStatus last = callOnce(engine->port, engine->token, callOf(api::stopEngine));
    awaitExit(*engine);
    return last;
}

EngineClient::Connection EngineClient::connection()
{
    // All calls share the connection, so one that is broken off still sees it through.
    const CallAbort::Scope shared(nullptr);
    const std::scoped_lock lock(m_mutex);
    if (isRemote())
        return throughTunnel();
    // The token goes only to a port that a living engine of this workspace has announced.
    if (const auto address = m_workspace.engineAddress();
        m_connection && address && address->elsewhere.empty() && m_connection->status.pid == address->pid)
        return *m_connection;
    auto engine = findEngine();
    if (!engine || retireIfUnsuitable(*engine))
        engine = startEngine();
    m_connection = engine;
    return *engine;
}

bool EngineClient::isRemote() const
{
    return fs::exists(RemoteEngine::fileIn(m_workspace));
}

EngineClient::Connection EngineClient::throughTunnel()
{
    if (m_connection && m_tunnel && m_tunnel->isOpen())
        return *m_connection;
    RemoteEngine remote = RemoteEngine::read(m_workspace);
    // Asking who listens on that port starts the engine too.
    if (!remote.program.empty()) {
        const std::string url = remote.ask<api::EngineStatus>({"engine", "start"}).url;
        remote.port = std::stoi(url.substr(url.rfind(':') + 1));
    }
    m_tunnel = std::make_shared<Tunnel>(remote);
    const Connection opened{m_tunnel->port(), remote.token,
                            callOnce(m_tunnel->port(), remote.token, callOf(api::getEngine))};
    if (const std::string theirs = opened.status.version; theirs != productVersion())
        m_notice(Tr::tr("The engine on %1 is of version %2, and this is %3.", remote.host, theirs,
                        productVersion()));
    return m_connection.emplace(opened);
}

std::optional<EngineClient::Connection> EngineClient::findEngine() const
{
    constexpr int kProbeSeconds = 2;
    const auto deadline = Clock::now() + kPatience;
    for (bool first = true; const auto address = m_workspace.engineAddress(); first = false) {
        // Here, anybody may have that port.
        if (!address->elsewhere.empty()) {
            m_workspace.requireNoEngineElsewhere();
            break;
        }
        const auto asked = Clock::now();
        try {
            const std::string token(trimmed(readFile(m_workspace.tokenFile())));
            ApiCall probe = callOf(api::getEngine);
            probe.patience = first ? kProbeSeconds : 5 * kProbeSeconds;
            return Connection{address->port, token, callOnce(address->port, token, probe)};
        } catch (const Error&) {
            // One that refuses at once is starting or leaving.
            if (Clock::now() - asked < 1s)
                break;
        }
        if (isSuspendedEngine(address->pid))
            throw Error(ErrorCode::Unreachable,
                        Tr::tr("The engine is suspended. Let it go on with: kill -CONT %1", address->pid));
        if (Clock::now() >= deadline)
            throw Error(
                ErrorCode::Unreachable,
                Tr::tr("The engine does not answer. Running steps go on if you end it with: kill -9 %1",
                       address->pid));
        if (first)
            m_notice(Tr::tr("Waiting for the engine (process %1) to answer.", address->pid));
    }
    return std::nullopt;
}

bool EngineClient::retireIfUnsuitable(const Connection& engine)
{
    std::error_code error;
    const bool moved = !fs::equivalent(engine.status.workspace, m_workspace.root(), error);
    if (!moved && engine.status.build == engineBuild())
        return false;
    const std::string theirs = engine.status.build;
    try {
        callOnce(engine.port, engine.token, callOf(api::stopEngine, {.ifIdle = !moved}));
    } catch (const Error& refusal) {
        if (refusal.code() == ErrorCode::Conflict) {
            m_notice(Tr::tr(
                "The engine is of another version (%1, not %2). It is busy, and is replaced once it is idle.",
                theirs, engineBuild()));
            return false;
        }
    }
    if (!moved)
        m_notice(Tr::tr("The engine was of another version (%1, not %2), and is being replaced.", theirs,
                        engineBuild()));
    awaitExit(engine);
    if (engine.status.stay) {
        const Connection successor = startEngine();
        callOnce(successor.port, successor.token, callOf(api::keepEngine));
    }
    return true;
}

EngineClient::Connection EngineClient::startEngine() const
{
    m_workspace.create();
    m_workspace.requireLocalDisk();
    const auto logStart = sizeOrZero(m_workspace.engineLog());
    const auto failure = [&](const std::string& cause) {
        return Error(ErrorCode::Unreachable, Tr::tr("No engine could be reached for the workspace %1. %2",
                                                    m_workspace.root(), cause));
    };
    // Set by the thread that waits for the engine, which also keeps it from lingering as a zombie.
    std::shared_ptr<std::atomic<int>> exitStatus;
    constexpr int kStillRunning = -1;

    for (const auto deadline = Clock::now() + kPatience; Clock::now() < deadline;
         std::this_thread::sleep_for(2ms)) {
        if (auto engine = findEngine())
            return *engine;
        if (exitStatus && *exitStatus > 0)
            throw failure(causeOfExit(m_workspace, logStart));
        if (m_workspace.isLocked() || (exitStatus && *exitStatus == kStillRunning))
            continue;
        try {
            const int pid = startDetached(
                {{siblingProgram("trainyard-engine"), m_workspace.root()}, currentEnvironment()},
                openFile(m_workspace.engineLog(), O_WRONLY | O_CREAT | O_APPEND, 0600));
            exitStatus = std::make_shared<std::atomic<int>>(kStillRunning);
            std::thread([pid, exitStatus] {
                int status = 0;
                ::waitpid(pid, &status, 0);
                *exitStatus = status;
            }).detach();
        } catch (const Error& error) {
            throw failure(error.what());
        }
    }
    throw failure(Tr::tr("One holds the workspace but does not answer; see %1.", m_workspace.engineLog()));
}

void EngineClient::awaitExit(const Connection& engine) const
{
    for (const auto deadline = Clock::now() + kPatience; Clock::now() < deadline;
         std::this_thread::sleep_for(2ms)) {
        const auto address = m_workspace.engineAddress();
        if (!address || engine.status.pid != address->pid)
            return;
    }
    throw Error(ErrorCode::Unreachable, Tr::tr("The engine (process %1) does not stop.", engine.status.pid));
}

} // namespace trainyard
