#include "clusters/cluster_box.h"

#include "base/process_table.h"

#include <csignal>
#include <fstream>

namespace trainyard {

ClusterBox::ClusterBox() : m_shared(folder() / "shared")
{
    fs::create_directory(m_shared.path());
    // Pods run as another user.
    fs::permissions(m_shared.path(), fs::perms::all);
    if (const Finished added = addTarget(); added.exitCode != 0)
        qFatal("Run this through tests/clusters/with.sh. %s", added.err.c_str());
}

Finished ClusterBox::addTarget(const Strings& more) const
{
    Strings arguments = split(environmentValue("CLUSTER_TARGET"), '\n');
    arguments.insert(arguments.begin(), {"targets", "add", "far"});
    arguments.insert(arguments.end(), more.begin(), more.end());
    return trainyard(arguments);
}

std::string ClusterBox::pipelineOf(const std::string& script, const std::string& more,
                                   const std::string& compute) const
{
    write("work.sh", "await() { until [ -e \"$SHARED/$1\" ]; do sleep 0.1; done; }\n" + script);
    return phrase(
        "steps:\n  work: {uses: command, code: work.sh, run: [sh, -e, work.sh], env: {SHARED: '%1'}, "
        "compute: {target: far, %2}, %3}\n",
        m_shared.path(), compute, more);
}

std::string ClusterBox::start(const std::string& pipeline) const
{
    return runText(pipeline, {"--detach"}).at("id");
}

Json ClusterBox::step(const std::string& run, const std::string& name) const
{
    return json({"runs", "show", run}).at("steps").at(name);
}

std::string ClusterBox::log(const std::string& run, const std::string& name) const
{
    return trainyard({"runs", "logs", run, name}).out;
}

std::string ClusterBox::outcome(const std::string& run) const
{
    const Json ended = json({"runs", "wait", run});
    return ended.at("state") == "succeeded"
               ? "succeeded"
               : phrase("%1: %2", plainText(ended.at("state")), jsonText(ended.at("steps")));
}

bool ClusterBox::killNode(int number) const
{
    // This namespace holds only the test's own processes.
    for (const int pid : processesWithVariable(phrase("TRAINYARD_NODE=%1", number))) {
        std::string line;
        std::getline(std::ifstream(phrase("/proc/%1/cmdline", pid)), line);
        const Strings words = split(line, '\0');
        if (words.size() < 2 || words[1] != "--node")
            continue;
        const auto family = descendantsOf(pid);
        ::kill(pid, SIGKILL);
        for (const int member : family)
            ::kill(member, SIGKILL);
        return true;
    }
    return false;
}

} // namespace trainyard
