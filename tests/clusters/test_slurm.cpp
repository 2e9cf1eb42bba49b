#include "clusters/cluster_box.h"

using namespace trainyard;

namespace {

// Reaches Slurm on this machine, through wrappers that note each call and then run the file `before-NAME`.
struct WatchedSlurm : ClusterBox {
    explicit WatchedSlurm(Strings more = {})
    {
        for (const char* name : {"squeue", "sbatch", "sacct"})
            fs::permissions(write(phrase("bin/%1", name),
                                  phrase("#!/bin/sh\ncd \"$(dirname \"$0\")\"; date +%s.%N >> %1.calls\n[ ! "
                                         "-e before-%1 ] || . ./before-%1\nexec /usr/bin/%1 \"$@\"",
                                         name)),
                            fs::perms::owner_all);
        trainyard({"engine", "stop"});
        environment["PATH"] = phrase("%1:%2", path("bin"), environment["PATH"]);
        more.insert(more.begin(), {"targets", "add", "far", "--slurm", "local", "--folder", shared("depot")});
        trainyard(more);
    }

    std::vector<double> callsOf(const std::string& name) const
    {
        std::vector<double> times;
        for (const auto& line : split(readRange(path("bin/" + name + ".calls"), 0, SIZE_MAX), '\n')) {
            if (const auto time = parseNumber(line))
                times.push_back(*time);
        }
        return times;
    }

    std::string queue(const char* format) const
    {
        return execute("/usr/bin/squeue", {"--noheader", "--all", phrase("--format=%1", format)}).out;
    }
};

} // namespace

class SlurmTest : public QObject {
    Q_OBJECT

private slots:
    void aPreemptedJobGetsSlurmsGraceTimeAndGoesOn()
    {
        const ClusterBox box;
        box.addTarget({"--partition", "patient"});
        // It takes longer to save than its own `grace`.
        const std::string run = box.start(box.pipelineOf(R"sh(
[ ! -e "$AIP_CHECKPOINT_DIR/state" ] || exit 0
trap 'trap "" TERM; sleep 3; echo saved > "$AIP_CHECKPOINT_DIR/state"; exit 1' TERM; set +e; echo ready; await never)sh",
                                                         "grace: 1"));
        QVERIFY(eventually([&] { return box.log(run) == "ready\n"; }));
        CHECK_EQUAL(box.execute("squeue", {"--noheader", "--format=%P %a %l"}).out,
                    "patient research 20:00\n");
        QCOMPARE(box.execute("srun", {"--partition=urgent", "--nodes=2", "--exclusive", "true"}).exitCode, 0);
        CHECK_EQUAL(box.outcome(run), "succeeded");
        CHECK_EQUAL(box.step(run).at("attempts"), 2);
        CHECK_CONTAINS(box.outcome(box.start(box.pipelineOf("true", {}, "gpus: 5"))), "Slurm refuses");
    }

    void fiftyQueuedStepsCostOneCallInTenSeconds()
    {
        WatchedSlurm box({"--partition", "secret", "--sbatch=--hold"});
        std::string text = "steps:\n";
        for (int step = 0; step < 50; ++step)
            text += phrase("  s%1: {uses: command, run: [echo, '%1'], compute: {target: far}}\n", step);
        box.write("bin/before-squeue", "[ -z \"$SQUEUE_PARTITION\" ] || exit 1");
        box.trainyard({"engine", "stop"});
        box.environment["SQUEUE_PARTITION"] = "main";
        const std::string run = box.start(text);
        box.environment.erase("SQUEUE_PARTITION");
        QVERIFY(eventually([&] { return box.callsOf("squeue").size() >= 3; }));
        CHECK_EQUAL(box.step(run, "s49").at("reason"), "waiting in Slurm: JobHeldUser");
        const auto calls = box.callsOf("squeue");
        for (std::size_t call = 1; call < calls.size(); ++call)
            QVERIFY2(calls[call] - calls[call - 1] >= 10, jsonText(calls).c_str());
        box.trainyard({"runs", "cancel", run});
        QVERIFY(eventually([&] { return box.queue("%i").empty(); }));
    }

    void aSubmitLimitMeansWaiting()
    {
        const WatchedSlurm box;
        box.write("bin/before-sbatch", "echo 'sbatch: error: QOSMaxSubmitJobPerUserLimit' >&2; exit 1");
        const std::string run = box.start(box.pipelineOf("true"));
        QVERIFY(eventually([&] {
            return plainText(box.step(run).at("reason")).starts_with("waiting until Slurm takes more jobs");
        }));
        fs::remove(box.path("bin/before-sbatch"));
        CHECK_EQUAL(box.outcome(run), "succeeded");
        CHECK_EQUAL(box.step(run).at("attempts"), 1);
    }

    void aForgottenJobEndsAsTheAccountsSay()
    {
        const WatchedSlurm box;
        const std::string run = box.start(box.pipelineOf("echo ready; await never"));
        QVERIFY(eventually([&] { return box.log(run) == "ready\n"; }));
        box.trainyard({"engine", "stop"});
        box.execute("scancel", {std::string(trimmed(box.queue("%i")))});
        QVERIFY(eventually([&] { return box.queue("%i").empty(); }));
        box.write("bin/before-squeue", "echo 'slurm_load_jobs error: Invalid job id specified' >&2; exit 1");
        CHECK_CONTAINS(box.outcome(run), "was cancelled in Slurm");
        CHECK_EQUAL(box.step(run).at("attempts"), 1);
    }

    void theSetupMayBeWhatBringsSlurm()
    {
        WatchedSlurm box({"--setup", "PATH=$PATH:/usr/bin"});
        for (const char* name : {"sh", "bash", "head", "wc", "mkdir", "chmod", "mv"})
            fs::create_symlink(fs::path("/bin") / name, box.write("few/.keep", "").parent_path() / name);
        box.trainyard({"engine", "stop"});
        box.environment["PATH"] = box.path("few");
        CHECK_EQUAL(box.outcome(box.start(box.pipelineOf("true"))), "succeeded");
    }
};

QTEST_GUILESS_MAIN(SlurmTest)
#include "test_slurm.moc"
