#include "launch/remote_job.h"

#include "base/clock.h"
#include "launch/depot_upkeep.h"
#include "launch/job_sending.h"
#include "protocol/agent_record.h"
#include "qt/tr.h"

#include <fstream>
#include <thread>

namespace trainyard {
namespace {

using JobPhase = JobStatus::Phase;

constexpr double kSecondsBetweenCheckpoints = 2;
// Beyond the step's grace: for a node to notice the order, and to send back what it has.
constexpr double kSecondsToStop = 20;
constexpr double kSecondsToSendOutputs = 3600;
constexpr auto kEndNote = "end.json";

} // namespace

std::shared_ptr<RemoteJob> RemoteJob::start(RemoteWork work, std::function<void()> changed)
{
    auto job = std::make_shared<RemoteJob>(std::move(work), std::move(changed));
    std::thread([job] { job->run(); }).detach();
    return job;
}

RemoteJob::RemoteJob(RemoteWork work, std::function<void()> changed)
    : m_work(std::move(work)),
      m_changed(std::move(changed)),
      m_mirror(m_work.request.folder, m_work.folder, m_work.request.nodes > 1 && m_work.backends.size() == 1)
{
    for (const auto& backend : m_work.backends) {
        Part& part =
            m_parts.emplace_back(Part{.backend = backend, .request = m_work.request, .reached = now()});
        if (backend->isHost())
            std::tie(part.request.firstNode, part.request.nodes) =
                std::pair(static_cast<int>(m_parts.size()) - 1, 1);
        part.submitted = fs::exists(noteOf(part));
        part.request.handle =
            member(Json::parse(readRange(noteOf(part), 0, SIZE_MAX), nullptr, false), "handle");
    }
    for (int node = 0; node < m_work.request.nodes; ++node)
        m_relays.emplace_back(m_work.engineUrl, m_work.specs.at(node), node, m_work.request.folder,
                              m_work.folder);
}

RemoteJob::Progress RemoteJob::progress() const
{
    const std::scoped_lock lock(m_mutex);
    return m_progress;
}

void RemoteJob::stop()
{
    if (double never = 0; m_stopSince.compare_exchange_strong(never, now()))
        m_wake.notify_all();
}

void RemoteJob::cancel()
{
    m_cancelled = true;
    stop();
}

void RemoteJob::tell(const Progress& progress)
{
    std::unique_lock lock(m_mutex);
    const bool changed = std::exchange(m_progress, progress) != progress;
    lock.unlock();
    if (changed)
        m_changed();
}

void RemoteJob::send(Part& part)
{
    if (now() < part.nextStatus)
        return;
    Depot& depot = part.backend->depot();
    const auto announce = [&] {
        tell({.delay = Tr::tr("sending files to %1", part.backend->name()), .sending = true});
        return !isStopping();
    };
    if (part.status.reason.empty()) {
        if (!sendJobFiles(m_work, depot, part.request, announce))
            return;
        part.hasSpecs = true;
        sendNodeSpecs(m_work, depot, part.request);
    }
    try {
        part.request.handle = part.backend->submit(part.request);
    } catch (const Error& error) {
        if (error.code() == ErrorCode::Conflict) {
            std::tie(part.status.reason, part.nextStatus) = std::pair(error.what(), now() + 1);
            return;
        }
        // The specs hold the step's secrets.
        if (error.code() != ErrorCode::Unreachable)
            depot.remove(m_work.request.folder);
        throw;
    }
    part.status.reason.clear();
    part.submitted = true;
    writeFile(noteOf(part), jsonText({{"version", 2}, {"handle", part.request.handle}}));
}

bool RemoteJob::allNodes(const Part& part, const std::function<bool(const NodeRecord&)>& test) const
{
    for (int node = part.request.firstNode; node < part.request.firstNode + part.request.nodes; ++node) {
        if (!test(recordOf(node)))
            return false;
    }
    return true;
}

bool RemoteJob::relayCalls(const Part& part)
{
    bool any = false;
    for (int node = part.request.firstNode; node < part.request.firstNode + part.request.nodes; ++node)
        any = m_relays.at(node).relay(part.backend->depot()) || any;
    return any;
}

void RemoteJob::watchForDeadlock(Part& part)
{
    using enum JobStatus::Stuck;
    if (part.status.stuck == No || part.stuckSince == 0)
        part.stuckSince = part.status.stuck == No ? 0 : now();
    // Of two jobs that wait for each other's nodes, one gives way first.
    const double spread = 1 + static_cast<double>(std::hash<std::string>()(part.request.id) % 100) / 200;
    if (part.stuckSince == 0 || now() < part.stuckSince + m_work.patience * spread || isStopping())
        return;
    part.backend->remove(part.request);
    m_requeued = part.status.stuck == HoldsPart;
    m_failure =
        m_requeued
            ? Tr::tr("gave its nodes back, since the others found no place (%1)", part.status.reason)
            : Tr::tr("found no place within %1 (%2)", durationText(m_work.patience), part.status.reason);
    part.done = true;
    // Those that waited get the nodes before this step asks again.
    if (m_requeued)
        pause(m_work.patience / 4);
}

void RemoteJob::relay(Part& part)
{
    Depot& depot = part.backend->depot();
    if (isStopping() && !part.toldToStop) {
        depot.write(inJob(kStopOrder), "stop");
        part.toldToStop = true;
    }
    if (part.toldOfPeers || m_work.request.nodes == 1)
        return;
    Json hellos;
    for (int node = 0; node < m_work.request.nodes; ++node)
        hellos.push_back(recordOf(node).hello);
    if (contains(hellos, Json()))
        return;
    depot.write(inJob(kPeersOrder), jsonText(hellos));
    part.toldOfPeers = true;
}

void RemoteJob::look(Part& part)
{
    Backend& backend = *part.backend;
    if (now() >= part.nextStatus) {
        part.status = backend.status(part.request);
        part.nextStatus = now() + backend.secondsBetweenLooks();
    }
    if (m_mirror.fetchReports(backend.depot()))
        m_changed();
    if (relayCalls(part))
        m_lastCall = now();
    part.request.started =
        part.request.started || allNodes(part, [](const NodeRecord& node) { return !node.hello.is_null(); });
    part.nodesHaveEnded =
        allNodes(part, [](const NodeRecord& node) { return node.ended && !node.signalled; });
    if (part.nodesHaveEnded && backend.nodesTellTheirEnd())
        part.status = {JobPhase::Ended};
    else if (part.request.started && part.status.phase == JobPhase::Waiting)
        part.status = {JobPhase::Running};
    if (part.status.phase == JobPhase::Ended || part.status.phase == JobPhase::Absent) {
        collect(part);
        return;
    }
    relay(part);
    watchForDeadlock(part);
    const bool started = !recordOf(part.request.firstNode).hello.is_null();
    // A scheduler that is taking the nodes away gives a grace time of its own.
    if (!m_cancelled && backend.nodesTellTheirEnd() &&
        !allNodes(part, [](const NodeRecord& node) { return !node.signalled; }))
        return;
    if (!isStopping())
        return;
    // What a stopped step wrote may take long to send too.
    const bool sending =
        std::ranges::all_of(m_work.specs.at(part.request.firstNode).processes, [&](const auto& process) {
            return readAgentRecord({m_work.folder / toText(process.rank)}).exit.has_value();
        });
    if (now() > m_stopSince + (sending   ? kSecondsToSendOutputs
                               : started ? m_work.request.grace + kSecondsToStop
                                         : 0)) {
        part.backend->remove(part.request);
        part.done = true;
    }
}

bool RemoteJob::firstProcessSucceeded() const
{
    const auto exit = readAgentRecord({m_work.folder / "0"}).exit;
    return exit && exit->succeeded();
}

void RemoteJob::collect(Part& part)
{
    for (int node = part.request.firstNode; node < part.request.firstNode + part.request.nodes; ++node) {
        // The others would wait for it.
        if (const NodeRecord record = recordOf(node);
            !record.ended || !record.failure.empty() || record.signalled)
            stop();
    }
    part.done = true;
}

void RemoteJob::advance(Part& part)
{
    try {
        if (part.submitted)
            look(part);
        else if (isStopping())
            part.done = true;
        else
            send(part);
        part.trouble.clear();
        part.reached = now();
    } catch (const std::exception& exception) {
        // Once the job may be running, even an expired login is no reason to give it up.
        if (!part.submitted && Error::from(exception).code() != ErrorCode::Unreachable) {
            m_failure = exception.what();
            stop();
        }
        part.trouble = exception.what();
        part.done = isStopping() &&
                    (!part.submitted || now() > std::max<double>(m_stopSince, part.reached) + kSecondsToStop);
    }
}

std::string RemoteJob::delay() const
{
    for (const auto& part : m_parts) {
        if (!part.trouble.empty())
            return part.trouble;
        if (!part.done && !part.status.reason.empty())
            return part.status.reason;
    }
    const Backend& first = *m_parts.front().backend;
    for (int node = 0; node < m_work.request.nodes && !first.isHost(); ++node) {
        if (recordOf(node).hello.is_null())
            return Tr::tr("waiting for nodes in %1", first.name());
    }
    return {};
}

RemoteJob::Progress RemoteJob::verdict() const
{
    if (!m_failure.empty())
        return {{}, true, m_failure, false, m_requeued};
    for (const auto& part : m_parts) {
        if (part.status.phase == JobPhase::Ended && !part.status.reason.empty())
            return {{}, true, part.status.reason, part.status.displaced};
    }
    Progress found{.ended = true};
    for (int node = 0; node < m_work.request.nodes; ++node) {
        const Part& part = m_parts.at(m_parts.size() > 1 ? node : 0);
        const NodeRecord record = recordOf(node);
        const std::string name = part.backend->isHost() ? part.backend->name() : Tr::tr("node %1", node);
        const std::string said =
            split(trimmed(readRange(m_work.folder / nodeLogName(node), 0, 65'536)), '\n').back();
        const bool gone = part.status.phase == JobPhase::Ended || part.status.phase == JobPhase::Absent;
        if (!record.failure.empty())
            return {{}, true, Tr::tr("%1 failed: %2", name, record.failure)};
        if (gone && record.hello.is_null() && (!part.toldToStop || !said.empty()))
            return {{}, true, Tr::tr("%1 did not start. %2", name, said)};
        if (!record.ended && !part.trouble.empty())
            found = {{}, true, part.trouble, true};
        else if (record.signalled || (gone && !record.ended && !record.hello.is_null()))
            found = {{},
                     true,
                     record.signalled ? Tr::tr("%1 was told to shut down", name)
                                      : Tr::tr("%1 was lost", name),
                     true};
    }
    return found;
}

std::vector<Depot*> RemoteJob::reachableDepots() const
{
    std::vector<Depot*> depots;
    for (const auto& part : m_parts) {
        if (part.submitted && part.trouble.empty())
            depots.push_back(&part.backend->depot());
    }
    return depots;
}

void RemoteJob::pause(double seconds)
{
    std::unique_lock lock(m_mutex);
    m_wake.wait_for(lock, std::chrono::duration<double>(seconds));
}

void RemoteJob::fetchCheckpoints()
{
    try {
        if (const auto depots = reachableDepots(); !m_work.checkpoints.empty())
            m_mirror.fetchCheckpoints(depots, m_work.checkpoints, depots.size() == m_parts.size());
    } catch (const std::exception&) {
        // The earlier ones stay.
        return;
    }
}

// So that no cleaning takes the inputs of a job that runs for weeks.
void RemoteJob::keepFilesFresh(const Part& part) const
try {
    markAsUsed(part.backend->depot(), part.request.needs.empty() ? keysOf(m_work.files) : part.request.needs);
} catch (const Error&) {
    return;
}

void RemoteJob::follow()
{
    const double began = now();
    for (double nextCheckpoints = began + kSecondsBetweenCheckpoints;;) {
        for (auto& part : m_parts) {
            if (!part.done)
                advance(part);
        }
        if (std::ranges::all_of(m_parts, &Part::done))
            return;
        tell({delay()});
        for (const auto& part : m_parts) {
            if (part.submitted && part.trouble.empty() && now() > began + 3600)
                keepFilesFresh(part);
        }
        if (const double before = now(); before >= nextCheckpoints && m_parts.front().request.started) {
            fetchCheckpoints();
            nextCheckpoints = now() + kSecondsBetweenCheckpoints + 5 * (now() - before);
        }
        pause(secondsToNextLook(now() - began));
    }
}

// A short step is noticed soon, and a long one costs little. One that waits in a queue costs less.
double RemoteJob::secondsToNextLook(double age) const
{
    if (std::ranges::any_of(m_parts, [](const Part& part) { return !part.trouble.empty(); }))
        return 1;
    const Part& first = m_parts.front();
    const double longest = !first.request.started && !first.backend->isHost() && !isStopping()
                               ? std::clamp(age / 20, 0.25, 10.0)
                               : 0.25;
    // A script that has made one call is waiting for the next one's answer.
    return std::max(first.backend->depot().secondsBetweenLooks(),
                    std::min({longest, age / 5, (now() - m_lastCall) / 5}));
}

void RemoteJob::fetchOutputs()
{
    const auto depots = reachableDepots();
    if (!m_work.checkpoints.empty())
        m_mirror.fetchCheckpoints(depots, m_work.checkpoints, depots.size() == m_parts.size());
    for (const auto& part : m_parts) {
        for (const char* made : {kFilesFolder, "model", "outputs"}) {
            if (contains(depots, &part.backend->depot()))
                m_mirror.fetchMade(part.backend->depot(), made, part.request.firstNode);
        }
    }
    if (!firstProcessSucceeded() || !m_work.storeOutputs)
        return;
    m_work.storeOutputs();
    for (const auto& output :
         depots.size() == 1 ? fs::directory_iterator(m_work.folder / "outputs") : fs::directory_iterator()) {
        const std::string name = m_work.artifactName(output);
        markAsUsed(*depots[0], {name});
        depots[0]->keep(inJob("outputs" / output.path().filename()), name);
    }
}

// The target may have the only copy of days of work, so what has succeeded is tried for as long as it takes.
void RemoteJob::bringHome(Progress& end)
{
    for (double seconds = 1;; seconds = std::min(30.0, 1.5 * seconds)) {
        try {
            fetchOutputs();
            return;
        } catch (const std::exception& exception) {
            const Error error = Error::from(exception);
            const bool succeeded = end.failure.empty() && firstProcessSucceeded();
            if (!m_cancelled && (error.code() == ErrorCode::Unreachable ||
                                 (succeeded && error.code() != ErrorCode::Forbidden))) {
                tell({Tr::tr("its outputs are safe on the target, and will be fetched: %1", error.what())});
                pause(seconds);
                continue;
            }
            m_leavesFiles = true;
            // The step's own failure says more.
            if (succeeded)
                end.failure = Tr::tr("%1 What it wrote is still in %2 of the target's folder", error.what(),
                                     m_work.request.folder);
            return;
        }
    }
}

RemoteJob::Progress RemoteJob::carryOut()
{
    follow();
    Progress end = verdict();
    if (recordOf(0).unchanged)
        return end;
    bringHome(end);
    if (const fs::path fetched = m_work.folder / kFilesFolder; fs::exists(fetched)) {
        removeTree(m_work.workingFolder);
        fs::rename(fetched, m_work.workingFolder);
    }
    return end;
}

void RemoteJob::run()
{
    Progress end{.ended = true};
    try {
        if (const Json note = Json::parse(readRange(m_work.folder / kEndNote, 0, SIZE_MAX), nullptr, false);
            note.is_object()) {
            end = {{}, true, note.at("failure"), note.at("displaced"), note.value("requeued", false)};
        } else {
            end = carryOut();
            writeFile(m_work.folder / kEndNote, jsonText({{"version", 1},
                                                          {"failure", end.failure},
                                                          {"displaced", end.displaced},
                                                          {"requeued", end.requeued}}));
        }
    } catch (const std::exception& error) {
        end = {{}, true, error.what()};
        m_leavesFiles = true;
    }
    // First, so that an engine that is stopped right after the run leaves nothing behind.
    cleanUp();
    tell(end);
    try {
        for (Depot* depot : m_work.keepSeconds > 0 ? reachableDepots() : std::vector<Depot*>())
            cleanDepotIfDue(*depot, m_work.keepSeconds);
    } catch (const std::exception&) {
        // There is another day.
        return;
    }
}

void RemoteJob::cleanUp()
{
    for (const auto& relay : m_relays)
        relay.forget();
    for (auto& part : m_parts) {
        if (!part.submitted && !part.hasSpecs)
            continue;
        try {
            if (!part.submitted && !m_failure.empty() && !part.trouble.empty())
                continue;
            if (!part.trouble.empty())
                throw Error(ErrorCode::Unreachable, part.trouble);
            if (!part.nodesHaveEnded || !(part.backend->isHost() || part.backend->nodesTellTheirEnd()))
                part.backend->remove(part.request);
            if (!m_leavesFiles)
                part.backend->depot().remove(m_work.request.folder);
        } catch (const std::exception& error) {
            std::ofstream(m_work.folder / nodeLogName(part.request.firstNode), std::ios::app)
                << error.what() << '\n';
            try {
                noteLeftoverJob(m_work.leftovers, *part.backend, part.request, !m_leavesFiles);
            } catch (const std::exception&) {
                // The disk is full, and the step must still end.
                continue;
            }
        }
    }
}

} // namespace trainyard
