#include "protocol/vertex_variables.h"
#include "support/podman.h"
#include "support/sandbox.h"

using namespace trainyard;

namespace {

// The kernel's count of connections and packets, of any process here, to an address other than loopback. A
// name server on loopback shows as a port that nobody listens on.
std::int64_t attemptsToLeave()
{
    std::int64_t count = 0;
    const Strings lines = split(readFile("/proc/net/snmp"), '\n');
    for (std::size_t line = 0; line + 1 < lines.size(); line += 2) {
        const Strings values = split(lines[line + 1], ' ');
        for (std::size_t place = 0; const auto& name : split(lines[line], ' ')) {
            if (name == "OutNoRoutes" || name == "NoPorts")
                count += std::stoll(values.at(place));
            ++place;
        }
    }
    for (const auto& line : split(readRange("/proc/net/snmp6", 0, 1U << 16U), '\n')) {
        if (line.starts_with("Ip6OutNoRoutes") || line.starts_with("Udp6NoPorts"))
            count += std::stoll(split(line, '\t').back());
    }
    return count;
}

struct CloudBox : Sandbox {
    explicit CloudBox(const char* sdk = "CLUSTER_VERTEX")
    {
        prependToPath(environment["PATH"], environmentValue(sdk) + "/bin");
        prependToPath(environment["PATH"], siblingProgram("trainyard").parent_path());
        environment["PYTHONDONTWRITEBYTECODE"] = "1";
        environment["GOOGLE_APPLICATION_CREDENTIALS"] = write("key.json", "the user's real key");
        // The scripts name Google's images, which no real runtime may be asked for.
        for (const auto* runtime : {"runtimes/podman", "runtimes/docker"})
            fs::permissions(write(runtime, "#!/bin/sh\nexit 1\n"), fs::perms::owner_all);
        prependToPath(environment["PATH"], path("runtimes"));
    }

    Finished scenario(const std::string& file, const std::string& name) const
    {
        return trainyard({"vertex", "--no-containers", "--", "python",
                          sourceFolder() / "tests/features/vertex" / (file + ".py"), name});
    }
};

// Qt cuts a long message off at its end, where the traceback is.
std::string endOf(const Finished& finished)
{
    return finished.err.substr(finished.err.size() - std::min<std::size_t>(finished.err.size(), 900));
}

} // namespace

class VertexSdkTest : public QObject {
    Q_OBJECT

    std::int64_t m_attempts = 0;

private slots:
    void initTestCase()
    {
        // A line for each interface, after two of headings.
        CHECK_EQUAL(split(trimmed(readFile("/proc/net/dev")), '\n').size(), 3);
    }

    void init() { m_attempts = attemptsToLeave(); }
    void cleanup() { CHECK_EQUAL(attemptsToLeave(), m_attempts); }

    void theSampleGoesTheWholeWay()
    {
        const CloudBox box;
        box.copySample("vertex");
        const Finished job = box.trainyard({"vertex", "--no-containers", "--", "python", "job.py"});
        QVERIFY2(job.exitCode == 0, endOf(job).c_str());
        CHECK_CONTAINS(job.out, "Predicted: [0.0, 1.0, 1.0, 1.0, 1.0] Actual: [0, 1, 1, 1, 1]");
        CHECK_CONTAINS(job.err, "is scaled down to fit");
        const Json runs = box.json({"runs", "list"});
        CHECK_EQUAL(runs.size(), 2);
        for (const auto& run : runs)
            CHECK_CONTAINS(job.out + job.err, phrase("' trainyard://runs/%1\n", plainText(run.at("id"))));
        CHECK_EQUAL(box.json({"runs", "show", runs.at(1).at("id")}).at("steps").at("job").at("workers"), 2);
        CHECK_EQUAL(box.json({"endpoints", "list"}).at(0).at("traffic").at(0).at("model"), "tumours@1");

        // The schedule needs neither the script nor the workspace's old place.
        box.trainyard({"engine", "stop"});
        CloudBox moved;
        fs::rename(box.workspace, moved.workspace);
        const std::string run = moved.json({"triggers", "fire", "monthly-release"}).at("run");
        Json shown;
        QVERIFY(eventually(
            [&] { return !member(shown = moved.json({"runs", "show", run}), "ended").is_null(); }));
        CHECK_EQUAL(fieldOfSteps(shown).at("evaluate"), "cached");
    }

    void scenarios_data()
    {
        QTest::addColumn<QString>("file");
        const std::map<const char*, std::vector<const char*>> all = {
            {"jobs",
             {"worker_pools", "failing_and_cancelling", "training_jobs", "packages", "tuning_job",
              "experiments", "unsupported", "outliving_the_engine"}},
            {"objects", {"round_trips", "data_frames"}},
            {"pipelines", {"caching", "placeholders", "schedules", "kubeflow"}},
            {"serving", {"versions", "endpoints", "batches", "boosters", "own_server"}}};
        for (const auto& [file, names] : all) {
            for (const char* name : names)
                QTest::newRow(name) << file;
        }
    }

    void scenarios()
    {
        QFETCH(const QString, file);
        const Finished script = CloudBox().scenario(file.toStdString(), QTest::currentDataTag());
        QVERIFY2(script.exitCode == 0, endOf(script).c_str());
    }

    void googlesComponentsAreCarriedOut()
    {
        const Finished script = CloudBox("CLUSTER_VERTEX_1").scenario("pipelines", "google_components");
        QVERIFY2(script.exitCode == 0, endOf(script).c_str());
    }

    void aTasksJobDoesNotWaitForTheTasksBehindIt()
    {
        const Finished script = CloudBox("CLUSTER_VERTEX_1").scenario("pipelines", "more_jobs_than_cpus");
        QVERIFY2(script.exitCode == 0, endOf(script).c_str());
    }

    void jobsRunInTheirImages()
    {
        const Podman<CloudBox> box;
        fs::remove_all(box.path("runtimes"));
        if (const Finished tried = box.importImage("one"); tried.exitCode != 0)
            QSKIP(("Podman cannot run here: " + tried.err).c_str());
        const std::string python = environmentValue("CLUSTER_VERTEX");
        Strings volumes;
        for (const auto& folder : Strings{"/usr", "/lib", "/lib64", python})
            volumes.push_back(phrase("%1:%1:ro", folder));
        // The environment is read-only, so pip installs beside it.
        const Strings variables = {phrase("PATH=%1/bin:/bin", python),
                                   "PIP_TARGET=/packages",
                                   "PYTHONPATH=/packages",
                                   "PIP_NO_INDEX=1",
                                   "PIP_NO_BUILD_ISOLATION=0",
                                   "PIP_DISABLE_PIP_VERSION_CHECK=1"};
        box.replaceIn("containers.conf", "[containers]\n",
                      phrase("[containers]\nvolumes = %1\n", jsonText(volumes)));
        Strings words = {"import", "-q", "--change", R"(ENTRYPOINT ["/bin/echo"])"};
        for (const auto& variable : variables)
            words.insert(words.end(), {"--change", "ENV " + variable});
        words.insert(words.end(), {"image.tar", "localhost/shell:1"});
        CHECK_EQUAL(box.podman(words).exitCode, 0);
        const Finished script = box.trainyard(
            {"vertex", "--", "python", sourceFolder() / "tests/features/vertex/jobs.py", "containers"});
        QVERIFY2(script.exitCode == 0, endOf(script).c_str());
        CHECK_CONTAINS(box.trainyard({"runs", "logs", box.json({"runs", "list"}).at(1).at("id"), "job"}).out,
                       "to the entry point");
    }

    void theRolesHold()
    {
        CloudBox box;
        // --no-containers holds for the launch's token alone. Other tokens go by the engine's setting.
        box.environment["TRAINYARD_CONTAINER_RUNTIME"] = "none";
        const std::string token = box.json({"tokens", "add", "intern", "--role", "runner"}).at("token");
        // The launcher has the owner's token, so the script is given the runner's in place of the launch's.
        const Finished script =
            box.trainyard({"vertex", "--no-containers", "--", "env", "TRAINYARD_VERTEX_TOKEN=" + token,
                           "python", sourceFolder() / "tests/features/vertex/jobs.py", "as_a_runner"});
        QVERIFY2(script.exitCode == 0, endOf(script).c_str());
        CHECK_CONTAINS(box.trainyard({"audit"}).out, "intern");
    }

    void anSdkThatCannotBeRedirectedIsRefused()
    {
        CloudBox box;
        box.write("future/google/cloud/aiplatform/__init__.py", "__version__ = '3.1.0'");
        box.environment["PYTHONPATH"] = box.path("future");
        const Finished script =
            box.trainyard({"vertex", "--", "python", "-c", "from google.cloud import aiplatform"});
        CHECK_EQUAL(script.exitCode, 1);
        CHECK_CONTAINS(script.err, "cannot redirect google-cloud-aiplatform 3.1.0");
    }
};

QTEST_GUILESS_MAIN(VertexSdkTest)
#include "test_vertex_sdk.moc"
