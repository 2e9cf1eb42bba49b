#include "launch/remote_job.h"

#include "base/clock.h"
#include "launch/agent_depot.h"
#include "launch/program_copies.h"
#include "launch/shell_checks.h"
#include "pipeline/tr.h"
#include "protocol/agent_record.h"

#include <array>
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

std::string nodeScript(const RemoteWork& work)
{
    const std::string agent = work.installedIn.empty()
                                  ? "\"$TRAINYARD_DEPOT\"/" + shellQuoted(programCopy("trainyard-agent").name)
                                  : shellQuoted(work.installedIn + "/trainyard-agent");
    const std::string node = phrase("exec %1 --node %2", agent, shellQuoted(work.request.folder));
    return phrase(
        R"(r="$TRAINYARD_DEPOT"/%1/%2; mkdir -p "$r" && exec >>"$r/node-$TRAINYARD_NODE.log" 2>&1 || exit; %3)",
        shellQuoted(work.request.folder), kReportsFolder,
        work.setup.empty() ? node : "exec " + shellLine(afterSetup(work.setup, node)));
}

// The plan as it is sent, with the paths of the programs filled in.
std::string planText(const RemoteWork& work, NodePlan plan)
{
    const std::string depot = NodeBlanks{plan.job}.depot();
    for (auto& process : plan.processes) {
        for (const auto& program : work.programs) {
            if (process.arguments.at(0) != programBlank(plan.job, program))
                continue;
            process.arguments[0] = phrase("%1/%2", work.installedIn, program);
            if (work.installedIn.empty()) {
                const ProgramCopy copy = programCopy(program);
                process.arguments[0] = phrase("%1/%2", depot, copy.name);
                process.environment["LD_LIBRARY_PATH"] = phrase("%1/%2", depot, copy.libraryFolder);
            }
        }
    }
    return jsonText(toJson(plan));
}

// Otherwise the trials of a study would each send the same gigabytes.
std::unique_lock<std::mutex> turnToSend(const Depot& depot, const std::string& name)
{
    static std::array<std::mutex, 64> turns;
    return std::unique_lock(
        turns.at((std::hash<const void*>()(&depot) + std::hash<std::string>()(name)) % turns.size()));
}

} // namespace

std::string programBlank(const std::string& job, const std::string& program)
{
    return phrase("@%1.%2@", job, program);
}

std::shared_ptr<RemoteJob> RemoteJob::start(RemoteWork work, std::function<void()> changed)
{
    auto job = std::make_shared<RemoteJob>(std::move(work), std::move(changed));
    std::thread([job] { job->run(); }).detach();
    return job;
}

RemoteJob::RemoteJob(RemoteWork work, std::function<void()> changed)
    : m_work(std::move(work)), m_changed(std::move(changed)), m_mirror(m_work.request.folder, m_work.folder)
{
    for (const auto& backend : m_work.backends) {
        Part& part =
            m_parts.emplace_back(Part{.backend = backend, .request = m_work.request, .reached = now()});
        if (backend->isHost())
            std::tie(part.request.firstNode, part.request.nodes) =
                std::pair(static_cast<int>(m_parts.size()) - 1, 1);
        part.submitted = fs::exists(noteOf(part));
    }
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
    Depot& depot = part.backend->depot();
    const TemporaryPath libraries(m_work.folder);
    std::map<std::string, fs::path> files = m_work.files;
    Strings programs = m_work.programs;
    programs.emplace_back("trainyard-agent");
    for (const auto& program : m_work.installedIn.empty() ? programs : Strings()) {
        const ProgramCopy copy = programCopy(program);
        files[copy.name] = copy.source;
        if (copy.libraryFolder.empty())
            continue;
        fs::create_directories(files[copy.libraryFolder] = libraries.path() / program);
        for (const auto& [name, library] : copy.libraries)
            fs::create_symlink(library, libraries.path() / program / name);
    }
    if (!stampsBelow(m_work.checkpoints).empty())
        files[inJob(kCheckpointsFolder)] = m_work.checkpoints;
    part.request.needs = keysOf(files);
    part.request.script = nodeScript(m_work);

    for (const auto& name : depot.missing(part.request.needs)) {
        const auto turn = turnToSend(depot, name);
        if (isStopping())
            return;
        tell({Tr::tr("sending files to %1", part.backend->name())});
        if (!depot.missing({name}).empty())
            depot.put(name, files.at(name));
    }
    part.hasPlans = true;
    for (int node = part.request.firstNode; node < part.request.firstNode + part.request.nodes; ++node)
        depot.write(inJob(nodePlanName(node)), planText(m_work, m_work.plans.at(node)));
    try {
        part.backend->submit(part.request);
    } catch (const Error& error) {
        // The plans hold the step's secrets.
        if (error.code() != ErrorCode::Unreachable)
            depot.remove(m_work.request.folder);
        throw;
    }
    writeFile(noteOf(part), jsonText({{"version", 1}}));
    part.submitted = true;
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
    if (now() >= part.nextStatus) {
        part.status = part.backend->status(part.request);
        part.nextStatus = now() + part.backend->secondsBetweenLooks();
    }
    if (m_mirror.fetchReports(part.backend->depot()))
        m_changed();
    if (part.status.phase == JobPhase::Ended || part.status.phase == JobPhase::Absent) {
        collect(part);
        return;
    }
    relay(part);
    const bool started = !recordOf(part.request.firstNode).hello.is_null();
    if (!isStopping())
        return;
    // What a stopped step wrote may take long to send too.
    const bool sending =
        std::ranges::all_of(m_work.plans.at(part.request.firstNode).processes, [&](const auto& process) {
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
        return {{}, true, m_failure};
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
        if (const double before = now(); before >= nextCheckpoints) {
            fetchCheckpoints();
            nextCheckpoints = now() + kSecondsBetweenCheckpoints + 5 * (now() - before);
        }
        // A short step is noticed soon, and a long one costs little.
        const bool troubled =
            std::ranges::any_of(m_parts, [](const Part& part) { return !part.trouble.empty(); });
        pause(std::max(troubled ? 1 : m_parts.front().backend->depot().secondsBetweenLooks(),
                       std::min(0.25, (now() - began) / 5)));
    }
}

void RemoteJob::fetchOutputs()
{
    const auto depots = reachableDepots();
    for (Depot* depot : depots) {
        for (const char* made : {kFilesFolder, "model", "outputs"})
            m_mirror.fetchMade(*depot, made);
    }
    if (depots.size() != 1 || !firstProcessSucceeded())
        return;
    for (const auto& output : fs::directory_iterator(m_work.folder / "outputs"))
        depots[0]->keep(inJob("outputs" / output.path().filename()), m_work.artifactName(output));
}

RemoteJob::Progress RemoteJob::carryOut()
{
    follow();
    Progress end = verdict();
    if (recordOf(0).unchanged)
        return end;
    fetchCheckpoints();
    for (;;) {
        try {
            fetchOutputs();
            break;
        } catch (const Error& error) {
            if (error.code() == ErrorCode::Unreachable && !m_cancelled) {
                tell({error.what()});
                pause(2);
                continue;
            }
            m_leavesFiles = true;
            // The step's own failure says more.
            if (end.failure.empty() && firstProcessSucceeded())
                end.failure = Tr::tr("%1 What it wrote is still in %2 of the target's folder", error.what(),
                                     m_work.request.folder);
            break;
        }
    }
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
            end = {{}, true, note.at("failure"), note.at("displaced")};
        } else {
            end = carryOut();
            writeFile(m_work.folder / kEndNote,
                      jsonText({{"version", 1}, {"failure", end.failure}, {"displaced", end.displaced}}));
        }
    } catch (const std::exception& error) {
        end = {{}, true, error.what()};
    }
    // First, so that an engine that is stopped right after the run leaves nothing behind.
    cleanUp();
    tell(end);
}

void RemoteJob::cleanUp()
{
    for (auto& part : m_parts) {
        if (!(part.submitted || part.hasPlans) || !part.trouble.empty())
            continue;
        try {
            if (!part.backend->isHost() || part.status.phase != JobPhase::Ended)
                part.backend->remove(part.request);
            if (!m_leavesFiles)
                part.backend->depot().remove(m_work.request.folder);
        } catch (const std::exception& error) {
            std::ofstream(m_work.folder / nodeLogName(part.request.firstNode), std::ios::app)
                << error.what() << '\n';
        }
    }
}

} // namespace trainyard
