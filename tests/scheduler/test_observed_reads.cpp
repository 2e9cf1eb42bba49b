#include "support/sandbox.h"

#include <QProcess>

using namespace trainyard;

namespace {

// Its one step runs a script with the project's folder as $P, and has what that prints as its output.
struct ReadingBox : Sandbox {
    explicit ReadingBox(const std::string& script = {}, const std::string& more = {})
    {
        environment["P"] = path("pipeline.yaml").parent_path();
        environment["PATH"] = "/usr/bin:/bin";
        use(script, more);
    }

    void use(const std::string& script, const std::string& more = {}) const
    {
        write(
            "pipeline.yaml",
            phrase(
                R"(steps: {data: {uses: file, with: {path: input}}, s: {uses: command, outputs: {o: file}, %2 run: [sh, -c, %1, "${{ outputs.o }}"]}})",
                jsonText(phrase(R"(exec > "$0"; %1)", script)), more));
        write("input", "");
    }

    // "STATE: OUTPUT"
    std::string outcome() const
    {
        const Json step = run()["steps"]["s"];
        const Json& output = member(step.at("outputs"), "o");
        return phrase("%1: %2", plainText(step.at("state")),
                      output.is_null() ? jsonText(step)
                                       : std::string(trimmed(readFile(plainText(output.at("path"))))));
    }

    std::string reason() const { return replaced(plan()["steps"]["s"]["reason"], environment.at("P"), "P"); }
};

} // namespace

class ObservedReadsTest : public QObject {
    Q_OBJECT

private slots:
    void aMissNamesWhatChanged_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("change");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* name, const char* script, const char* change, const char* reason) {
            QTest::newRow(name) << script << change << reason;
        };
        row("a file", R"(cat "$P/v1/a")", "echo 2 > v1/a", "P/v1/a changed");
        row("its size and time kept", R"(cat "$P/v1/a")", "cp -p v1/a b; echo 2 > v1/a; touch -r b v1/a",
            "P/v1/a changed");
        row("a listing", R"(ls "$P/v1")", "touch v1/b", "the files in P/v1 changed");
        row("a file looked for in vain", R"([ -e "$P/override" ]; echo $?)", "touch override",
            "P/override appeared");
        row("a moved link", R"(cd "$P/latest"; cat a)", "mkdir v2; echo 2 > v2/a; ln -sfn v2 latest",
            "P/latest changed");
        row("through its own link", R"(ln -s "$P/latest" l; cat l/a)", "echo 2 > v1/a", "P/latest/a changed");
        row("through its own link elsewhere",
            R"sh(d=$(mktemp -d); ln -s "$P/v1" $d/l; cat $d/l/a; rm -r $d)sh", "echo 2 > v1/a",
            "P/v1/a changed");
        row("a program behind env", R"(env PATH="$P/bin:$P/v1" tool)", "sed -i s/1/2/ v1/tool",
            "P/v1/tool changed");
        row("one that now comes first", R"(env PATH="$P/bin:$P/v1" tool)",
            "mkdir bin; sed s/1/2/ v1/tool > bin/tool; chmod +x bin/tool", "P/bin/tool appeared");
        row("a compiled module's source", R"(PYTHONPATH="$P/v1" python3 -c 'import helper')",
            "echo 'print(22)' > v1/helper.py", "P/v1/helper.py changed");
        row("a package",
            R"("$P/venv/bin/python" -c 'import importlib.metadata as m; print(m.version("numpy"))')",
            "cd venv/lib/*/site-packages; mv numpy-1.0.dist-info numpy-2.0.dist-info; echo 'Version: 2.0' > "
            "numpy-2.0.dist-info/METADATA",
            "package numpy 1.0 → 2.0");
    }

    void aMissNamesWhatChanged()
    {
        QFETCH(QString, script);
        QFETCH(QString, change);
        QFETCH(QString, reason);
        const ReadingBox box(script.toStdString());
        box.write("v1/a", "1\n");
        box.write("v1/helper.py", "print(1)\n");
        fs::permissions(box.write("v1/tool", "#!/bin/sh\necho 1\n"), fs::perms::owner_all);
        box.execute("sh",
                    {"-c", "ln -s v1 latest; python3 -m venv --without-pip venv; cd venv/lib/*/site-packages;"
                           "mkdir numpy-1.0.dist-info; echo 'Version: 1.0' > numpy-1.0.dist-info/METADATA"});
        const std::string first = box.outcome();
        CHECK_EQUAL(box.outcome(), replaced(first, "succeeded", "cached"));
        CHECK_EQUAL(box.execute("sh", {"-ec", change.toStdString()}).exitCode, 0);
        CHECK_EQUAL(box.reason(), reason.toStdString());
        const std::string second = box.outcome();
        QVERIFY2(second.starts_with("succeeded") && second != first, second.c_str());
    }

    void theEnvironmentCountsButNotTheTerminal()
    {
        ReadingBox box("echo $SEED ${#KEY}", "secrets: {KEY: key},");
        const auto setSecret = [&](const char* value) {
            box.execute("sh",
                        {"-c", R"(printf "$1" | "$0" secrets set key)", siblingProgram("trainyard"), value});
        };
        setSecret("first-value");
        box.environment["SEED"] = "seed-one";
        CHECK_EQUAL(box.outcome(), "succeeded: seed-one 11");
        for (const char* name : {"TERM", "SHLVL", "OLDPWD", "SSH_TTY", "TMUX_PANE", "WINDOWID",
                                 "XDG_SESSION_ID", "VSCODE_GIT_IPC_HANDLE"})
            box.environment[name] = "7";
        CHECK_EQUAL(box.outcome(), "cached: seed-one 11");
        box.environment["SEED"] = "seed-two";
        CHECK_EQUAL(box.reason(), "variable SEED changed");
        box.environment["SEED"] = "seed-one";
        setSecret("other");
        CHECK_EQUAL(box.reason(), "variable KEY changed");
    }

    void whatCannotChangeTheResultLeavesItCached()
    {
        const ReadingBox box(
            R"sh(cat "$P/a"; t=$(mktemp -d); echo 2 > $t/x; ls $t; rm -r $t; echo ran >> "$P/count";)sh"
            R"(mkdir -p "$P/made"; cp "$P/b" "$P/made/copy"; cat "$P/made/copy"; head -c1 /proc/uptime /dev/urandom >&2)");
        box.write("a", "1\n");
        box.write("b", "3\n");
        CHECK_EQUAL(box.outcome(), "succeeded: 1\nx\n3");
        box.write("a", "1\n");
        box.write("unrelated", "");
        CHECK_EQUAL(box.reason().substr(0, 7), "same as");
        CHECK_EQUAL(box.outcome(), "cached: 1\nx\n3");
    }

    void whatCannotBeKnownIsRunAgain()
    {
        ReadingBox box(R"sh(n=$(cat "$P/count"); echo $((n + 1)) | tee "$P/count")sh");
        for (const char* expected : {"succeeded: 1", "succeeded: 2", "succeeded: 3"})
            CHECK_EQUAL(box.outcome(), expected);

        box.use("echo 1", "env: {TRAINYARD_OBSERVE: 0},");
        box.run();
        CHECK_EQUAL(box.reason(), "is not cached: TRAINYARD_OBSERVE is 0");

        box.runText("steps: {s: {uses: command, run: [echo, uploaded]}}");
        CHECK_EQUAL(box.reason(), "has no outputs, so it always runs");
    }

    void aDownloadIsRunAgain()
    {
        ReadingBox box;
        QProcess server;
        server.start("/usr/bin/python3",
                     {"-um", "http.server", "0", "-b", "127.0.0.1", "-d", box.path("").c_str()});
        QByteArray greeting;
        QVERIFY(eventually([&] { return greeting.append(server.readAll()).contains('\n'); }));
        const std::string fetch =
            phrase("curl -s --noproxy '*' http://127.0.0.1:%1/rows", greeting.split(' ').at(5).toStdString());
        box.use(fetch);
        for (const std::string rows : {"1", "2"}) {
            box.write("rows", rows);
            CHECK_EQUAL(box.outcome(), "succeeded: " + rows);
        }
        CHECK_CONTAINS(box.reason(), "so it is a download");

        // Training often reports somewhere, and its workers call each other.
        const auto secondRun = [&](const std::string& script, const std::string& more) {
            box.use(script, more);
            box.run();
            return box.outcome();
        };
        CHECK_EQUAL(secondRun(fetch, "inputs: {i: data.file},"), "cached: 2");
        CHECK_EQUAL(secondRun("python3 -c 'import socket as s; a = s.create_server((\"127.0.0.1\", 0)); "
                              "s.create_connection(a.getsockname())'",
                              ""),
                    "cached: ");
        server.kill();
        server.waitForFinished();
    }

    void aResumedResultDependsOnWhatEveryAttemptRead()
    {
        const ReadingBox box(R"([ -e prepared ] || { cp "$P/a" prepared; exit 1; }; cat prepared)",
                             "retries: 1,");
        box.write("a", "1");
        CHECK_EQUAL(box.outcome(), "succeeded: 1");
        CHECK_EQUAL(box.outcome(), "cached: 1");
        box.write("a", "2");
        CHECK_EQUAL(box.outcome(), "succeeded: 2");
    }

    void aStudyDependsOnWhatItsTrialsRead()
    {
        const ReadingBox box(R"sh(cat "$P/a"; echo "{\"loss\": $(cat "$P/a")}" >> "$TRAINYARD_METRICS")sh",
                             "tune: {metric: loss, goal: minimize, search: grid, space: {x: [1, 2]}},");
        box.write("a", "1");
        CHECK_EQUAL(box.outcome(), "succeeded: 1");
        CHECK_EQUAL(box.outcome(), "cached: 1");
        box.write("a", "2");
        CHECK_EQUAL(box.outcome(), "succeeded: 2");
    }
};

QTEST_GUILESS_MAIN(ObservedReadsTest)
#include "test_observed_reads.moc"
