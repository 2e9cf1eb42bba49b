#include "base/process_table.h"
#include "support/podman.h"
#include "support/stand_in_gpus.h"

#include <csignal>

using namespace trainyard;

class ContainersTest : public QObject {
    Q_OBJECT

    Podman<Sandbox> m_box;

private slots:
    void initTestCase()
    {
        if (const Finished tried = m_box.importImage("one"); tried.exitCode != 0)
            QSKIP(("This needs packaging/apt-containers.txt, and a machine on which Podman can run: " +
                   tried.err)
                      .c_str());
    }

    void aStepRunsInItsImageWhoseContentIsInTheKey()
    {
        m_box.environment["ONLY_HERE"] = "leaked";
        m_box.execute("sh", {"-c", R"(echo hush | "$0" secrets set KEY)", siblingProgram("trainyard")});
        m_box.write("in.txt", "+input");
        m_box.write("work.sh", R"sh(cat /version "$1" > "$2"; echo "$MODE $KEY ${#KEY} $HOME $ONLY_HERE."
            echo '{"step": 1, "x": 5}' >> "$TRAINYARD_METRICS"; ! touch "$1" 2>/dev/null)sh");
        const auto made = [&] {
            const Json work = m_box.runText(R"(
steps:
  in: {uses: file, with: {path: in.txt}}
  work: {uses: command, image: "localhost/shell:1", code: work.sh, inputs: {text: in.file}, outputs: {out: file}, secrets: [KEY],
         env: {MODE: strict, HOME: /nowhere}, run: [sh, work.sh, "${{ inputs.text }}", "${{ outputs.out }}"]})")
                                  ["steps"]["work"];
            return work["outputs"].empty() ? jsonText(work)
                                           : phrase("%1 %2", plainText(work.at("state")),
                                                    readFile(plainText(work["outputs"]["out"]["path"])));
        };
        CHECK_EQUAL(made(), "succeeded one+input");
        CHECK_EQUAL(m_box.trainyard({"runs", "logs", "latest", "work"}).out, "strict *** 4 /nowhere .\n");
        CHECK_EQUAL(m_box.json({"metrics", "latest", "work", "x"}).at(0).at("value"), 5);
        CHECK_EQUAL(made(), "cached one+input");
        m_box.importImage("two");
        CHECK_EQUAL(made(), "succeeded two+input");
        CHECK_EQUAL(m_box.containers(), "");
    }

    void aFailureKeepsItsCodeAndCancellingLeavesNoContainer()
    {
        const std::string pipeline =
            "steps: {work: {uses: command, image: 'localhost/shell:1', grace: 6, run: [sh, -c, '%1']}}";
        CHECK_EQUAL(m_box.runText(phrase(pipeline, "exit 7"))["steps"]["work"]["reason"],
                    "exited with code 7");
        const std::string run = m_box.runText(phrase(pipeline, "sleep 1000"), {"--detach"}).at("id");
        QVERIFY(eventually(
            [&] { return m_box.containers().starts_with("Up") || m_box.containers() == "running\n"; }));
        m_box.trainyard({"runs", "cancel", run});
        CHECK_EQUAL(m_box.json({"runs", "wait", run}).at("state"), "cancelled");
        CHECK_EQUAL(m_box.containers(), "");
    }

    void aContainerEndsWithItsStepThoughItsClientIsKilled()
    {
        const std::string run =
            m_box
                .runText(
                    R"(steps: {work: {uses: command, image: 'localhost/shell:1', grace: 1, run: [sh, -c, 'trap "" TERM; echo ready; while :; do sleep 1; done']}})",
                    {"--detach"})
                .at("id");
        QVERIFY(eventually([&] { return m_box.trainyard({"runs", "logs", run, "work"}).out == "ready\n"; }));
        for (const int pid : processesWithVariable("TRAINYARD_RUN=" + run)) {
            std::error_code gone;
            if (fs::read_symlink(phrase("/proc/%1/exe", pid), gone).filename() == "trainyard-component")
                ::kill(pid, SIGKILL);
        }
        CHECK_EQUAL(m_box.json({"runs", "wait", run}).at("state"), "failed");
        CHECK_EQUAL(m_box.containers(), "");
    }

    void eachRanksContainerGetsAllOfTheStepsGpus()
    {
        Sandbox box;
        setStandInGpus(box, {standInGpu(0), standInGpu(1), standInGpu(2)});
        // No runtime can pass a stand-in GPU on, so this one only says what it was asked for.
        fs::permissions(
            box.write("bin/docker", "#!/bin/sh\ncase $1 in image) echo is=1 ;; run) echo \"$@\" ;; esac"),
            fs::perms::owner_all);
        box.environment["PATH"] = phrase("%1:%2", box.path("bin"), box.environment["PATH"]);
        box.environment["TRAINYARD_CONTAINER_RUNTIME"] = "docker";
        box.runText("steps: {work: {uses: command, image: 'localhost/shell:1', run: [a], compute: {workers: "
                    "2, gpus: 1}}}");
        for (const char* rank : {"0", "1"}) {
            const std::string asked = box.trainyard({"runs", "logs", "latest", "work", "--rank", rank}).out;
            CHECK_CONTAINS(asked, R"(--init --user)");
            CHECK_CONTAINS(asked, R"(--gpus "device=GPU-0,GPU-1")");
        }
    }
};

QTEST_GUILESS_MAIN(ContainersTest)
#include "test_containers.moc"
