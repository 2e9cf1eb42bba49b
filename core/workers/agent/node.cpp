#include "workers/agent/node.h"

#include "base/clock.h"
#include "base/process_table.h"
#include "protocol/agent_record.h"
#include "protocol/container_labels.h"
#include "protocol/depot_wire.h"
#include "protocol/event_folders.h"
#include "protocol/free_ports.h"
#include "protocol/gpu_selection.h"
#include "protocol/node_files.h"
#include "protocol/suspensions.h"
#include "workers/agent/node_folders.h"
#include "workers/agent/node_network.h"
#include "workers/agent/node_process.h"
#include "workers/agent/samplers.h"
#include "workers/agent/tracking_relay.h"

#include <array>
#include <csignal>
#include <cstdlib>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace trainyard {
namespace {

// A scheduler says which they are by CUDA_VISIBLE_DEVICES, or by hiding the others.
Strings grantedGpus(int count)
{
    const Json reading = HostSampler().sample();
    Strings uuids = uuidsOf(selectedGpus(reading, gpuSelectionIn(currentEnvironment())));
    if (std::ssize(uuids) < count)
        throw badInput(std::string(trimmed(phrase("it sees %1 of the %2 GPUs that it needs. %3", uuids.size(),
                                                  count, reading.value("no_gpus_because", "")))));
    return uuids;
}

class Node {
public:
    Node(const fs::path& depot, const std::string& jobFolder, int number)
        : m_depot(depot), m_folder(depot / jobFolder), m_number(number)
    {
        sigemptyset(&m_signals);
        for (const int signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP})
            sigaddset(&m_signals, signal);
        ::sigprocmask(SIG_BLOCK, &m_signals, nullptr);
        // What a killed agent leaves running comes to this process.
        ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    }

    void run()
    {
        fs::create_directories(m_folder / kReportsFolder);
        if (!FileDescriptor(
                ::open(recordOf(m_number).c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) &&
            errno == EEXIST)
            return;
        try {
            work();
        } catch (const std::exception& error) {
            note({{"failure", error.what()}});
        }
        killDescendants();
        note({{"ended", true}});
    }

private:
    fs::path recordOf(int node) const { return m_folder / kReportsFolder / nodeRecordName(node); }
    fs::path scratch() const { return m_folder / phrase("scratch-%1", m_number); }
    ProcessFiles filesOf(int rank) const { return {m_folder / kReportsFolder / toText(rank)}; }
    std::string idOf(int rank) const { return phrase("%1/%2", m_spec.job, rank); }
    void note(const Json& news) const { appendToFile(recordOf(m_number), jsonText(news) + "\n"); }

    void work()
    {
        // It holds the step's secrets.
        const fs::path planFile = m_folder / nodeSpecName(m_number);
        Json spec = parseJson(readFile(planFile), "The node's plan");
        fs::remove(planFile);
        m_spec = nodeSpecFrom(spec);

        const auto inputs = stampInputs();
        if (m_spec.gpuCount > 0 && m_spec.gpus.empty())
            m_spec.gpus = grantedGpus(m_spec.gpuCount);
        const std::vector<Json> hellos = meet();
        if (m_stopping)
            return;
        if (std::ranges::all_of(
                hellos, [](const Json& hello) { return member(hello, "changes") == Json::array(); })) {
            note({{"unchanged", true}});
            return;
        }
        replaceInTexts(spec, fillings(hellos));
        m_spec = nodeSpecFrom(spec);
        layOut();
        const bool relays =
            !hasOwnTrackingServer() && std::ranges::any_of(m_spec.processes, [](const auto& process) {
                return !process.tracking.empty();
            });
        const int relayPort = relays ? startTrackingRelay(m_spec, m_folder, m_number) : 0;
        for (const auto& process : m_spec.processes)
            m_agents[startAgent(asStartedHere(process, m_spec, relayPort))] = process.rank;
        supervise();
        killDescendants();
        handOverFiles(scratch(), m_folder, m_number);
        for (const auto& input : m_spec.inputs) {
            // File permissions do not stop root.
            if (stampsBelow(m_depot / input.name) != inputs.at(input.name))
                discard(input, "the step changed its %1. Inputs are read-only: work on a copy");
        }
    }

    // The engine sends it again for the next attempt.
    [[noreturn]] void discard(const NodeSpec::Input& input, const char* complaint) const
    {
        removeTree(m_depot / input.name);
        throw badInput(phrase(complaint, input.label));
    }

    std::map<std::string, std::vector<FileStamp>> stampInputs() const
    {
        std::map<std::string, std::vector<FileStamp>> stamps;
        for (const auto& input : m_spec.inputs) {
            std::uint64_t size = 0;
            for (const auto& file : stamps[input.name] = stampsBelow(m_depot / input.name))
                size += file.size;
            if (size != input.size)
                discard(input, "its copy of the %1 was damaged, and will be sent again");
        }
        return stamps;
    }

    std::vector<Json> meet()
    {
        std::array<char, 256> host{};
        ::gethostname(host.data(), host.size() - 1);
        const Json loopback = Json::array({{{"interface", "lo"}, {"address", "127.0.0.1"}, {"network", ""}}});
        const Environment variables = hashedNodeVariables(m_spec.salt);
        std::vector<Json> hellos(static_cast<std::size_t>(m_spec.nodes));
        hellos.at(m_number) = {
            {"host", host.data()},
            {"addresses", m_spec.nodes > 1 ? ownAddresses(m_spec.networkInterface) : loopback},
            {"ports", freePorts(m_spec.ports)},
            {"variables", variables},
            {"changes", changesOnNode(m_folder, m_number, variables)}};
        note({{"version", kNodeSpecVersion}, {"hello", hellos[m_number]}});
        for (pause(0); !m_stopping && contains(hellos, Json()); pause(0.02)) {
            const Json relayed =
                Json::parse(readRange(afresh(m_folder / kPeersOrder), 0, SIZE_MAX), nullptr, false);
            for (int node = 0; node < m_spec.nodes; ++node) {
                if (hellos[node].is_null())
                    hellos[node] =
                        relayed.is_array() ? relayed.at(node) : readNodeRecord(afresh(recordOf(node))).hello;
            }
        }
        return hellos;
    }

    std::vector<std::pair<std::string, std::string>> fillings(const std::vector<Json>& hellos) const
    {
        std::vector<Json> offered;
        offered.reserve(hellos.size());
        for (const auto& hello : hellos)
            offered.push_back(hello.at("addresses"));
        const std::vector<Json> chosen = chooseAddresses(offered);

        const NodePlaceholders placeholders{m_spec.job};
        std::vector<std::pair<std::string, std::string>> texts = {
            {placeholders.depot(), m_depot},
            {placeholders.scratch(), scratch()},
            {placeholders.networkInterface(), chosen.at(m_number).at("interface")}};
        for (int node = 0; node < m_spec.nodes; ++node) {
            texts.emplace_back(placeholders.address(node), chosen[node].at("address"));
            for (int port = 0; port < m_spec.ports; ++port)
                texts.emplace_back(placeholders.port(node, port),
                                   plainText(hellos[node].at("ports").at(port)));
        }
        for (int gpu = 0; gpu < m_spec.gpuCount; ++gpu)
            texts.emplace_back(placeholders.gpu(gpu), m_spec.gpus.at(gpu));
        return texts;
    }

    void layOut() const
    {
        for (const auto& folder : m_spec.folders)
            fs::create_directories(folder);
        for (const auto& [name, content] : m_spec.files)
            writeFile(scratch().native() + "." + name, jsonText(content), 0600);
        fs::create_directories(scratch());
        fillWorkingFolder(m_spec, m_depot, m_folder, scratch(), m_number);
    }

    pid_t startAgent(const NodeSpec::Process& process) const
    {
        Strings words{fs::read_symlink("/proc/self/exe"), filesOf(process.rank).stem,
                      numberText(m_spec.timeout), numberText(m_spec.grace)};
        words.insert(words.end(), process.arguments.begin(), process.arguments.end());
        std::vector<char*> arguments(words.size() + 1);
        std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

        const pid_t pid = ::fork();
        if (pid < 0)
            throw systemError("start", words[0]);
        if (pid > 0)
            return pid;
        // The signals stay blocked, so the agent finds one that came before it was ready.
        ::prctl(PR_SET_PDEATHSIG, SIGTERM);
        for (const auto& [name, value] : process.defaults)
            ::setenv(name.c_str(), value.c_str(), 0);
        for (const auto& [name, value] : process.environment)
            ::setenv(name.c_str(), value.c_str(), 1);
        ::setenv(kMarkerVariable, idOf(process.rank).c_str(), 1);
        if (::chdir(scratch().c_str()) == 0)
            ::execv(arguments[0], arguments.data());
        ::_exit(1);
    }

    // Until a signal comes.
    void pause(double seconds)
    {
        const timespec limit{0, static_cast<long>(seconds * 1e9)};
        const int signal = ::sigtimedwait(&m_signals, nullptr, &limit);
        const bool signalled = signal > 0 && signal != SIGCHLD;
        if (m_stopping || !(signalled || fs::exists(afresh(m_folder / kStopOrder))))
            return;
        m_stopping = true;
        if (signalled)
            note({{"signalled", true}});
        for (const auto& agent : m_agents)
            ::kill(agent.first, signalled ? SIGTERM : SIGINT);
    }

    void supervise()
    {
        Json lost;
        for (double nextSearch = now() + 1; !m_agents.empty();) {
            pause(0.1);
            for (pid_t ended = 0; (ended = ::waitpid(-1, nullptr, WNOHANG)) > 0;) {
                const auto agent = m_agents.extract(ended);
                if (agent && !readAgentRecord(filesOf(agent.mapped())).exit) {
                    removeContainers(kMarkerVariable, idOf(agent.mapped()));
                    lost.push_back(agent.mapped());
                    note({{"lost", lost}});
                }
            }
            if (m_number == 0)
                shareEventFiles(scratch(), filesOf(0).events(), m_agents.empty());
            if (now() >= nextSearch) {
                noteSuspensions();
                nextSearch = now() + 1;
            }
        }
    }

    void noteSuspensions()
    {
        const auto found = findSuspensions(kMarkerVariable);
        Json own;
        for (const auto& [agent, rank] : m_agents) {
            if (const auto one = found.find(idOf(rank)); one != found.end()) {
                const auto& [pid, innerRank] = one->second;
                own[toText(rank)] = {{"pid", pid}, {"inner_rank", innerRank ? Json(*innerRank) : Json()}};
            }
        }
        if (std::exchange(m_suspensions, own) != own)
            note({{"suspensions", own}});
    }

    void killDescendants()
    {
        m_agents.clear();
        m_stopping = true;
        for (pid_t ended = 0; (ended = ::waitpid(-1, nullptr, WNOHANG)) >= 0;) {
            for (const int pid : descendantsOf(::getpid()))
                ::kill(pid, SIGKILL);
            pause(ended == 0 ? 0.05 : 0);
        }
    }

    fs::path m_depot;
    fs::path m_folder;
    int m_number;
    NodeSpec m_spec;
    sigset_t m_signals{};
    std::map<pid_t, int> m_agents; // their ranks
    Json m_suspensions;
    bool m_stopping = false;
};

} // namespace

int runNode(const std::string& jobFolder)
{
    const auto number = parseInteger(environmentValue("TRAINYARD_NODE"));
    const fs::path depot = environmentValue("TRAINYARD_DEPOT");
    if (!number || depot.empty())
        throw badInput("A node needs TRAINYARD_NODE and TRAINYARD_DEPOT.");
    Node(fs::absolute(depot), jobFolder, static_cast<int>(*number)).run();
    return 0;
}

} // namespace trainyard
