#include "support/sandbox.h"

#include <sys/stat.h>

using namespace trainyard;

namespace {

constexpr auto kChain = R"(
name: chain
params: {suffix: x}
steps:
  one: {uses: file, with: {path: data.txt}}
  two:
    uses: command
    inputs: {i: one.file}
    outputs: {o: file}
    run: [sh, -c, 'head -c 3 "$0" > "$1"', "${{ inputs.i }}", "${{ outputs.o }}"]
  three:
    uses: command
    inputs: {i: two.o}
    outputs: {o: folder}
    env: {SUFFIX: "${{ params.suffix }}"}
    run: [sh, -c, 'cp "$0" "$1/a"; echo $SUFFIX > "$1/b"', "${{ inputs.i }}", "${{ outputs.o }}"]
  four:
    uses: command
    code: [scripts]
    inputs: {i: three.o}
    outputs: {o: file}
    run: [sh, scripts/four.sh, "${{ inputs.i }}", "${{ outputs.o }}"]
  five: {uses: command, inputs: {i: four.o}, outputs: {o: file},
         run: [sh, -c, 'tee "$1" < "$0"', "${{ inputs.i }}", "${{ outputs.o }}"]}
)";

struct Chain : Sandbox {
    explicit Chain(const std::string& fourthScript = R"(cat "$1/a" "$1/b" > "$2")")
    {
        write("data.txt", "abcdef");
        write("scripts/four.sh", fourthScript);
        first = runText(kChain);
    }

    // The steps that a run does not take from the cache.
    std::string executed(const Strings& arguments = {}) const
    {
        Strings names;
        const Json states = fieldOfSteps(run(arguments));
        for (const auto* name : {"one", "two", "three", "four", "five"}) {
            if (member(states, name) == "succeeded" || member(states, name) == "failed")
                names.emplace_back(name);
        }
        return join(names, " ");
    }

    std::string reason(const std::string& step, const Strings& arguments = {}) const
    {
        return plan(arguments)["steps"][step]["reason"];
    }
    fs::path outputOf(const std::string& step) const
    {
        return plainText(first["steps"][step]["outputs"]["o"]["path"]);
    }

    Json first;
};

} // namespace

class CachingTest : public QObject {
    Q_OBJECT

private slots:
    void whatCannotChangeTheResultIsNotInTheKey()
    {
        const Chain box;
        fs::create_directory(box.path("moved"));
        fs::rename(box.path("data.txt"), box.path("moved/data.txt"));
        box.write("scripts/__pycache__/four.pyc", "litter");
        box.replaceIn("pipeline.yaml", "data.txt", "moved/data.txt");
        box.replaceIn("pipeline.yaml", "three", "third");
        box.replaceIn("pipeline.yaml", "name: chain", "name: other\nlayout: {one: [5, 5]}");
        box.replaceIn("pipeline.yaml", "    code:",
                      "    retries: 3\n    timeout: 1h\n    compute: {target: local}\n    code:");
        for (const auto& cached : fieldOfSteps(box.plan(), "cached"))
            CHECK_EQUAL(cached, true);
        const Json run = box.run();
        for (const auto& state : fieldOfSteps(run))
            CHECK_EQUAL(state, "cached");
        CHECK_EQUAL(run["steps"]["third"]["cached_from"], {{"run", box.first["id"]}, {"step", "three"}});
    }

    void aChangeThatKeepsSizeAndTimeReruns_data()
    {
        QTest::addColumn<int>("size");
        QTest::newRow("small") << 6;
        QTest::newRow("large enough to be remembered") << 2'000'000;
    }

    void aChangeThatKeepsSizeAndTimeReruns()
    {
        QFETCH(int, size);
        const Chain box;
        const fs::path data = box.write("data.txt", "abc" + std::string(static_cast<std::size_t>(size), '.'));
        box.run();
        const fs::path memo = Workspace::locate(box.workspace).digestMemo();
        struct stat status{};
        ::stat(data.c_str(), &status);
        QVERIFY(size < 1000 || eventually([&] {
                    return !box.plan().empty() &&
                           fs::exists(memo / phrase("%1-%2", status.st_dev, status.st_ino));
                }));

        const auto time = fs::last_write_time(data);
        box.replaceIn("data.txt", "abc", "abd");
        fs::last_write_time(data, time);
        CHECK_CONTAINS(box.reason("one"), "content of the file");
        CHECK_EQUAL(box.reason("two"), "input i changed");
        CHECK_EQUAL(box.reason("three"), "may change with two");
        CHECK_EQUAL(box.executed(), "one two three four five");
    }

    void aRerunWithTheSameBytesLeavesLaterStepsCached()
    {
        const Chain box;
        box.write("data.txt", "abcXYZ");
        CHECK_EQUAL(box.executed(), "one two");
    }

    void planNamesWhatChanged()
    {
        const Chain box;
        CHECK_EQUAL(box.reason("three", {"-p", "suffix=y"}), "env SUFFIX x → y");
        CHECK_EQUAL(box.executed({"-p", "suffix=y"}), "three four five");
        CHECK_EQUAL(box.executed(), "");
        box.write("scripts/helper.sh", "");
        CHECK_EQUAL(box.reason("four"), "code scripts/helper.sh was added");
        box.replaceIn("pipeline.yaml", "-c 3", "-c 4");
        CHECK_CONTAINS(box.reason("two"), "head -c 4");
        CHECK_EQUAL(box.json({"runs", "list"}).size(), 3);
    }

    void aDeletedOrTruncatedOutputIsRecomputed()
    {
        const Chain box;
        fs::remove(box.outputOf("two"));
        CHECK_CONTAINS(box.reason("two"), "missing or damaged");
        CHECK_EQUAL(box.executed(), "two");

        for (const auto& file : {box.outputOf("three") / "a", box.outputOf("four")}) {
            fs::permissions(file, fs::perms::owner_write, fs::perm_options::add);
            fs::resize_file(file, 1);
        }
        CHECK_EQUAL(box.executed(), "three four");
        CHECK_EQUAL(readFile(box.outputOf("four")), "abcx\n");
        CHECK_EQUAL(box.executed(), "");
    }

    void afterFixingStepFourTheFirstThreeDoNotRunAgain()
    {
        const Chain box("exit 1");
        CHECK_EQUAL(box.first["state"], "failed");
        CHECK_EQUAL(box.reason("four"), "its last state was failed");
        box.write("scripts/four.sh", R"(echo fixed > "$2")");
        const Json retried = box.json({"runs", "retry", box.first["id"]});
        CHECK_EQUAL(fieldOfSteps(retried), {{"one", "cached"},
                                            {"two", "cached"},
                                            {"three", "cached"},
                                            {"four", "succeeded"},
                                            {"five", "succeeded"}});
        CHECK_EQUAL(retried["retry_of"], box.first["id"]);
    }

    void flagsChooseWhatRuns()
    {
        const Chain box;
        CHECK_EQUAL(box.executed({"--no-cache"}), "one two three four five");
        CHECK_EQUAL(box.executed({"--no-cache", "--until", "two"}), "one two");
        CHECK_EQUAL(box.json({"runs", "show", "latest"})["steps"]["five"]["state"], "skipped");
        CHECK_EQUAL(box.executed({"--force", "three"}), "three");
        box.replaceIn("pipeline.yaml", "five: {", "five: {cache: false, ");
        CHECK_EQUAL(box.executed(), "five");
    }

    void planningRunsNothingThatTheFileNames()
    {
        const Sandbox box;
        const fs::path python = box.write("bin/python3", "#!/bin/sh\ntouch \"$0.ran\"\n");
        fs::permissions(python, fs::perms::owner_all);
        box.write("pipeline.yaml",
                  phrase("steps:\n  a: {uses: command, run: [%1]}\n  b: {uses: command, run: [python3], env: "
                         "{PATH: %2}}",
                         jsonText(python.native()), jsonText(python.parent_path().native())));
        CHECK_EQUAL(fieldOfSteps(box.plan(), "cached"), {{"a", false}, {"b", false}});
        QVERIFY(!fs::exists(box.path("bin/python3.ran")));
    }

    void aWorkspaceCanBeMovedOrCopiedUnderItsEngine()
    {
        Chain box;
        const int firstEngine = box.enginePid();
        const fs::path original = box.workspace;
        box.workspace = original.parent_path() / "moved";
        fs::rename(original, box.workspace);
        CHECK_EQUAL(box.executed(), "");
        QVERIFY(box.enginePid() != firstEngine);
        const Json old = box.json({"runs", "show", box.first["id"]});
        QVERIFY(plainText(old["steps"]["four"]["outputs"]["o"]["path"]).starts_with(box.workspace.native()));
        CHECK_EQUAL(box.trainyard({"runs", "logs", box.first["id"], "five"}).out, "abcx\n");
        QVERIFY(!fs::exists(original));

        Sandbox copy;
        fs::copy(box.workspace, copy.workspace, fs::copy_options::recursive);
        CHECK_EQUAL(copy.json({"runs", "list"}).size(), 2);
        QVERIFY(copy.enginePid() != box.enginePid());
    }
};

QTEST_GUILESS_MAIN(CachingTest)
#include "test_caching.moc"
