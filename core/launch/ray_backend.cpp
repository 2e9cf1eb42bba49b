#include "launch/cluster_depot.h"
#include "launch/shell_checks.h"
#include "pipeline/tr.h"

#include <httplib.h>

#include <cmath>

namespace trainyard {
namespace {

// The job's driver. A placement group takes all nodes at once, so two jobs cannot each hold half.
constexpr auto kRayDriver = R"py(
import ctypes, json, os, signal, subprocess, sys
import ray
from ray.util.scheduling_strategies import PlacementGroupSchedulingStrategy

job = json.loads(sys.argv[1])
ray.init()
group = ray.util.placement_group([job["bundle"]] * job["nodes"], strategy="STRICT_SPREAD")

@ray.remote(max_retries=0, max_calls=1)
def node(number, script):
    end_with_worker = lambda: ctypes.CDLL(None).prctl(1, signal.SIGTERM)
    variables = dict(os.environ, TRAINYARD_NODE=str(number))
    done = subprocess.run(["sh", "-c", script], env=variables, preexec_fn=end_with_worker, stderr=subprocess.PIPE)
    return done.returncode, done.stderr.decode(errors="replace").strip()[-500:]

ray.get(group.ready())
bundle = job["bundle"]
running = [
    node.options(
        num_cpus=bundle["CPU"], num_gpus=bundle.get("GPU", 0), memory=bundle.get("memory"),
        resources={name: bundle[name] for name in job["resources"]},
        scheduling_strategy=PlacementGroupSchedulingStrategy(group, number),
    ).remote(number, job["script"])
    for number in range(job["nodes"])
]
while running:
    ended, running = ray.wait(running)
    code, complaint = ray.get(ended[0])
    if code != 0:
        sys.exit(f"trainyard: {complaint.splitlines()[-1]}" if code > 0 and complaint else 1)
)py";

class Ray : public Backend {
public:
    Ray(const Json& settings, const Credentials& credentials)
        : m_settings(settings),
          m_credentials(credentials),
          m_depot(settings, credentials),
          m_address(settingText(settings, "ray"))
    {
        while (m_address.ends_with('/'))
            m_address.pop_back();
        if (m_address.find("://") == std::string::npos)
            m_address.insert(0, "http://");
        if (!m_address.starts_with("http://"))
            throw badInput(
                Tr::tr("Give the address of Ray's dashboard, as http://HOST:8265. For any other protocol, "
                       "forward that port to this machine."));
        for (const auto& resource : settingList(settings, "resource")) {
            const Strings parts = split(resource, '=');
            const auto amount = parseNumber(parts.back());
            if (parts.size() != 2 || !amount)
                throw badInput(Tr::tr("Write a resource as NAME=AMOUNT, not '%1'.", shortened(resource)));
            m_resources[parts[0]] = *amount;
        }
    }

    std::string name() const override { return "Ray"; }
    Depot& depot() override { return m_depot.get(); }

    void submit(const JobRequest& job) override
    {
        if (status(job).phase != JobStatus::Phase::Absent)
            return;
        Json bundle = m_resources;
        bundle["CPU"] = job.cpus;
        if (job.gpus > 0)
            bundle["GPU"] = job.gpus;
        if (job.memory > 0)
            bundle["memory"] = std::llround(job.memory);
        const Json wanted = {{"bundle", bundle},
                             {"nodes", job.nodes},
                             {"resources", keysOf(m_resources)},
                             {"script", m_depot.scriptOf(job, settingText(m_settings, "folder"))}};
        ask("POST", "/api/jobs/",
            {{"submission_id", job.id},
             {"metadata", {{"trainyard", job.title}}},
             {"entrypoint", shellLine({"python3", "-c", kRayDriver, jsonText(wanted)})}});
    }

    JobStatus status(const JobRequest& job) override
    {
        using enum JobStatus::Phase;
        const Json found = ask("GET", "/api/jobs/" + job.id);
        const std::string state = found.is_null() ? "" : found.value("status", "");
        if (state.empty() || state == "PENDING")
            return {state.empty() ? Absent : Waiting, Tr::tr("waiting in Ray")};
        if (state == "STOPPED")
            return {Ended, Tr::tr("was stopped in Ray")};
        if (state != "FAILED")
            return {state == "RUNNING" ? Running : Ended};
        const std::string message = plainText(member(found, "message"));
        for (const char* loss : {"NodeDiedError", "WorkerCrashedError", "placement group corresponding"}) {
            if (message.find(loss) != std::string::npos)
                return {Ended, Tr::tr("lost a node of Ray"), true};
        }
        // The driver says nothing of a node that was killed.
        const auto own = message.rfind("\ntrainyard: ");
        const bool silent = own == std::string::npos && member(found, "driver_exit_code") == 1 &&
                            message.find("Traceback") == std::string::npos;
        const std::string last =
            split(trimmed(message.substr(own == std::string::npos ? 0 : own)), '\n').at(0);
        return {Ended, silent
                           ? ""
                           : Tr::tr("failed in Ray: %1",
                                    own == std::string::npos ? split(trimmed(message), '\n').back() : last)};
    }

    void remove(const JobRequest& job) override
    {
        if (const auto phase = status(job).phase;
            phase == JobStatus::Phase::Waiting || phase == JobStatus::Phase::Running)
            ask("POST", phrase("/api/jobs/%1/stop", job.id), Json::object());
    }

    std::vector<Check> checks() override
    {
        return {{"connection",
                 [this] {
                     return Tr::tr("Ray %1 answers",
                                   plainText(member(ask("GET", "/api/version"), "ray_version")));
                 }},
                {"Ray", [this] { return plainText(overview().at("summary")); }}};
    }

    Json overview() override
    {
        int nodes = 0;
        double cpus = 0;
        double gpus = 0;
        const Json listing = ask("GET", "/api/v0/nodes?limit=10000");
        for (const auto& node : member(member(member(listing, "data"), "result"), "result")) {
            if (member(node, "state") != "ALIVE")
                continue;
            ++nodes;
            cpus += node.at("resources_total").value("CPU", 0.0);
            gpus += node.at("resources_total").value("GPU", 0.0);
        }
        return {{"summary", Tr::tr("%1 nodes, with %2 CPUs and %3 GPUs", nodes, cpus, gpus)}};
    }

private:
    // Null for what Ray does not know.
    Json ask(const std::string& method, const std::string& path, const Json& body = {}) const
    {
        httplib::Client client(m_address);
        client.set_connection_timeout(15);
        client.set_read_timeout(60);
        if (const Environment secrets = m_credentials(); secrets.contains("RAY_AUTH_TOKEN"))
            client.set_bearer_token_auth(secrets.at("RAY_AUTH_TOKEN"));
        const auto answer =
            method == "GET" ? client.Get(path) : client.Post(path, jsonText(body), "application/json");
        if (!answer || answer->status > 500)
            throw Error(ErrorCode::Unreachable, Tr::tr("Cannot reach Ray at %1: %2.", m_address,
                                                       answer ? httplib::status_message(answer->status)
                                                              : lowered(httplib::to_string(answer.error()))));
        if (answer->status == 404 && path.starts_with("/api/jobs/") && method == "GET")
            return {};
        if (answer->status == 401 || answer->status == 403)
            throw badInput(Tr::tr("Ray asks for a token. Give it as the secret RAY_AUTH_TOKEN."));
        if (answer->status != 200)
            throw badInput(
                Tr::tr("Ray refuses: %1", shortened(split(trimmed(answer->body), '\n').back(), 400)));
        return parseJson(answer->body, "Ray's answer");
    }

    const Json m_settings;
    const Credentials m_credentials;
    ClusterDepot m_depot;
    std::string m_address;
    std::map<std::string, double> m_resources;
};

} // namespace

TargetKind rayKind()
{
    auto settings = ClusterDepot::settings(
        Tr::tr("In place of a bucket: a folder that this machine and all nodes share"));
    settings.insert(settings.begin(),
                    {"ray", Tr::tr("Address"), Tr::tr("Ray's dashboard, such as http://head:8265"),
                     TargetSetting::Kind::Text, true});
    settings.push_back({"resource", Tr::tr("Resources"),
                        Tr::tr("Further resources for each node, as NAME=AMOUNT"),
                        TargetSetting::Kind::List});
    return {"ray", Tr::tr("Ray"), settings, [](const Json& chosen, const Credentials& credentials) {
                return Backends{std::make_shared<Ray>(chosen, credentials)};
            }};
}

} // namespace trainyard
