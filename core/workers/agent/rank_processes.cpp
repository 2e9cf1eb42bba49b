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

// PyTorch names the threads of a process group.
bool isInProcessGroup(int pid)
{
    std::error_code ended;
    for (fs::directory_iterator thread(phrase("/proc/%1/task", pid), ended); thread != fs::end(thread);
         thread.increment(ended)) {
        const std::string name = readProcFile(pid, phrase("task/%1/comm", thread->path().filename()));
        if (name.find("gloo") != std::string::npos || name.starts_with("pt_nccl"))
            return true;
    }
    return false;
}

// Under torch.multiprocessing.spawn, and for Lightning's first process, no variable has the rank at the
// start. They are started in the order of their ranks.
void numberTheRest(std::vector<FamilyMember>& members)
{
    std::int64_t next = 0;
    for (auto& member : members) {
        if (members.size() == 1 || member.process.rank || !isInProcessGroup(member.process.pid))
            continue;
        while (std::ranges::any_of(members, [&](const auto& other) { return other.process.rank == next; }))
            ++next;
        member.process.rank = next;
    }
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
    numberTheRest(members);

    // Of a rank's processes, the one that trains has the most threads. A shell that started it is older.
    std::map<std::optional<std::int64_t>, FamilyMember*> chosen;
    for (auto& member : members) {
        const auto parent =
            std::ranges::find(members, member.state.parent, [](const auto& one) { return one.process.pid; });
        if (parent != members.end() && parent->commandLine == member.commandLine &&
            (!member.process.rank || parent->process.rank == member.process.rank)) {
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
