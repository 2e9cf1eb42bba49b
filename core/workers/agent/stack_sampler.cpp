#include "workers/agent/stack_sampler.h"

#include "base/clock.h"
#include "base/process.h"
#include "base/process_table.h"
#include "protocol/readings.h"
#include "workers/agent/rank_processes.h"

#include <fstream>

namespace trainyard {
namespace {

constexpr double kFirstStackSeconds = 10;
constexpr double kLongestStackInterval = 60;
constexpr std::size_t kMostFrames = 40;

std::optional<fs::path> findPySpy(const fs::path& python)
{
    return findProgram("py-spy",
                       join({siblingProgram(""), python.parent_path(), environmentValue("PATH")}, ":"));
}

// The innermost comes first.
Json pythonFrames(int pid, const fs::path& python)
{
    const auto program = findPySpy(python);
    if (!program)
        throw badInput("py-spy is not installed on this machine. `pip install py-spy` adds it.");
    // Without --nonblocking, py-spy would stop the process while it reads.
    const std::string output =
        runToEnd({{*program, "dump", "--json", "--nonblocking", "--full-filenames", "--pid", toText(pid)}},
                 std::chrono::seconds(10))
            .output;
    const Json threads = Json::parse(output, nullptr, false);
    if (!threads.is_array() || threads.empty())
        throw badInput(phrase("py-spy could not read it: %1", shortened(trimmed(output), 200)));
    // The oldest thread, which is the main one, comes last.
    Json frames = Json::array();
    for (const auto& frame : member(threads.back(), "frames")) {
        if (frames.size() < kMostFrames)
            frames.push_back({{"function", member(frame, "name")},
                              {"file", member(frame, "filename")},
                              {"line", member(frame, "line")}});
    }
    return frames;
}

Json stackOf(const RankProcess& process)
{
    const ProcessState state = stateOf(process.pid).value_or(ProcessState());
    Json stack = {{"pid", process.pid}, {"program", state.name}, {"running", state.running}};
    if (process.rank)
        stack["rank"] = *process.rank;
    std::error_code hidden;
    const std::string program = fs::read_symlink(phrase("/proc/%1/exe", process.pid), hidden).filename();
    if (!program.starts_with("python") && !state.name.starts_with("python"))
        return stack;
    try {
        // As it was called, since a virtual environment's Python is a link out of it.
        const std::string called = readProcFile(process.pid, "cmdline");
        stack["frames"] = pythonFrames(process.pid, called.substr(0, called.find('\0')));
    } catch (const Error& error) {
        stack["problem"] = error.what();
    }
    return stack;
}

} // namespace

StackSampler::StackSampler(ProcessFiles files, double started, Family family)
    : m_files(std::move(files)),
      m_family(std::move(family)),
      m_silentSince(started),
      m_due(started + kFirstStackSeconds)
{
}

void StackSampler::look()
{
    const double time = now();
    const std::uint64_t written = sizeOrZero(m_files.log()) + sizeOrZero(m_files.metrics());
    Json stacks = Json::array();
    if (std::exchange(m_written, written) != written) {
        std::tie(m_silentSince, m_due) = std::pair(time, time + kFirstStackSeconds);
        if (!std::exchange(m_recorded, false))
            return;
    } else if (time >= m_due) {
        m_due = time + std::min(time - m_silentSince, kLongestStackInterval);
        m_recorded = true;
        for (const auto& process : rankProcessesIn(m_family()))
            stacks.push_back(stackOf(process));
    } else {
        return;
    }
    std::ofstream(stacksFileOf(m_files), std::ios::app)
        << jsonText({{"version", 1}, {"time", time}, {"silent_since", m_silentSince}, {"stacks", stacks}}) +
               "\n";
}

} // namespace trainyard
