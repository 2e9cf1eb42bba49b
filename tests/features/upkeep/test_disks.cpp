#include "features/upkeep/registering.h"

using namespace trainyard;

namespace {

// Runs the script in a mount namespace, with `t` for trainyard and $W for the workspace's folder.
Finished withOwnMounts(const Sandbox& box, const Strings& unshareFlags, const std::string& script)
{
    Strings arguments = unshareFlags;
    arguments.insert(arguments.end(),
                     {"--mount", "sh", "-c",
                      R"(t() { "$0" "$@"; }; W=$TRAINYARD_WORKSPACE; mkdir -p "$W"; )" + script,
                      siblingProgram("trainyard")});
    return box.execute("unshare", arguments);
}

Json saved(const Sandbox& box, const std::string& name)
{
    return Json::parse(readFile(box.path(name + ".json")));
}

} // namespace

class DisksTest : public QObject {
    Q_OBJECT

private slots:
    // A copy of a mounted image has only what the file system has sent to its disk.
    void whatWasAcknowledgedSurvivesAPowerCut()
    {
        const Sandbox box;
        box.write("notes.txt", std::string(300'000, 'n'));
        box.write("pipeline.yaml", kRegistering);
        box.write("own/weights", std::string(300'000, 'w'));
        const Finished finished = withOwnMounts(box, {}, R"(
            truncate -s 100M disk && mkfs.ext4 -q disk && mount -o loop,commit=300 disk "$W" || exit 77
            t run pipeline.yaml --json > run.json; cp disk after-run
            t models register own own; cp disk after-registering
            t engine stop
            for cut in after-run after-registering; do
                mkdir "$cut.d" && mount -o loop "$cut" "$cut.d" || exit 1
                export TRAINYARD_WORKSPACE="$cut.d"
                t verify --json > "$cut.json"
                t models list --json > "$cut-models.json"
                t runs show latest --json > "$cut-run.json"
                t runs logs latest make > "$cut.log"
                t engine stop
            done)");
        if (finished.exitCode == 77 || !fs::exists(box.path("disk")))
            QSKIP("A disk of the test's own takes root and a loop device.");
        for (const std::string cut : {"after-run", "after-registering"}) {
            CHECK_EQUAL(saved(box, cut)["damage"], Json::array());
            CHECK_EQUAL(saved(box, cut + "-run")["state"], "succeeded");
            CHECK_EQUAL(saved(box, cut + "-models").size(), cut == "after-run" ? 1 : 2);
            CHECK_CONTAINS(readFile(box.path(cut + ".log")), "first");
        }
    }

    void anOutputThatAPowerCutTruncatedIsNeverUsed()
    {
        const Sandbox box;
        box.write("notes.txt", "notes");
        const Json run = box.runText(kRegistering, {"--until", "make"});
        box.killEngine();
        writeFile(box.workspace / "engine.boot", "an earlier boot");
        overwrite(modelOf(run) / "word", "");
        QCOMPARE(box.trainyard({"verify"}).exitCode, 0);
        CHECK_CONTAINS(box.json({"runs", "show", run["id"]})["reason"], "the machine stopped");
        QCOMPARE(box.trainyard({"verify"}).exitCode, 0);
        CHECK_EQUAL(readFile(modelOf(box.run()) / "word"), "first\n");
    }

    void onAFullDiskAnEngineStartsAndAnUploadSaysWhatIsWrong()
    {
        const Sandbox box;
        box.write("pipeline.yaml", "steps: {data: {uses: file, with: {path: data}}}");
        box.write("own/serve.py", readFile(sourceFolder() / "tests/features/endpoints/own_server.py"));
        box.write("own/factor", "2");
        const Finished finished = withOwnMounts(box, {"--map-root-user"}, R"(
            mount -t tmpfs -o size=40m small "$W" || exit 77
            t models register own own && t endpoints deploy own own@1 --command 'python3 serve.py' || exit 1
            head -c 50000000 /dev/urandom > data; t run pipeline.yaml --json > large.json
            head -c 5000000 /dev/urandom > data; t run pipeline.yaml
            for time in 1 2 3; do
                t engine stop
                cat /dev/zero >> "$W/other"
                t runs list --json > "list$time.json"
            done
            t gc --older-than 0 --yes --json > freed.json
            t engine stop)");
        if (finished.exitCode == 77 || !fs::exists(box.workspace))
            QSKIP("A small disk of the test's own takes user and mount namespaces.");
        QVERIFY2(finished.exitCode == 0, finished.err.c_str());
        CHECK_CONTAINS(saved(box, "large")["error"], "has only");
        for (const auto* list : {"list1", "list2", "list3"})
            QVERIFY2(saved(box, list).is_array(), jsonText(saved(box, list)).c_str());
        CHECK_EQUAL(saved(box, "freed")["artifacts"]["bytes"], 5'000'000);
    }
};

QTEST_GUILESS_MAIN(DisksTest)
#include "test_disks.moc"
