#include "features/endpoints/loop_box.h"

using namespace trainyard;

namespace {

constexpr auto kCanary =
    "deploy: {uses: model.deploy, inputs: {version: register.version}, with: {endpoint: e, percent: 10, "
    "min_requests: 20}}";

// An endpoint that follows m@champion, a model of that depth.
struct Loop {
    explicit Loop(const std::string& pipeline, int depth = 1)
    {
        box.write("data.csv", crossRows(1, 1500));
        box.runText(pipeline, {"-p", phrase("depth=%1", depth), "--until", "register"});
        endpoint = deployed(box, {"e", "m@champion"});
    }

    Json run(int depth) const { return box.run({"-p", phrase("depth=%1", depth)}); }
    Json client(const std::string& call) const
    {
        return callWith(box, endpoint, loopClient(phrase("show(%1)", call)));
    }
    Json shares() const { return client("shares(100)"); }
    Json rollout() const { return box.json({"endpoints", "rollouts", "e"}).at(0); }
    Json champion() const { return box.json({"models", "show", "m@champion"}).at("version"); }

    Sandbox box;
    Json endpoint;
};

} // namespace

class RolloutsTest : public QObject {
    Q_OBJECT

private slots:
    void aBetterCanaryGetsItsShareAndTheAliasAtTheEnd()
    {
        const Loop loop(loopPipeline("beat: m@champion", kCanary));
        CHECK_EQUAL(loop.run(4)["state"], "succeeded");
        CHECK_EQUAL(loop.champion(), 1);
        CHECK_EQUAL(loop.shares(), {{"1", 90}, {"2", 10}});
        CHECK_EQUAL(loop.rollout()["evidence"]["candidate"]["requests"], 10);

        // Nobody types a command: the endpoint goes on, and the engine comes back.
        const int killed = loop.box.enginePid();
        loop.box.killEngine();
        CHECK_EQUAL(loop.shares().size(), 2);
        QVERIFY(eventually([&] { return loop.box.enginePid() != 0 && loop.box.enginePid() != killed; }));
        QVERIFY(eventually([&] { return member(firstVersion(loop.box, loop.endpoint), "requests") < 100; }));
        QVERIFY(loop.rollout()["evidence"]["candidate"]["requests"] >= 10);

        loop.client("label(ask(400))");
        QVERIFY(eventually([&] { return loop.champion() == 2; }));
        CHECK_CONTAINS(plainText(loop.rollout()["reason"]), "It is clearly better");
        QVERIFY(eventually([&] { return loop.shares() == Json{{"2", 100}}; }));
        CHECK_EQUAL(loop.box.json({"endpoints", "show", "e"})["traffic"],
                    {{{"model", "m@champion"}, {"percent", 100}}});
        CHECK_EQUAL(loop.run(4)["state"], "succeeded");
        CHECK_EQUAL(loop.box.json({"endpoints", "rollouts", "e"}).size(), 1);
    }

    void aWorseVersionIsWithdrawnFromTheShadowAndStaysOut()
    {
        const Loop loop(
            loopPipeline("require: [accuracy > 0]", replaced(kCanary, "percent: 10", "shadow: true")), 4);
        CHECK_EQUAL(loop.run(1)["state"], "succeeded");
        CHECK_EQUAL(loop.shares(), {{"1", 100}});
        QVERIFY(eventually([&] { return loop.rollout()["evidence"]["candidate"]["requests"] >= 20; }));
        loop.client("label(ask(300))");
        CHECK_EQUAL(loop.rollout()["state"], "withdrawn");
        CHECK_EQUAL(loop.champion(), 1);
        CHECK_EQUAL(loop.box.json({"notify", "history"}).at(0)["kind"], "withdrawn");
        const Json again = loop.run(1);
        CHECK_EQUAL(again["state"], "rejected");
        CHECK_CONTAINS(plainText(again["reason"]), "m@2 was withdrawn from the endpoint e");
    }

    void oneRolloutRunsAndOnlyTheNewestCandidateWaits()
    {
        const Loop loop(loopPipeline("require: [accuracy > 0]", kCanary));
        for (const int depth : {2, 3, 4})
            CHECK_EQUAL(loop.run(depth)["state"], "succeeded");
        CHECK_EQUAL(loop.shares(), {{"1", 90}, {"2", 10}});
        CHECK_CONTAINS(loop.box.trainyard({"endpoints", "deploy", "e", "m@3", "--percent", "20"}).err,
                       "Promote or withdraw it first");
        CHECK_CONTAINS(loop.box.trainyard({"models", "delete", "m@4", "--yes"}).err +
                           loop.box.trainyard({"models", "delete", "m@4"}).err,
                       "a rollout");
        loop.box.json({"endpoints", "withdraw", "e"});
        CHECK_EQUAL(loop.shares(), {{"1", 90}, {"4", 10}});
        loop.box.json({"endpoints", "promote", "e"});
        CHECK_EQUAL(loop.shares(), {{"4", 100}});
        CHECK_EQUAL(loop.champion(), 4);
    }

    void aPipelinesFirstModelTakesAllTheTraffic()
    {
        const Sandbox box;
        box.write("data.csv", crossRows(1, 500));
        CHECK_EQUAL(box.runText(loopPipeline("beat: m@champion", kCanary))["state"], "succeeded");
        CHECK_EQUAL(box.json({"endpoints", "show", "e"})["traffic"],
                    {{{"model", "m@champion"}, {"percent", 100}}});
    }

    void aRollbackDuringARolloutEndsIt()
    {
        const Loop loop(loopPipeline("beat: m@champion", kCanary));
        loop.run(4);
        CHECK_EQUAL(loop.box.json({"models", "rollback", "m@champion"})["withdrawn"], Strings{"m@2"});
        CHECK_EQUAL(loop.shares(), {{"1", 100}});
    }

    void aRolledBackModelStaysOutUnderAnyNameUntilItIsAllowed()
    {
        const Loop loop(loopPipeline());
        loop.run(4);
        const Json pinned = deployed(loop.box, {"pinned", "m@2"});
        loop.box.json({"models", "rollback", "m@champion"});
        CHECK_EQUAL(loop.shares(), {{"1", 100}});
        CHECK_EQUAL(callWith(loop.box, pinned, loopClient("show(shares(10))")), {{"1", 10}});

        CHECK_CONTAINS(plainText(loop.run(4)["reason"]), "m@2 was rolled back as champion");
        for (const auto* name : {"name: m,", "name: twin,"}) {
            const Json run = loop.box.runText(
                replaced(loopPipeline("require: [accuracy > 0]",
                                      "deploy: {uses: model.deploy, inputs: {version: register.version}, "
                                      "with: {endpoint: e}}"),
                         "name: m,", name),
                {"-p", "depth=4"});
            CHECK_EQUAL(run["steps"]["deploy"]["state"], "rejected");
        }
        CHECK_EQUAL(loop.champion(), 1);
        CHECK_EQUAL(loop.box.json({"models", "show", "twin@1"})["aliases"], Strings{"default"});

        CHECK_EQUAL(loop.box.json({"models", "allow", "m@2"})["was_blocked"], true);
        CHECK_EQUAL(loop.box.runText(loopPipeline(), {"-p", "depth=4"})["state"], "succeeded");
        CHECK_EQUAL(loop.champion(), 2);
    }

    void aSlowRunDoesNotDeployWhatWasRolledBackMeanwhile()
    {
        const Loop loop(loopPipeline(
            "beat: m@champion",
            R"(hold: {uses: command, after: register, run: [sh, -c, 'until [ -e "$GO" ]; do sleep 0.05; done']}
  deploy: {uses: model.deploy, after: hold, inputs: {version: register.version}, with: {endpoint: e}})"));
        loop.box.replaceIn("pipeline.yaml", "after: register,",
                           phrase("after: register, env: {GO: %1},", jsonText(loop.box.path("go"))));
        const Json run = loop.box.run({"-p", "depth=4", "--detach"});
        QVERIFY(eventually([&] { return loop.champion() == 2; }));
        loop.box.json({"models", "rollback", "m@champion"});
        loop.box.write("go", "");
        CHECK_EQUAL(loop.box.json({"runs", "wait", run["id"]})["state"], "rejected");
        CHECK_EQUAL(loop.shares(), {{"1", 100}});

        CHECK_EQUAL(loop.run(2)["state"], "succeeded");
        CHECK_EQUAL(loop.box.json({"endpoints", "show", "e"})["traffic"].at(0)["model"], "m@champion");
    }

    void aServerThatFailsOrIsSlowIsWithdrawn_data()
    {
        QTest::addColumn<QString>("fault");
        QTest::addColumn<QString>("reason");
        QTest::newRow("errors") << "status = 500" << "It failed";
        QTest::newRow("latency") << "time.sleep(0.15)" << "too slow";
    }

    void aServerThatFailsOrIsSlowIsWithdrawn()
    {
        QFETCH(const QString, fault);
        QFETCH(const QString, reason);
        const Sandbox box;
        for (const std::string& line : {std::string("pass"), fault.toStdString()}) {
            box.write("own/serve.py", phrase(R"py(
import http.server, os, time
class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self, status=200):
        self.send_response(status); self.send_header("Content-Length", "20"); self.end_headers()
        self.wfile.write(b'{"predictions": [1]}')
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"])); status = 200
        %1
        self.do_GET(status)
http.server.ThreadingHTTPServer(("127.0.0.1", int(os.environ["AIP_HTTP_PORT"])), Handler).serve_forever()
)py",
                                             line));
            box.trainyard({"models", "register", "own", box.path("own")});
        }
        const Json endpoint = deployed(box, {"e", "own@1", "--command", "python3 serve.py"});
        deployed(box, {"e", "own@2", "--percent", "50"});
        callWith(box, endpoint,
                 "show(together(2, lambda: [call({'instances': [1]})[0] for _ in range(70)]))");
        const Json rollout = box.json({"endpoints", "rollouts", "e"}).at(0);
        CHECK_EQUAL(rollout["state"], "withdrawn");
        CHECK_CONTAINS(plainText(rollout["reason"]), reason.toStdString());
    }
};

QTEST_GUILESS_MAIN(RolloutsTest)
#include "test_rollouts.moc"
