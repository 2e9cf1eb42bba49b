#include "client/engine_client.h"
#include "features/upkeep/registering.h"
#include "store/database.h"

using namespace trainyard;

namespace {

// Its second step waits for the file `go`, and then reads what the first one made.
constexpr auto kWaiting = R"(
steps:
  first: {uses: command, outputs: {o: file}, run: [sh, -c, 'echo live > "$1"', sh, "${{ outputs.o }}"]}
  second:
    uses: command
    inputs: {i: first.o}
    run: [sh, -c, 'echo $$ > "$HERE/pid"; until [ -e "$HERE/go" ]; do sleep 0.02; done; grep live "$1"', sh, "${{ inputs.i }}"]
)";

std::string startWaiting(Sandbox& box)
{
    box.environment["HERE"] = box.path("");
    std::string id = box.runText(kWaiting, {"--detach"})["id"];
    awaitPid(box.path("pid"));
    return id;
}

} // namespace

class UpkeepTest : public QObject {
    Q_OBJECT

private slots:
    void collectionSparesVersionsAndLiveRunsAndFreesTheRest()
    {
        Sandbox box;
        box.write("notes.txt", "for the version");
        const Json registered = box.runText(kRegistering);
        box.write("notes.txt", std::string(100'000, 'x'));
        const Strings unregistered{"-p", "word=second", "--until", "make"};
        const Json old = box.run(unregistered);
        box.runText(
            R"(steps: {fail: {uses: command, run: [sh, -c, 'echo 123 > "$AIP_CHECKPOINT_DIR/state"; false']}})");
        const std::string live = startWaiting(box);
        CHECK_EQUAL(box.json({"gc", "--yes"})["bytes"], 0);

        const Json preview = box.json({"gc", "--older-than", "0"});
        CHECK_EQUAL(preview["artifacts"], {{"count", 2}, {"bytes", 100'007}});
        CHECK_EQUAL(preview["checkpoints"], {{"count", 1}, {"bytes", 4}});
        QVERIFY(preview["logs"]["bytes"] > 0);
        QVERIFY(fs::exists(modelOf(old)));
        CHECK_CONTAINS(box.trainyard({"gc", "--older-than", "0"}).out, "Add --yes");
        CHECK_EQUAL(box.json({"gc", "--older-than", "0", "--yes"})["bytes"], preview["bytes"]);
        QVERIFY(!fs::exists(modelOf(old)));
        CHECK_EQUAL(box.json({"gc", "--older-than", "0"})["bytes"], 0);

        box.write("go", "");
        CHECK_EQUAL(box.json({"runs", "wait", live})["state"], "succeeded");
        CHECK_EQUAL(readFile(modelOf(registered) / "word"), "first\n");
        CHECK_EQUAL(readFile(plainText(registered["steps"]["notes"]["outputs"]["file"]["path"])),
                    "for the version");
        CHECK_EQUAL(box.trainyard({"models", "export", "kept", "-o", "kept.tar.gz"}).exitCode, 0);
        CHECK_EQUAL(box.trainyard({"runs", "logs", old["id"], "make"}).out, "");
        CHECK_CONTAINS(box.trainyard({"runs", "logs", registered["id"], "make"}).out, "first");
        CHECK_EQUAL(box.runText(kRegistering, unregistered)["steps"]["make"]["state"], "succeeded");
        CHECK_EQUAL(readFile(modelOf(old) / "word"), "second\n");
        CHECK_CONTAINS(box.trainyard({"gc", "--older-than", "30"}).err, "30d");
    }

    void collectionBesideRunsBreaksNone()
    {
        Sandbox box;
        std::string pipeline = "params: {n: 0}\nsteps:\n";
        for (int step = 0; step < 40; ++step)
            pipeline +=
                phrase(
                    R"(  s%1: {uses: command, inputs: {%2}, outputs: {o: file}, run: [sh, -c, 'cat "$1" > "$2" && echo %1 >> "$2"', sh, "%3", "${{ outputs.o }}"]})",
                    step, step == 0 ? "" : phrase("i: s%1.o", step - 1),
                    step == 0 ? "/dev/null" : "${{ inputs.i }}") +
                "\n";
        // The later rounds find the earlier ones' files, which may go at any moment.
        for (int round = 0; round < 4; ++round) {
            const std::string id = box.runText(pipeline, {"--detach"})["id"];
            QVERIFY(eventually([&] {
                box.json({"gc", "--older-than", "0", "--yes"});
                return box.json({"runs", "show", id})["state"] != "running";
            }));
            CHECK_EQUAL(box.json({"runs", "show", id})["state"], "succeeded");
            box.run();
        }
    }

    void collectionBesideUploadsBreaksNoRun()
    {
        Sandbox box;
        box.write("pipeline.yaml",
                  "steps: {one: {uses: file, with: {path: one}}, all: {uses: file, with: {path: data}}}");
        box.write("failed", "");
        const Json engine = box.json({"engine", "start"}).at("pid");
        box.execute("sh", {"-c", R"(
            mkdir data
            until [ -e done ]; do "$0" gc --older-than 0 --yes; done > /dev/null &
            for n in $(seq 40); do echo $n > one; echo "in $n" > data/$n; "$0" run pipeline.yaml > said 2>&1 || cat said >> failed; done
            touch done; wait)",
                           siblingProgram("trainyard")});
        CHECK_EQUAL(readFile(box.path("failed")), "");
        CHECK_EQUAL(box.json({"runs", "list"}).size(), 40);
        // A client would silently replace an engine that had died.
        CHECK_EQUAL(box.json({"engine", "status"}).at("pid"), engine);
    }

    void aFolderWithOneMoreFileSharesTheRestAlsoInABackup()
    {
        Sandbox box;
        const std::string odd = "caf\xE9.txt";
        box.write("data/" + odd, std::string(1'000'000, 'x'));
        fs::create_directories(box.path("data/nothing/here"));
        const auto storedFolder = [&]() -> fs::path {
            return plainText(
                box.runText("steps: {data: {uses: file, with: {path: data}}}")["steps"]["data"]["outputs"]
                                                                              ["file"]["path"]);
        };
        const fs::path first = storedFolder();
        QVERIFY(fs::is_directory(first / "nothing/here"));
        CHECK_EQUAL(box.json({"gc", "--older-than", "1d", "--yes"})["kept"]["bytes"], 1'000'000);
        box.write("data/new", "new");
        const fs::path second = storedFolder();
        QVERIFY(first != second && fs::equivalent(first / odd, second / odd));
        QVERIFY(box.json({"backup", "copy"})["bytes"] < 1'100'000);
        const Sandbox other;
        other.json({"restore", box.path("copy")});
        QVERIFY(fs::equivalent(other.workspace / first.lexically_relative(box.workspace) / odd,
                               other.workspace / second.lexically_relative(box.workspace) / odd));
    }

    void aLongListOfCodeIsStoredOnceAndStillKeepsItsFiles()
    {
        Sandbox box;
        for (int file = 0; file < 30; ++file)
            box.write(phrase("code/%1", file), toText(file));
        // A step that is skipped has no key, so only the submission names its code.
        box.runText(
            R"(steps: {first: {uses: command, run: ["true"]}, other: {uses: command, code: [code], run: ["true"]}})",
            {"--until", "first"});
        box.run({"--until", "first"});
        Database database(box.workspace / "trainyard.db");
        auto row =
            database.query("SELECT count(*), (SELECT max(length(json)) FROM submissions) FROM listings");
        QVERIFY(row.next() && row.integer(0) == 1 && row.integer(1) < 1500);
        const Json stored = EngineClient(Workspace::locate(box.workspace), [](const std::string&) {
                            }).callUntyped({.path = {"runs", "latest", "submission"}});
        CHECK_EQUAL(stored.at("snapshots").front().at("entries").size(), 30);
        box.trainyard({"engine", "stop"});
        CHECK_EQUAL(box.json({"gc"})["bytes"], 0);
    }

    void aBackupMadeInMidRunRestoresWholeAndLeavesTheOriginalAlone()
    {
        Sandbox box;
        box.write("notes.txt", "a");
        const Json done = box.runText(kRegistering);
        const std::string live = startWaiting(box);
        QVERIFY(box.json({"backup", "copy"})["files"] > 3);
        QVERIFY(!fs::exists(box.path("copy/token")) &&
                !fs::exists(box.path("copy/runs") / live / ".environment"));
        CHECK_CONTAINS(box.trainyard({"restore", "copy", "--replace"}).err, "in progress");

        Sandbox other;
        QCOMPARE(other.trainyard({"restore", box.path("copy")}).exitCode, 0);
        CHECK_EQUAL(other.json({"models", "show", "kept@champion"})["version"], 1);
        CHECK_EQUAL(other.json({"metrics", done["id"], "make", "n"})[0]["value"], 7);
        CHECK_CONTAINS(other.trainyard({"runs", "logs", done["id"], "make"}).out, "first");
        CHECK_CONTAINS(other.json({"runs", "show", live})["reason"], "when the backup was made");
        other.write("notes.txt", "a");
        CHECK_EQUAL(other.runText(kRegistering)["steps"]["register"]["state"], "succeeded");
        CHECK_EQUAL(other.json({"models", "list", "kept"}).size(), 1);

        box.write("go", "");
        CHECK_EQUAL(box.json({"runs", "wait", live})["state"], "succeeded");
        box.trainyard({"engine", "stop"});
        box.json({"backup", "copy"});
        CHECK_EQUAL(box.json({"backup", "copy"})["files"], 0);
    }

    void restoringUnderARunningEngineKeepsWhatWasThere()
    {
        Sandbox box;
        box.write("notes.txt", "a");
        box.runText(kRegistering);
        box.json({"backup", "copy"});
        box.run({"-p", "word=later"});
        QVERIFY(box.enginePid() != 0);
        CHECK_CONTAINS(box.trainyard({"restore", "copy"}).err, "--replace");
        const std::string previous = box.json({"restore", "copy", "--replace"})["previous"];
        CHECK_EQUAL(box.json({"models", "show", "kept@champion"})["version"], 1);
        CHECK_EQUAL(box.json({"--workspace", previous, "models", "show", "kept@champion"})["version"], 2);
        box.trainyard({"--workspace", previous, "engine", "stop"});
    }

    void theWrongFolderIsRefusedUntouched()
    {
        Sandbox box;
        box.write("notes.txt", "a");
        box.runText(kRegistering);
        box.write("mine/letter", "dear");
        CHECK_CONTAINS(box.trainyard({"backup", "mine"}).err, "neither an empty folder nor a backup");
        CHECK_CONTAINS(box.trainyard({"restore", "mine", "--replace"}).err, "not a finished backup");
        CHECK_EQUAL(readFile(box.path("mine/letter")), "dear");
        CHECK_CONTAINS(box.trainyard({"backup", box.workspace / "inner"}).err, "inside its workspace");
        box.json({"backup", "copy"});
        Sandbox other;
        other.trainyard({"engine", "start"});
        CHECK_CONTAINS(other.trainyard({"backup", box.path("copy")}).err, "another workspace");
        Database(box.path("copy/trainyard.db")).executeScript("PRAGMA user_version = 9999");
        CHECK_CONTAINS(box.trainyard({"restore", "copy", "--replace"}).err, "newer Trainyard");
        CHECK_EQUAL(box.json({"runs", "list"}).size(), 1);
    }

    void aFullDiskFailsTheStepAndARetryWorksOnceThereIsRoom()
    {
        Sandbox box;
        if (box.execute("unshare", {"--map-root-user", "--mount", "true"}).exitCode != 0)
            QSKIP("A small disk of the test's own takes user and mount namespaces.");
        // The second program takes no notice of its failed write.
        box.write("pipeline.yaml", R"(
params: {ending: ""}
steps:
  write: {uses: command, outputs: {o: file}, run: [sh, -c, 'head -c 30000000 /dev/zero > "$1" ${{ params.ending }}', sh, "${{ outputs.o }}"]})");
        const Finished finished = box.execute("unshare", {"--map-root-user", "--mount", "sh", "-c", R"(
            mkdir "$TRAINYARD_WORKSPACE" && mount -t tmpfs -o size=100m small "$TRAINYARD_WORKSPACE" || exit 1
            head -c 70000000 /dev/zero > "$TRAINYARD_WORKSPACE/other"
            "$0" engine start --json > before.json
            "$0" run pipeline.yaml --json > noticed.json
            "$0" run pipeline.yaml --json -p 'ending=; true' > unnoticed.json
            rm "$TRAINYARD_WORKSPACE/other"
            "$0" runs retry latest --json > retried.json
            "$0" engine stop --json > after.json)",
                                                          siblingProgram("trainyard")});
        QVERIFY2(finished.exitCode == 0, finished.err.c_str());
        const auto saved = [&](const char* name) {
            return Json::parse(readFile(box.path(phrase("%1.json", name))));
        };
        CHECK_CONTAINS(saved("noticed")["reason"], "disk is full");
        CHECK_CONTAINS(saved("unnoticed")["reason"], "disk is full");
        CHECK_EQUAL(saved("retried")["steps"]["write"]["outputs"]["o"]["size"], 30'000'000);
        CHECK_EQUAL(saved("after")["pid"], saved("before")["pid"]);
    }

    void completionFollowsTheCommandLine()
    {
        const Sandbox box;
        CHECK_EQUAL(box.trainyard({"--complete", "--workspace", "runs", "engine", "sta"}).out,
                    "start\nstatus\n");
        CHECK_EQUAL(box.trainyard({"--complete", "run", "x.yaml", "--unt"}).out, "--until\n");
        CHECK_EQUAL(box.trainyard({"--complete", "run", ""}).out, "");
        CHECK_EQUAL(box.trainyard({"--complete", "--workspace", ""}).out, "");
        CHECK_CONTAINS(box.trainyard({"bakcup"}).err, "Did you mean 'backup'?");
    }
};

QTEST_GUILESS_MAIN(UpkeepTest)
#include "test_upkeep.moc"
