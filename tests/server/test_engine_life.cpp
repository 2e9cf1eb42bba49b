#include "client/engine_client.h"
#include "store/database.h"
#include "support/documented_routes.h"
#include "support/sandbox.h"

#include <QProcess>

#include <algorithm>
#include <csignal>
#include <future>
#include <set>

using namespace trainyard;

namespace {

// Its first step reports a metric, waits for the file `go`, and reports another.
struct Waiting : Sandbox {
    Waiting()
    {
        environment["HERE"] = path("");
        write(
            "wait.sh",
            R"(echo $PPID > "$HERE/agent"; echo $$ >> "$HERE/starts"; echo '{"n": 1}' >> "$TRAINYARD_METRICS"
            until [ -e "$HERE/go" ]; do sleep 0.02; done
            echo '{"n": 2}' >> "$TRAINYARD_METRICS"; echo done > "$1")");
        id = runText(R"(steps:
  first: {uses: command, code: wait.sh, outputs: {o: file}, run: [sh, wait.sh, "${{ outputs.o }}"]}
  second: {uses: command, inputs: {i: first.o}, run: [sh, -c, 'test -d "$HERE"']})",
                     {"--detach"})["id"];
        step = awaitPid(path("starts"));
    }

    std::string id;
    int step = 0;
};

} // namespace

class EngineLifeTest : public QObject {
    Q_OBJECT

private slots:
    void everyRouteNeedsTheToken()
    {
        const Sandbox box;
        const std::string url = box.json({"engine", "start"})["url"];
        QVERIFY(url.starts_with("http://127.0.0.1:"));
        const Workspace workspace = Workspace::locate(box.workspace);
        QCOMPARE(fs::status(workspace.tokenFile()).permissions(), static_cast<fs::perms>(0600));
        const std::string token = readFile(workspace.tokenFile());

        std::string manual;
        for (const auto& page : fs::recursive_directory_iterator(sourceFolder() / "docs")) {
            if (page.path().filename() == "api.md" || page.path().parent_path().filename() == "api")
                manual += readFile(page.path());
        }
        const auto statusOf = [&](const DocumentedRoute& route, const std::string& bearer) {
            return box
                .execute("curl",
                         {"-s", "--noproxy", "*", "-o", "/dev/null", "-w", "%{http_code}", "-X", route.method,
                          "-H", bearer.empty() ? "Authorization:" : "Authorization: Bearer " + bearer,
                          url + route.path})
                .out;
        };
        for (const auto& route : documentedRoutes()) {
            for (const auto& wrong :
                 {std::string(), token.substr(1), token + "0", std::string(token.size(), '0')})
                CHECK_EQUAL(statusOf(route, wrong), "401");
            const std::string inManual = QString::fromStdString(route.path)
                                             .remove(QRegularExpression("^/api/(v1|2.0/[^/]+/)"))
                                             .toStdString();
            CHECK_CONTAINS(manual, phrase("`%1 %2`", route.method,
                                          replaced(inManual, "artifacts/:path", "artifacts/(.+)")));
        }
        CHECK_EQUAL(statusOf({"GET", "/api/v1/engine"}, token), "200");
        CHECK_EQUAL(statusOf({"GET", "/api/v1/unknown"}, ""), "401");
        CHECK_EQUAL(statusOf({"GET", "/api/v1/unknown"}, token), "404");
    }

    void malformedRequestsGetAnErrorAndARepeatedOneStartsOneRun()
    {
        const Sandbox box;
        EngineClient client(Workspace::locate(box.workspace), {});
        const auto post = [&](const Json& body) {
            return client.callUntyped({.method = "POST", .path = {"runs"}, .body = body});
        };
        CHECK_CONTAINS(errorOf([&] { post({{"text", 5}}); }), "`text` must be a text");
        CHECK_CONTAINS(errorOf([&] { post({{"text", "steps: {a: {uses: nothing}}"}}); }),
                       "Unknown step type");
        CHECK_CONTAINS(errorOf([&] { post({{"text", "steps: {a: {uses: file, with: {path: a}}}"}}); }),
                       "no snapshot");
        CHECK_CONTAINS(errorOf([&] { post({{"id", "../../outside"}, {"text", ""}}); }), "hexadecimal");
        CHECK_CONTAINS(errorOf([&] {
                           client.callUntyped({.path = {"artifacts", std::string(64, '0')},
                                               .query = {{"path", "../../../token"}}});
                       }),
                       "malformed");

        const Json body = {{"id", "0123456789"}, {"text", "steps: {a: {uses: command, run: ['true']}}"}};
        post(body);
        post(body);
        CHECK_EQUAL(box.json({"runs", "wait", "0123456789"})["state"], "succeeded");
        CHECK_EQUAL(box.json({"runs", "list"}).size(), 1);
    }

    void clientsThatStartTogetherShareOneEngineWhosePortIsStable()
    {
        const Sandbox box;
        QCOMPARE(box.trainyard({"engine", "status"}).exitCode, 4);
        std::array<std::future<Json>, 6> clients;
        std::ranges::generate(clients, [&] {
            return std::async(std::launch::async, [&] { return box.json({"engine", "start"}); });
        });
        std::set<Json> answers;
        for (auto& client : clients)
            answers.insert(client.get());
        CHECK_EQUAL(answers.size(), 1);
        const Json first = *answers.begin();
        QCOMPARE(box.trainyard({"engine", "stop"}).exitCode, 0);
        QVERIFY(eventually([&] { return !isAlive(first["pid"]); }));
        CHECK_EQUAL(box.json({"engine", "start"})["url"], first["url"]);
    }

    void anIdleEngineLeavesUnlessToldToStay()
    {
        Sandbox staying;
        Sandbox leaving;
        staying.environment["TRAINYARD_IDLE_SECONDS"] = "1";
        leaving.environment["TRAINYARD_IDLE_SECONDS"] = "2";
        const int stayer = staying.json({"engine", "start", "--stay"})["pid"];
        const int leaver = leaving.json({"engine", "start"})["pid"];
        QVERIFY(eventually([&] { return !isAlive(leaver); }));
        QVERIFY(isAlive(stayer));
    }

    void theNextClientPicksARunningStepUp_data()
    {
        QTest::addColumn<bool>("endsMeanwhile");
        QTest::newRow("still running") << false;
        QTest::newRow("ended meanwhile") << true;
    }

    void theNextClientPicksARunningStepUp()
    {
        QFETCH(bool, endsMeanwhile);
        Waiting box;
        QVERIFY(eventually(
            [&] { return box.json({"runs", "show", box.id})["steps"]["first"]["metrics"].contains("n"); }));
        box.killEngine();
        QVERIFY(isAlive(box.step));
        box.environment.erase("HERE");
        if (!endsMeanwhile)
            CHECK_EQUAL(box.json({"runs", "show", box.id})["steps"]["first"]["state"], "running");
        box.write("go", "");
        QVERIFY(eventually([&] { return !isAlive(box.step); }));

        const Json run = box.json({"runs", "wait", box.id});
        CHECK_EQUAL(fieldOfSteps(run), {{"first", "succeeded"}, {"second", "succeeded"}});
        CHECK_EQUAL(readFile(box.path("starts")), phrase("%1\n", box.step));
        CHECK_EQUAL(box.json({"metrics", box.id, "first", "n"}).size(), 2);
    }

    void aWaitingClientOutlivesItsEngine()
    {
        const Waiting box;
        QProcess client;
        client.start(siblingProgram("trainyard").c_str(),
                     {"--workspace", box.workspace.c_str(), "runs", "wait", box.id.c_str()});
        QVERIFY(client.waitForReadyRead());
        box.killEngine();
        box.write("go", "");
        QVERIFY(client.waitForFinished());
        QCOMPARE(client.exitCode(), 0);
    }

    void aPickedUpStepCanBeCancelled()
    {
        const Waiting box;
        box.killEngine();
        CHECK_EQUAL(box.json({"runs", "cancel", box.id})["state"], "cancelled");
        QVERIFY(!isAlive(box.step));
    }

    void noRunStaysRunningAfterEverythingWasKilled()
    {
        const Waiting box;
        box.killEngine();
        ::kill(awaitPid(box.path("agent")), SIGKILL);
        const Json run = box.json({"runs", "wait", box.id});
        CHECK_EQUAL(fieldOfSteps(run), {{"first", "failed"}, {"second", "skipped"}});
        CHECK_CONTAINS(run["reason"], "was lost");
    }

    void aRunThatCannotBePickedUpFailsAndItsStepIsStopped()
    {
        const Waiting box;
        box.killEngine();
        fs::remove(Workspace::locate(box.workspace).inheritedEnvironment(box.id));
        CHECK_CONTAINS(box.json({"runs", "wait", box.id})["reason"], "could not be picked up");
        QVERIFY(eventually([&] { return !isAlive(box.step); }));
    }

    void anEngineOfAnotherBuildIsReplacedOnceIdle()
    {
        const Waiting box;
        const int old = box.enginePid();
        for (const auto* program : {"trainyard", "trainyard-engine"})
            fs::copy_file(siblingProgram(program), box.path(program));
        fs::last_write_time(box.path("trainyard-engine"),
                            fs::file_time_type::clock::now() + std::chrono::hours(1));
        CHECK_CONTAINS(box.execute(box.path("trainyard"), {"runs", "list"}).err, "It is busy");
        QCOMPARE(box.enginePid(), old);

        box.write("go", "");
        box.trainyard({"runs", "wait", box.id});
        QVERIFY(eventually([&] {
            return box.execute(box.path("trainyard"), {"runs", "list"}).err.find("being replaced") !=
                   std::string::npos;
        }));
        QVERIFY(box.enginePid() != old);
    }

    void aWorkspaceThatCannotBeOpenedIsNamedAndLeftAlone()
    {
        const Sandbox box;
        const Workspace workspace = Workspace::locate(box.workspace);
        workspace.create();
        Database(workspace.database()).executeScript("PRAGMA user_version = 999");
        const std::string before = readFile(workspace.database());
        const Finished result = box.trainyard({"runs", "list"});
        QCOMPARE(result.exitCode, 4);
        CHECK_CONTAINS(result.err, "newer Trainyard");
        QVERIFY(readFile(workspace.database()) == before);
    }
};

QTEST_GUILESS_MAIN(EngineLifeTest)
#include "test_engine_life.moc"
