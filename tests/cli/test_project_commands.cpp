#include "support/sandbox.h"

#include <QProcess>

#include <csignal>

#include <unistd.h>

using namespace trainyard;

namespace {

struct ProjectBox : Sandbox {
    Finished shell(const std::string& script, Strings options = {}) const
    {
        options.insert(options.begin(), "run");
        options.insert(options.end(), {"--", "sh", "-ec", script});
        return trainyard(options);
    }

    Strings leftBy(const std::string& run = "latest") const
    {
        Strings names;
        const Json listing = json({"runs", "files", run, "main"});
        for (const auto& file : listing.at("files"))
            names.push_back(file.at("path"));
        return names;
    }

    std::string gate() const { return workspace.parent_path() / "gate"; }
};

} // namespace

class ProjectCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheProjectAndLeavesItAsItWas_data()
    {
        QTest::addColumn<QString>("overlay");
        QTest::newRow("an overlay, where the system allows it") << "1";
        QTest::newRow("links") << "0";
    }

    void findsTheProjectAndLeavesItAsItWas()
    {
        QFETCH(QString, overlay);
        ProjectBox box;
        box.environment["TRAINYARD_OVERLAY"] = overlay.toStdString();
        box.write("data/rows.csv", std::string(5'000'000, 'x'));
        box.write("outputs/model.bin", "old");
        box.write("train.py", "");
        box.write("history.log", "one\n");
        box.write("obsolete.bin", "");
        box.write(".env", "KEY=1\n");
        box.write("../beside.txt", "near\n");
        for (int i = 0; i < 2100; ++i)
            box.write(phrase("many/%1.bin", i), "");
        const Finished run = box.shell(
            "wc -c < data/rows.csv; cat .env ../beside.txt; ls many | wc -l; printf new > outputs/model.bin;"
            "echo two >> history.log; rm obsolete.bin; echo > many/index; mkdir -p runs/a; echo > runs/a/b");
        CHECK_EQUAL(run.exitCode, 0);
        CHECK_CONTAINS(run.out, "5000000\nKEY=1\nnear\n2100\n");
        CHECK_CONTAINS(run.out, "main left 4 files (13 B) in " + box.workspace.native());
        CHECK_EQUAL(box.leftBy(), Strings{"history.log", "many/index", "outputs/model.bin", "runs/a/b"});
        CHECK_EQUAL(readFile(box.path("outputs/model.bin")) + readFile(box.path("history.log")), "oldone\n");
        QVERIFY(fs::exists(box.path("obsolete.bin")) && !fs::exists(box.path("many/index")));
        for (const auto& file : fs::recursive_directory_iterator(box.workspace / "artifacts"))
            QVERIFY(!file.is_regular_file() || file.file_size() < 1000);

        box.trainyard({"runs", "files", "latest", "main", "-o", "copy"});
        CHECK_EQUAL(readFile(box.path("copy/outputs/model.bin")) + readFile(box.path("copy/history.log")),
                    "newone\ntwo\n");
    }

    void runsTheCodeAsItWasAtTheStart()
    {
        ProjectBox box;
        box.environment["TRAINYARD_CPUS"] = "1";
        box.environment["GATE"] = box.gate();
        box.write("train.sh", ". ./lib/helper.sh; cat settings.yaml");
        box.write("lib/helper.sh", "echo first");
        box.write("settings.yaml", "lr: 1\n");
        box.shell(R"(while [ ! -e "$GATE" ]; do sleep 0.05; done)", {"--detach"});
        const std::string id(trimmed(box.trainyard({"run", "--detach", "--", "sh", "train.sh"}).out));
        box.write("train.sh", "exit 1");
        box.write("settings.yaml", "lr: 2\n");
        fs::remove_all(box.path("lib"));
        writeFile(box.gate(), {});
        CHECK_EQUAL(box.trainyard({"runs", "wait", id}).exitCode, 0);
        CHECK_EQUAL(box.trainyard({"runs", "logs", id, "main"}).out, "first\nlr: 1\n");
    }

    void recordsWhatWasRun()
    {
        ProjectBox box;
        box.environment["HF_TOKEN"] = "hf_0123456789abc";
        box.write("train.py", "import sys\n");
        box.write(".env", "A=1\n");
        box.execute("/usr/bin/python3", {"-m", "venv", "--without-pip", ".venv"});
        fs::create_directory(fs::directory_iterator(box.path(".venv/lib"))->path() /
                             "site-packages/Torch-2.1.dist-info");
        box.execute(
            "sh",
            {"-c",
             "git init -q && git add train.py .env && git -c user.name=a -c user.email=a@b commit -qm a"});
        box.write("train.py", "import sys\nprint(len(sys.argv[4]), sys.argv[5])\n");
        box.write(".env", "A=changed-key\n");
        const Finished finished =
            box.trainyard({"run", "--json", "--", ".venv/bin/python", "train.py", "--lr", "0.1", "--token",
                           "hf_0123456789abc", "--json=${{ x }}"});
        CHECK_CONTAINS(finished.err, "16 --json=${{ x }}\n");
        const Json run = box.json({"runs", "show", finished.json().at("id")});
        CHECK_EQUAL(run.at("name"), "train.py --lr 0.1 --token *** --json=${{ x }}");
        CHECK_EQUAL(run.at("params"), {{"lr", 0.1}, {"token", "***"}, {"json", "${{ x }}"}});
        CHECK_EQUAL(run["steps"]["main"]["packages"]["torch"], "2.1");
        CHECK_EQUAL(run["git"]["commit"],
                    std::string(trimmed(box.execute("git", {"rev-parse", "HEAD"}).out)));
        CHECK_CONTAINS(run["git"]["diff"], "+print(len(");
        CHECK_CONTAINS(box.trainyard({"runs", "retry", "latest"}).out, "16 --json");
        box.trainyard({"engine", "stop"});
        CHECK_EQUAL(box.execute("grep", {"-rlE", "hf_0123456789abc|changed-key", box.workspace}).out, "");
    }

    void hasTheExitCodesOfAnyRunAndIsNeverCached()
    {
        const ProjectBox box;
        for (int round = 0; round < 2; ++round)
            CHECK_EQUAL(box.shell("true", {"--json"}).json()["steps"]["main"]["state"], "succeeded");
        CHECK_EQUAL(box.shell("exit 9").exitCode, 1);
        CHECK_CONTAINS(box.trainyard({"run", "--", "no-such-program"}).out, "Cannot start 'no-such-program'");
        for (const Strings& words : {Strings{"run"},
                                     {"run", "--"},
                                     {"run", "a.yaml", "--", "true"},
                                     {"run", "a.yaml", "--gpus", "1"},
                                     {"run", "--workers", "0", "--", "true"},
                                     {"run", "--target", "none", "--", "true"}})
            QVERIFY2(box.trainyard(words).exitCode == 2, join(words).c_str());
    }

    void showsOutputLiveAndCancelsOnCtrlC()
    {
        const ProjectBox box;
        const auto* script =
            "if [ -e last.ckpt ]; then echo resumed; else echo 7 > last.ckpt; echo begun; exec sleep 600; fi";
        QProcess client;
        client.setWorkingDirectory(box.path("").c_str());
        client.start(siblingProgram("trainyard").c_str(),
                     {"--workspace", box.workspace.c_str(), "run", "--", "sh", "-c", script});
        QByteArray shown;
        QVERIFY(eventually([&] { return shown.append(client.readAll()).contains("begun\n"); }));
        CHECK_EQUAL(box.leftBy(), Strings{"last.ckpt"});
        ::kill(static_cast<pid_t>(client.processId()), SIGINT);
        QVERIFY(client.waitForFinished(60'000));
        CHECK_EQUAL(client.exitCode(), 1);
        const Json cancelled = box.json({"runs", "show", "latest"});
        CHECK_EQUAL(cancelled.at("state"), "cancelled");

        box.write("unrelated.py", "an edit");
        CHECK_CONTAINS(box.trainyard({"runs", "retry", "latest"}).out, "resumed\n");
        CHECK_EQUAL(box.leftBy(), Strings{"last.ckpt"});
        CHECK_EQUAL(box.leftBy(cancelled.at("id")), Strings{"last.ckpt"});
    }

    void workersShareTheWorkingFolder()
    {
        const ProjectBox box;
        const Finished run =
            box.shell("test -e done-$((1 - RANK)) || true; echo > done-$RANK;"
                      "until [ -e done-$((1 - RANK)) ]; do sleep 0.05; done; echo met $RANK of $WORLD_SIZE",
                      {"--workers", "2"});
        CHECK_CONTAINS(run.out, "met 0 of 2\n");
        CHECK_CONTAINS(run.out, "[1] met 1 of 2\n");
        CHECK_CONTAINS(box.shell("echo \"<$RANK$LOCAL_RANK>\"", {"--workers", "1"}).out, "<>\n");
    }

    void aLauncherIsNeverStartedTwice()
    {
        ProjectBox box;
        const fs::path bin = box.pytorchPython().parent_path();
        box.environment["PATH"] = phrase("%1:%2", bin, box.environment["PATH"]);
        box.write(
            "train.py",
            "import os, tempfile\n"
            "tempfile.mkstemp(prefix=f\"{os.environ['RANK']}-of-{os.environ['WORLD_SIZE']}-\", dir='.')\n");
        box.write("launch.sh", "torchrun train.py\n");
        for (const Strings& command : {Strings{"torchrun", "train.py"}, {"sh", "launch.sh"}}) {
            CHECK_EQUAL(box.trainyard({"run", "--workers", "2", "--", command[0], command[1]}).exitCode, 0);
            Strings ranks = box.leftBy();
            for (auto& name : ranks)
                name.resize(6);
            CHECK_EQUAL(ranks, Strings{"0-of-2", "1-of-2"});
        }
        CHECK_CONTAINS(
            box.trainyard({"run", "--workers", "2", "--", "torchrun", "--nproc-per-node=3", "train.py"}).err,
            "torchrun is told to start 3");
    }

    void worksForAnOrdinaryUserWhoNeedsPrivileges()
    {
        if (::geteuid() != 0)
            QSKIP("Only root can act as another user.");
        ProjectBox box;
        const fs::path home = box.workspace.parent_path();
        fs::create_directory(home / "bin");
        for (const char* program : {"trainyard", "trainyard-engine", "trainyard-agent"})
            fs::copy_file(siblingProgram(program), home / "bin" / program);
        box.write("data/rows.csv", "a\n");
        box.execute("chown", {"-R", "nobody:nogroup", home});
        fs::copy_file("/usr/bin/id", home / "bin/privileged");
        fs::permissions(home / "bin/privileged", fs::perms::set_uid, fs::perm_options::add);
        box.environment["HOME"] = home;
        const auto asUser = [&](Strings words) {
            words.insert(words.begin(), {"--reuid=nobody", "--regid=nogroup", "--clear-groups"});
            return box.execute("setpriv", words).out;
        };
        const std::string plain =
            asUser({home / "bin/trainyard", "run", "--", "sh", "-ec", "echo b >> data/rows.csv; cat data/*"});
        const std::string raised = asUser({home / "bin/trainyard", "run", "--", "sh", "-ec",
                                           "echo \"<$(\"$0\" -u)>\"; cat data/*", home / "bin/privileged"});
        asUser({home / "bin/trainyard", "engine", "stop"});
        CHECK_CONTAINS(plain, "a\nb\n\nmain left 1 file");
        CHECK_CONTAINS(raised, phrase("<%1>\na\n", trimmed(asUser({home / "bin/privileged", "-u"}))));
        CHECK_EQUAL(readFile(box.path("data/rows.csv")), "a\n");
    }
};

QTEST_GUILESS_MAIN(ProjectCommandsTest)
#include "test_project_commands.moc"
