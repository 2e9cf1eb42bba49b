#include "launch/shell_checks.h"
#include "protocol/lingering.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

// A node is a process in a session of its own, so it goes on when the connection drops.
class SshHost : public Backend {
public:
    SshHost(const std::string& host, const Json& settings)
        : m_name(host), m_setup(settingText(settings, "setup")), m_depot(sshRoute(host, settings))
    {
    }

    std::string name() const override { return m_name; }
    Depot& depot() override { return m_depot; }
    bool isHost() const override { return true; }
    std::vector<Check> checks() override
    {
        auto checks = shellChecks(m_depot, m_setup);
        checks.push_back({"logout", [this] {
                              const CommandOutcome outcome = m_depot.run({"sh", "-c", lingeringLine()});
                              if (outcome.exitCode != 0)
                                  throw badInput(std::string(trimmed(outcome.output)));
                              return std::string(trimmed(outcome.output));
                          }});
        return checks;
    }

    Json overview() override { return {{"reading", m_depot.ask({{"do", "reading"}})}}; }

    Json submit(const JobRequest& job) override { return ask("start", job); }
    void remove(const JobRequest& job) override { ask("kill", job); }

    JobStatus status(const JobRequest& job) override
    {
        using enum JobStatus::Phase;
        const std::string phase = ask("phase", job);
        return {phase == "running" ? Running : phase == "ended" ? Ended : Absent};
    }

private:
    Json ask(const char* verb, const JobRequest& job)
    {
        return m_depot.ask({{"do", verb},
                            {"name", phrase("%1/node-%2.process", job.folder, job.firstNode)},
                            {"id", phrase("%1.%2", job.id, job.firstNode)},
                            {"node", job.firstNode},
                            {"script", job.script}});
    }

    std::string m_name;
    std::string m_setup;
    AgentDepot m_depot;
};

Backends makeHosts(const Json& settings, const Credentials& /*credentials*/)
{
    Backends hosts;
    Strings names;
    for (const auto& listed : settingList(settings, "ssh")) {
        for (const auto& word : split(listed, ',')) {
            const std::string name(trimmed(word));
            if (contains(names, name))
                throw badInput(Tr::tr("The host %1 is given twice.", name));
            if (!name.empty())
                hosts.push_back(std::make_shared<SshHost>(names.emplace_back(name), settings));
        }
    }
    if (hosts.empty())
        throw badInput(Tr::tr("A target of the kind ssh needs a host."));
    return hosts;
}

} // namespace

TargetKind sshKind()
{
    auto settings =
        shellSettings(Tr::tr("Where each host keeps inputs and jobs; by default ~/.cache/trainyard/depot"));
    settings.insert(settings.begin(), {"ssh", Tr::tr("Hosts"),
                                       Tr::tr("One or more hosts, as ssh knows them: gpu-box or me@10.0.0.7"),
                                       TargetSetting::Kind::List, true});
    return {"ssh", Tr::tr("SSH hosts"), settings, makeHosts};
}

} // namespace trainyard
