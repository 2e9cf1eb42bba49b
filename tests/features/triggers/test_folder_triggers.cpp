#include "features/triggers/trigger_box.h"

#include <random>

#include <fcntl.h>

using namespace trainyard;

namespace {

constexpr auto kTake = R"(version: 1
params: {data: ""}
steps:
  take: {uses: file, with: {path: "${{ params.data }}"}}
)";

class Inbox : public TriggerBox {
public:
    explicit Inbox(Strings arguments = {}, const char* pipeline = kTake)
    {
        write("pipeline.yaml", pipeline);
        write("in/old.csv", "old");
        arguments.insert(arguments.end(), {"--folder", "in/", "--pass", "data"});
        add("inbox", "pipeline.yaml", arguments);
    }

    // What each run read.
    Strings contents() const
    {
        Strings texts;
        for (const auto& firing : history("inbox"))
            texts.push_back(readFile(plainText(
                json({"runs", "show", firing.at("run")})["steps"]["take"]["outputs"]["file"]["path"])));
        return texts;
    }
};

} // namespace

class FolderTriggersTest : public QObject {
    Q_OBJECT

private slots:
    void aRenamedFileCountsAtOnceAndOthersDoNot()
    {
        const Inbox box({"--pattern", "*.csv*", "--settle", "3600"});
        for (const auto* name : {"in/.hidden.csv", "in/a.csv.part", "in/~$a.csv", "in/notes.txt"})
            box.renameIn(name, "no");
        box.write("in/folder.csv/a.csv", "no");
        box.write("in/unsettled.csv", "no");
        const fs::path odd = box.renameIn("in/März '24 [${{ params.x }}] $(id).CSV", "yes");
        CHECK_EQUAL(box.outcomes("inbox", 1), successes(1));
        CHECK_EQUAL(box.given("inbox", "data"), Strings{odd});

        // A file that is delivered anew is a new one; other changes to it are not.
        fs::permissions(odd, fs::perms::owner_read);
        box.renameIn("in/old.csv", "newer");
        CHECK_EQUAL(box.outcomes("inbox", 2), successes(2));
        CHECK_EQUAL(box.contents(), Strings{"yes", "newer"});
    }

    void aFileThatIsWrittenInPlaceCountsWhenItIsWhole()
    {
        const Inbox box({"--settle", "0.2"});
        {
            const auto slow = openFile(box.path("in/slow.csv"), O_WRONLY | O_CREAT);
            writeAll(slow, "first half,", "slow.csv");
            // By this one's run, the stalled file has been quiet for longer than it needs to be.
            box.write("in/quick.csv", "quick");
            CHECK_EQUAL(box.outcomes("inbox", 1), successes(1));
            writeAll(slow, "second half", "slow.csv");
        }
        CHECK_EQUAL(box.outcomes("inbox", 2), successes(2));
        CHECK_EQUAL(box.contents(), Strings{"quick", "first half,second half"});
    }

    void eachFileStartsOneRunWheneverTheEngineIsKilled()
    {
        const Inbox box({"--settle", "0.1", "--existing"});
        std::mt19937 random(3);
        Strings expected{box.path("in/old.csv")};
        for (int round = 0; round < 10; ++round) {
            for (int file = 0; file < 3; ++file)
                expected.push_back(box.renameIn(phrase("in/%1-%2.csv", round, file), toText(round)));
            box.trainyard({"engine", "start"});
            // Only chooses the moment of the kill.
            QTest::qSleep(static_cast<int>(random() % 900));
            box.killEngine();
        }
        CHECK_EQUAL(box.outcomes("inbox", expected.size()), successes(expected.size()));
        Strings given = box.given("inbox", "data");
        std::ranges::sort(given);
        std::ranges::sort(expected);
        CHECK_EQUAL(given, expected);
        CHECK_EQUAL(box.json({"runs", "list"}).size(), expected.size());
    }

    void filesWaitOutAPauseAndAMissingFolder()
    {
        const Inbox box({"--settle", "0.1"});
        box.json({"triggers", "pause", "inbox"});
        box.renameIn("in/paused.csv", "paused");
        CHECK_EQUAL(box.json({"triggers", "fire", "inbox", "path=in/old.csv"})["state"], "waiting");
        CHECK_EQUAL(box.outcomes("inbox", 1), successes(1));

        fs::rename(box.path("in"), box.path("away"));
        box.json({"triggers", "resume", "inbox"});
        QVERIFY(eventually([&] {
            return box.trainyard({"triggers", "list"}).out.find("Cannot read the folder") !=
                   std::string::npos;
        }));
        fs::rename(box.path("away"), box.path("in"));
        CHECK_EQUAL(box.outcomes("inbox", 2), successes(2));
        CHECK_EQUAL(box.contents(), Strings{"old", "paused"});
        CHECK_EQUAL(box.trigger("inbox")["problem"], "");
    }

    void aRunThatCannotStartSaysWhyAndCanBeTriedAgain()
    {
        const Inbox box({"--settle", "0.1"});
        box.replaceIn("pipeline.yaml", "uses: file", "uses: fiel");
        box.renameIn("in/a.csv", "a");
        CHECK_EQUAL(box.outcomes("inbox", 1), Strings{"failed"});
        fs::remove(box.path("pipeline.yaml"));
        box.renameIn("in/b.csv", "b");
        CHECK_EQUAL(box.outcomes("inbox", 2), Strings(2, "failed"));
        CHECK_CONTAINS(box.history("inbox")[0]["reason"], "pipeline.yaml:4:");
        CHECK_CONTAINS(box.trainyard({"triggers", "history", "inbox"}).out, "No such file");
        CHECK_CONTAINS(box.trainyard({"triggers", "list"}).out, "2 could not start");

        box.write("pipeline.yaml", kTake);
        fs::remove(box.path("in/b.csv"));
        CHECK_EQUAL(box.json({"triggers", "retry", "inbox"})["count"], 2);
        // An event keeps its file.
        CHECK_EQUAL(box.outcomes("inbox", 2), Strings(2, "succeeded"));
        fs::remove(box.path("pipeline.yaml"));
        box.renameIn("in/c.csv", "c");
        CHECK_EQUAL(box.outcomes("inbox", 3).back(), "failed");
        CHECK_EQUAL(box.json({"triggers", "drop", "inbox", "3"})["count"], 1);
        CHECK_EQUAL(box.trigger("inbox")["failed"], 0);
    }

    void aPipelineThatFillsItsOwnFolderIsPaused()
    {
        const Inbox box({"--loop-limit", "3", "--settle", "0.1"}, R"(version: 1
params: {data: ""}
steps:
  copy: {uses: command, run: [sh, -c, 'sleep 0.05; cp "$0" "$0.a"; cp "$0" "$0.b"', "${{ params.data }}"]}
)");
        box.renameIn("in/seed", "");
        QVERIFY(eventually([&] { return box.trigger("inbox")["paused"] == true; }));
        CHECK_CONTAINS(box.trigger("inbox")["problem"], "looks like a loop");
        QVERIFY(eventually([&] { return box.json({"engine", "status"})["active_runs"] == 0; }));
        CHECK_EQUAL(box.json({"engine", "status"})["active_triggers"], 0);
        QVERIFY(box.json({"runs", "list"}).size() < 10);
    }

    void itFiresWithNoClientAndWithOnlyItsOwnPath()
    {
        TriggerBox box;
        box.environment["TRAINYARD_IDLE_SECONDS"] = "1";
        box.environment["CLOUD_KEY"] = "not-for-the-database";
        const std::string plainPath = box.environment["PATH"];
        box.environment["PATH"] = box.path("tools").native() + ":" + plainPath;
        fs::permissions(box.write("tools/report", "#!/bin/sh\nenv > \"$1.tmp\" && mv \"$1.tmp\" \"$1\"\n"),
                        fs::perms::owner_all);
        box.write("pipeline.yaml", "version: 1\nparams: {out: x}\nsteps:\n  a: {uses: command, run: [report, "
                                   "'${{ params.out }}']}\n");
        fs::create_directory(box.path("in"));
        box.add("inbox", "pipeline.yaml",
                {"--folder", "in", "--settle", "3", "-p", "out=" + box.path("seen").native()});
        box.trainyard({"engine", "stop"});
        box.environment["PATH"] = plainPath;
        box.trainyard({"engine", "start"});

        // It takes longer to settle than an idle engine stays.
        box.write("in/a.csv", "");
        QVERIFY(eventually([&] { return fs::exists(box.path("seen")); }));
        const std::string seen = readFile(box.path("seen"));
        CHECK_CONTAINS(seen, "PATH=" + box.path("tools").native() + ":");
        QVERIFY(seen.find("CLOUD_KEY") == std::string::npos);

        box.json({"triggers", "pause", "inbox"});
        QVERIFY(eventually([&] { return box.enginePid() == 0; }));
        CHECK_EQUAL(box.execute("grep", {"-rl", "not-for-the-database", box.workspace}).out, "");
    }
};

QTEST_GUILESS_MAIN(FolderTriggersTest)
#include "test_folder_triggers.moc"
