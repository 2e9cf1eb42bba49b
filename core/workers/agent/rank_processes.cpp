#include "workers/agent/rank_processes.h"

#include "base/files.h"
#include "base/process_table.h"

#include <algorithm>
#include <map>

namespace trainyard {
namespace {

struct FamilyMember {
    RankProcess process;
    ProcessState state;
    std::string commandLine;
};

std::optional<std::int64_t> launcherRankOf(int pid)
{
    const auto variables = variablesOf(pid);
    for (const char* name : {"HOROVOD_RANK", "OMPI_COMM_WORLD_RANK", "PMI_RANK", "RANK", "LOCAL_RANK"}) {
        if (const auto found = variables.find(name); found != variables.end())
            return parseInteger(found->second);
    }
    return std::nullopt;
}

// Lightning's first process is rank 0, and starts the others with their ranks.
void numberLightningsFirst(std::vector<FamilyMember>& members)
{
    int first = 0;
    for (const auto& member : members) {
        const auto variables =
            member.process.rank ? variablesOf(member.process.pid) : decltype(variablesOf(0))();
        const std::string local = variables.contains("LOCAL_RANK") ? variables.at("LOCAL_RANK") : "";
        if (local == "0")
            return;
        first = local == "1" && first == 0 ? member.state.parent : first;
    }
    for (auto& member : members) {
        if (member.process.pid == first && !member.process.rank)
            member.process.rank = 0;
    }
}

// Under torch.multiprocessing, no variable has the rank. The ranks are siblings that were started in their
// order, and each listens for its peers, under Gloo as under NCCL.
void numberSpawnedRanks(std::vector<FamilyMember>& members)
{
    std::map<int, std::vector<FamilyMember*>> children;
    for (auto& member : members) {
        if (member.process.rank)
            return;
        children[member.state.parent].push_back(&member);
    }
    for (auto& [parent, siblings] : children) {
        if (siblings.size() < 2)
            continue;
        std::erase_if(siblings, [inherited = listeningSocketsOf(parent)](const FamilyMember* member) {
            return std::ranges::includes(inherited, listeningSocketsOf(member->process.pid));
        });
        if (siblings.size() < 2)
            continue;
        for (std::int64_t rank = 0; FamilyMember * member : siblings)
            member->process.rank = rank++;
        return;
    }
}

// A fork, or what Python's multiprocessing starts in other ways. The process that mp.spawn trains in has no
// fewer threads than its launcher.
bool isWorkerOf(const FamilyMember& child, const FamilyMember& parent)
{
    const auto has = [&](const char* part) { return child.commandLine.find(part) != std::string::npos; };
    const bool isSpawned = has("multiprocessing.spawn") || has("multiprocessing.forkserver");
    return (!child.process.rank || child.process.rank == parent.process.rank) &&
           (child.commandLine == parent.commandLine ||
            (isSpawned && child.state.threads < parent.state.threads));
}

} // namespace

std::vector<RankProcess> rankProcessesIn(const std::vector<int>& family)
{
    std::vector<FamilyMember> members;
    for (const int pid : family) {
        if (const auto state = stateOf(pid))
            members.push_back({{pid, launcherRankOf(pid)}, *state, readProcFile(pid, "cmdline")});
    }
    std::ranges::sort(members, {},
                      [](const auto& one) { return std::pair(one.state.startTicks, one.process.pid); });
    numberLightningsFirst(members);
    numberSpawnedRanks(members);

    // Of a rank's processes, the one that trains has the most threads. A shell that started it is older.
    std::map<std::optional<std::int64_t>, FamilyMember*> chosen;
    for (auto& member : members) {
        const auto parent =
            std::ranges::find(members, member.state.parent, [](const auto& one) { return one.process.pid; });
        if (parent != members.end() && isWorkerOf(member, *parent)) {
            parent->process.hasForks = true;
            continue;
        }
        FamilyMember*& best = chosen[member.process.rank];
        best = !best || member.state.threads >= best->state.threads ? &member : best;
    }
    std::vector<RankProcess> ranks;
    for (const auto& [rank, member] : chosen) {
        if (rank || chosen.size() == 1)
            ranks.push_back(member->process);
    }
    return ranks;
}

Activity activityOf(const RankProcess& process)
{
    const std::string function = readProcFile(process.pid, "wchan");
    const auto has = [&](const char* part) { return function.find(part) != std::string::npos; };
    if (has("futex"))
        return Activity::Waiting;
    const bool reads = has("folio_wait") || has("on_page_bit") || has("io_schedule") || has("rpc_wait") ||
                       has("request_wait_answer");
    return reads || (process.hasForks && has("poll")) ? Activity::Loading : Activity::Other;
}

} // namespace trainyard
