#include "server/engine_service.h"

#include "contract/conventions.h"
#include "contract/engine.h"
#include "qt/background.h"
#include "routing/openapi.h"
#include "server/durable_routes.h"
#include "server/engine.h"
#include "server/engine_keeper.h"
#include "server/http_server.h"
#include "store/durability.h"
#include "store/upkeep/disk_room.h"
#include "store/upkeep/power_cut.h"
#include "store/workspace_database.h"

#include <QDateTime>
#include <QSocketNotifier>
#include <QTimer>

#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <sysexits.h>
#include <unistd.h>

namespace trainyard {
namespace {

using namespace std::chrono_literals;

void logEvent(const std::string& text)
{
    std::fprintf(stderr, "%s %s\n", qPrintable(QDateTime::currentDateTime().toString(Qt::ISODate)),
                 text.c_str());
}

// An error that reaches the event loop, such as a full disk, means that the stored state cannot be kept up.
// Leaving is then the safe course: the next engine starts from what is stored.
class EngineApplication : public QCoreApplication {
public:
    using QCoreApplication::QCoreApplication;

    bool notify(QObject* receiver, QEvent* event) override
    {
        try {
            return QCoreApplication::notify(receiver, event);
        } catch (const std::exception& error) {
            logEvent(phrase("The engine cannot go on: %1", error.what()));
            std::_Exit(1);
        }
    }
};

std::string loadOrCreateToken(const Workspace& workspace)
{
    constexpr std::size_t kTokenDigits = 64;
    const fs::path file = workspace.tokenFile();
    std::string token(trimmed(readRange(file, 0, 1024)));
    // A token that others could read may be known to them.
    if (token.size() != kTokenDigits || (fs::status(file).permissions() &
                                         (fs::perms::group_all | fs::perms::others_all)) != fs::perms::none) {
        token = randomHex(kTokenDigits);
        replaceFile(file, token, 0600);
    }
    return token;
}

// Must come before any thread is started, since threads inherit the mask.
FileDescriptor catchStopSignals()
{
    sigset_t stopping;
    sigemptyset(&stopping);
    for (const int signal : {SIGTERM, SIGINT, SIGHUP})
        sigaddset(&stopping, signal);
    ::sigprocmask(SIG_BLOCK, &stopping, nullptr);
    return FileDescriptor(::signalfd(-1, &stopping, SFD_CLOEXEC));
}

// A service waits for an engine that was started on demand to go. Empty if it is told to stop first.
FileDescriptor awaitLock(const Workspace& workspace, const FileDescriptor& stopSignals)
{
    constexpr int kPauseMs = 250;
    pollfd stopping{stopSignals.get(), POLLIN, 0};
    FileDescriptor lock = workspace.tryLock();
    while (!lock && ::poll(&stopping, 1, kPauseMs) <= 0)
        lock = workspace.tryLock();
    return lock;
}

class EngineService : public QObject {
public:
    EngineService(const Workspace& workspace, const FileDescriptor& lock, bool stay, bool service)
        : m_engine(workspace),
          m_gate(m_engine.storage.database, m_engine.triggers, m_engine.cloud.launches,
                 loadOrCreateToken(workspace)),
          m_server(answeringDurably(routes(), workspace), m_gate),
          m_stay(stay || service),
          m_service(service),
          m_idleLimit(parseNumber(environmentValue("TRAINYARD_IDLE_SECONDS")).value_or(60)),
          m_rootWhenStarted(openFile(workspace.root(), O_RDONLY | O_DIRECTORY))
    {
        const int preferred = storedPort(m_engine.storage.database);
        m_port = m_server.listen(preferred);
        if (m_port != preferred)
            storePort(m_engine.storage.database, m_port);
        m_engine.info = {phrase("http://127.0.0.1:%1", m_port), m_gate.trackingToken()};
        m_engine.start();
        workspace.publish(lock, {::getpid(), m_port});

        connect(&m_watchdog, &QTimer::timeout, this, &EngineService::leaveIfUnneeded);
        connect(&m_watchdog, &QTimer::timeout, this, &EngineService::syncInBackground);
        connect(&m_watchdog, &QTimer::timeout, this, &EngineService::updateKeeper);
        m_watchdog.start(1s);
        updateKeeper();
    }

    // Running steps go on under their agents, for the next engine to pick up.
    void stop(const std::string& reason, bool expectSuccessor = false)
    {
        if (!m_watchdog.isActive())
            return;
        m_watchdog.stop();
        logEvent("Stopping: " + reason);
        m_keeper.setWanted(false);
        m_engine.events.closeAll(api::StoppingEvent{expectSuccessor});
        // A service that makes way for a newer build has systemd start it again.
        const auto leave = [this, code = m_service && expectSuccessor ? EX_TEMPFAIL : 0] {
            m_engine.endpoints.stop();
            m_engine.host.flush();
            syncWorkspace(m_engine.storage.workspace);
            m_engine.storage.database.checkpoint();
            markClosed(m_engine.storage.workspace);
            std::_Exit(code);
        };
        std::thread([this, leave] {
            m_server.stop();
            postToMainThread(leave);
        }).detach();
        QTimer::singleShot(2s, this, leave);
    }

private:
    Routes routes()
    {
        const auto described = std::make_shared<Routes>();
        Routes all = joined(
            {{
                 serveOnMainThread(api::getEngine, [this](const api::NoParams&) { return status(); }),
                 serveOnMainThread(api::getTrackingVariables,
                                   [this](const api::NoParams&, const Request& request) {
                                       // The tracking token could do more than a runner may, and would
                                       // outlive a revocation.
                                       return api::Texts{{"MLFLOW_TRACKING_URI", m_engine.info.url},
                                                         {"MLFLOW_TRACKING_TOKEN",
                                                          request.caller.kind == Caller::Kind::Owner
                                                              ? m_gate.trackingToken()
                                                              : request.token}};
                                   }),
                 serveOnMainThread(api::keepEngine,
                                   [this](const api::NoParams&) {
                                       m_stay = true;
                                       return status();
                                   }),
                 serveOnMainThread(api::stopEngine,
                                   [this](const api::StopEngine& asked) {
                                       if (asked.ifIdle && isBusy())
                                           throw Error(ErrorCode::Conflict, "The engine is busy.");
                                       api::EngineStatus last = status();
                                       stop("a client asked", asked.ifIdle);
                                       return last;
                                   }),
                 serve(api::getOpenApi, [described](const api::NoParams&) { return openApiOf(*described); }),
             },
             m_engine.routes()});
        for (const auto& route : all)
            described->push_back({route.method, route.pattern, route.role, {}, route.types});
        // So that a new trigger or endpoint is kept from the moment that it is acknowledged.
        for (auto& route : all) {
            if (route.method != "GET" &&
                (route.pattern.starts_with("/triggers") || route.pattern == "/endpoints/:endpoint"))
                route.handle = [this, handle = std::move(route.handle)](const Request& request) {
                    Response response = handle(request);
                    callOnMainThread([this] { updateKeeper(); });
                    return response;
                };
        }
        return all;
    }

    api::EngineStatus status()
    {
        const ResourceQueue& queue = m_engine.queue;
        return {.pid = ::getpid(),
                .url = m_engine.info.url,
                .version = productVersion(),
                .build = m_build,
                .workspace = m_engine.storage.workspace.root(),
                .stay = m_stay,
                .service = m_service,
                .activeTriggers = m_engine.triggers.activeCount(),
                .endpoints = m_engine.endpoints.count(),
                .activeRuns = m_engine.activeRunCount(),
                .cpus = queue.cpus(),
                .cpusInUse = queue.cpusInUse(),
                .memory = queue.memory(),
                .memoryInUse = queue.memoryInUse(),
                .gpusInUse = queue.gpusInUse().size(),
                .queuedSteps = queue.waitingCount()};
    }

    bool isBusy() { return m_engine.activeRunCount() > 0 || m_engine.events.subscriberCount() > 0; }

    // For what no answer waits for, such as metric points.
    void syncInBackground()
    {
        if ((m_engine.activeRunCount() == 0 && m_idleSeconds > 2 && m_server.secondsSinceLastRequest() > 2) ||
            std::exchange(m_syncing, true))
            return;
        runInBackground(
            this,
            [&workspace = m_engine.storage.workspace] {
                syncWorkspace(workspace);
                return true;
            },
            [this](const Result<bool>&) { m_syncing = false; });
    }

    bool worksUnattended() { return m_engine.triggers.activeCount() + m_engine.endpoints.count() > 0; }

    // systemd does the same for a service.
    void updateKeeper() { m_keeper.setWanted(!m_service && m_watchdog.isActive() && worksUnattended()); }

    void leaveIfUnneeded()
    {
        std::error_code error;
        m_idleSeconds =
            isBusy() || worksUnattended() || m_engine.notifications.hasWork() ? 0 : m_idleSeconds + 1;
        if (!fs::equivalent(m_engine.storage.workspace.root(),
                            phrase("/proc/self/fd/%1", m_rootWhenStarted.get()), error))
            stop("the workspace was moved or deleted");
        else if (!m_stay && std::min(m_idleSeconds, m_server.secondsSinceLastRequest()) >= m_idleLimit)
            stop("there is nothing to do");
    }

    Engine m_engine;

    EngineKeeper m_keeper{m_engine.storage.workspace};
    Gatekeeper m_gate;
    HttpServer m_server;
    bool m_stay;
    bool m_service;
    double m_idleLimit;
    FileDescriptor m_rootWhenStarted;
    std::string m_build = engineBuild();
    int m_port = 0;
    double m_idleSeconds = 0;
    bool m_syncing = false;
    QTimer m_watchdog;
};

} // namespace

int engineMain(int argc, char** argv)
{
    const FileDescriptor stopSignals = catchStopSignals();
    std::signal(SIGPIPE, SIG_IGN);
    const EngineApplication application(argc, argv);
    try {
        if (argc < 2 || argv[1][0] == '-')
            throw badInput("usage: trainyard-engine WORKSPACE [--stay | --service]");
        const Workspace workspace = Workspace::locate(argv[1]);
        workspace.create();
        workspace.requireLocalDisk();
        makeRoomToStart(workspace);
        const std::string_view mode = argc > 2 ? argv[2] : "";
        const FileDescriptor lock =
            mode == "--service" ? awaitLock(workspace, stopSignals) : workspace.tryLock();
        if (!lock)
            return 0;
        // Hashing waits for the disk, and must not hold the quick tasks up.
        QThreadPool::globalInstance()->setMaxThreadCount(std::max(4, availableCpus() + 2));

        EngineService service(workspace, lock, mode == "--stay", mode == "--service");
        QSocketNotifier signalWatcher(stopSignals.get(), QSocketNotifier::Read);
        QObject::connect(&signalWatcher, &QSocketNotifier::activated, &service, [&] {
            signalWatcher.setEnabled(false);
            service.stop("it got a signal");
        });
        return QCoreApplication::exec();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}

} // namespace trainyard
