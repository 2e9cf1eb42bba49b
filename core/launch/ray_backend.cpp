#include "base/shell.h"
#include "launch/cluster_depot.h"
#include "launch/shell_checks.h"
#include "qt/tr.h"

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
        if (!m_address.starts_with("http://") && !m_address.starts_with("https://"))
            throw badInput(
                Tr::tr("Give the address of Ray's dashboard, as http://HOST:8265 or https://HOST."));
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

    Json submit(const JobRequest& job) override
    {
        if (status(job).phase != JobStatus::Phase::Absent)
            return {};
        const Json wanted = {{"bundle", bundleOf(job)},
                             {"nodes", job.nodes},
                             {"resources", keysOf(m_resources)},
                             {"script", m_depot.scriptOf(job, settingText(m_settings, "folder"))}};
        ask("POST", "/api/jobs/",
            {{"submission_id", job.id},
             {"metadata", {{"trainyard", job.title}}},
             {"entrypoint", shellLine({"python3", "-c", kRayDriver, jsonText(wanted)})}});
        return {};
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
        // The job counts as running while its driver waits for the nodes.
        if (const auto fitting = state == "RUNNING" && !job.started ? nodesThatFit(job) : job.nodes;
            fitting < job.nodes)
            return {Waiting,
                    Tr::tr("waiting in Ray, which has %1 of the %2 nodes with %3", fitting, job.nodes,
                           jsonText(bundleOf(job))),
                    false, JobStatus::Stuck::TooLarge};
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
        for (const auto& node : livingNodes()) {
            ++nodes;
            cpus += node.value("CPU", 0.0);
            gpus += node.value("GPU", 0.0);
        }
        return {{"summary", Tr::tr("%1 nodes, with %2 CPUs and %3 GPUs", nodes, cpus, gpus)}};
    }

private:
    Json bundleOf(const JobRequest& job) const
    {
        Json bundle = m_resources;
        bundle["CPU"] = job.cpus;
        if (job.gpus > 0)
            bundle["GPU"] = job.gpus;
        if (job.memory > 0)
            bundle["memory"] = std::llround(job.memory);
        return bundle;
    }

    // The resources of each.
    std::vector<Json> livingNodes() const
    {
        std::vector<Json> nodes;
        const Json listing = ask("GET", "/api/v0/nodes?limit=10000");
        for (const auto& node : member(member(member(listing, "data"), "result"), "result")) {
            if (member(node, "state") == "ALIVE")
                nodes.push_back(node.at("resources_total"));
        }
        return nodes;
    }

    std::int64_t nodesThatFit(const JobRequest& job) const
    {
        const auto bundle = bundleOf(job).get<std::map<std::string, double>>();
        return std::ranges::count_if(livingNodes(), [&](const Json& node) {
            return std::ranges::all_of(
                bundle, [&](const auto& need) { return node.value(need.first, 0.0) >= need.second; });
        });
    }

    // Null for what Ray does not know. curl brings TLS; the token stays off its command line.
    Json ask(const std::string& method, const std::string& path, const Json& body = {}) const
    {
        const auto curl = findProgram("curl", environmentValue("PATH"));
        if (!curl)
            throw badInput(Tr::tr("There is no curl on the engine's PATH."));
        const TemporaryPath folder(fs::temp_directory_path());
        fs::create_directory(folder.path());
        fs::permissions(folder.path(), fs::perms::owner_all);
        const Environment secrets = m_credentials();
        writeFile(folder.path() / "headers",
                  "Content-Type: application/json\n" +
                      (secrets.contains("RAY_AUTH_TOKEN")
                           ? phrase("Authorization: Bearer %1\n", secrets.at("RAY_AUTH_TOKEN"))
                           : ""));
        Command command{{*curl, "--disable", "--silent", "--show-error", "--globoff", "--noproxy", "*",
                         "--connect-timeout", "15", "--max-time", "75", "--header", "@headers", "--output",
                         "answer", "--write-out", "%{http_code}", "--url", m_address + path},
                        currentEnvironment(),
                        folder.path()};
        if (method == "POST") {
            writeFile(folder.path() / "body", jsonText(body));
            command.arguments.insert(command.arguments.end(), {"--data-binary", "@body"});
        }
        const CommandOutcome outcome = runToEnd(command, std::chrono::seconds(90));
        const auto status = outcome.exitCode == 0 ? parseInteger(outcome.output).value_or(0) : 0;
        const std::string answer = readRange(folder.path() / "answer", 0, SIZE_MAX);
        if (constexpr int kBadCertificate = 60; status == 0 || status > 500)
            throw Error(
                outcome.exitCode == kBadCertificate ? ErrorCode::BadInput : ErrorCode::Unreachable,
                Tr::tr("Cannot reach Ray at %1: %2.", m_address, split(outcome.output, '\n').front()));
        if (status == 404 && path.starts_with("/api/jobs/") && method == "GET")
            return {};
        if (status == 401 || status == 403)
            throw badInput(Tr::tr("Ray asks for a token. Give it as the secret RAY_AUTH_TOKEN."));
        if (status != 200)
            throw badInput(Tr::tr("Ray refuses: %1", shortened(split(trimmed(answer), '\n').back(), 400)));
        return parseJson(answer, "Ray's answer");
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
