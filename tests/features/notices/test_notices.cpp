#include "features/endpoints/loop_box.h"

#include <QProcess>

using namespace trainyard;

namespace {

// It refuses the first call, and prints the others' paths and bodies.
constexpr auto kWebhook = R"py(
import http.server, json
calls = []
class Handler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        calls.append([self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))])
        if len(calls) > 1:
            print(json.dumps(calls[-1]), flush=True)
        self.send_response(200 if len(calls) > 1 else 503); self.end_headers()
server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
print(server.server_port, flush=True)
server.serve_forever()
)py";

std::string nextLineOf(QProcess& process)
{
    return eventually([&] { return process.canReadLine(); }) ? process.readLine().trimmed().toStdString()
                                                             : "";
}

} // namespace

class NoticesTest : public QObject {
    Q_OBJECT

private slots:
    void aFailureReachesAWebhookAsTextThoughTheFirstTryFails()
    {
        Sandbox box;
        box.environment["no_proxy"] = "127.0.0.1";
        QProcess webhook;
        webhook.start("python3", {"-c", kWebhook});
        box.trainyard({"notify", "add", "team", "--webhook",
                       phrase("http://127.0.0.1:%1/hooks/s3cret", nextLineOf(webhook))});
        box.runText("steps: {fine: {uses: command, run: ['true']}}");
        const Json run = box.runText(
            "steps: {load: {uses: table.read, with: {path: pipeline.yaml, types: {'<!channel>': text}}}}");
        QVERIFY(
            eventually([&] { return !plainText(box.json({"notify", "list"}).at(0).at("problem")).empty(); }));
        box.killEngine();
        QVERIFY(box.trainyard({"notify", "list", "--json"}).out.find("s3cret") == std::string::npos);

        const Json call = Json::parse(nextLineOf(webhook));
        CHECK_EQUAL(call[0], "/hooks/s3cret");
        CHECK_CONTAINS(plainText(call[1]["text"]),
                       phrase("Run %1 of pipeline failed.", plainText(run["id"])));
        CHECK_CONTAINS(plainText(call[1]["text"]), "&lt;!channel&gt;");
        QVERIFY(eventually([&] { return box.json({"notify", "list"}).at(0).at("waiting") == 0; }));
        webhook.kill();
        webhook.waitForFinished();
    }

    void aCommandGetsOnlyItsKinds()
    {
        const Sandbox box;
        box.trainyard({"notify", "add", "log", "--command", jsonText({"tee", "-a", box.path("told")}), "--on",
                       "refused,drift"});
        box.runText("steps: {broken: {uses: command, run: ['false']}}");
        box.write("data.csv", crossRows(1, 800));
        box.runText(loopPipeline());
        box.runText(loopPipeline("require: [accuracy > 1]"));
        const Json endpoint = deployed(box, {"e", "m@1", "--window", "24s"});
        callWith(box, endpoint, "show(predict([{'a': 20 + n, 'b': n / 200} for n in range(200)]))");
        const auto lines = [&] { return split(trimmed(readRange(box.path("told"), 0, SIZE_MAX)), '\n'); };
        QVERIFY(eventually([&] { return lines().size() == 2; }));
        CHECK_EQUAL(Json::parse(lines()[0])["kind"], "refused");
        CHECK_CONTAINS(plainText(Json::parse(lines()[1])["text"]), "skew of a");

        box.trainyard({"notify", "add", "log", "--command", "false"});
        CHECK_CONTAINS(box.trainyard({"notify", "test", "log"}).err, "false ended with code 1");
        CHECK_CONTAINS(box.trainyard({"notify", "add", "x", "--webhook", "file:///etc/passwd"}).err,
                       "starts with https://");
    }

    void failureHandlersRunWhenTheyWereMeantTo()
    {
        const Sandbox box;
        const Json run = box.runText(R"(
steps:
  prepare: {uses: command, run: ['true']}
  train: {uses: command, after: prepare, run: ['false']}
  report: {uses: command, always: true, run: [echo, "run ${{ run.state }}", "${{ status.prepare.reason }}"]}
  alarm: {uses: command, if: "status.train.state == 'failed'", run: ['true']}
  last: {uses: command, if: "run.state != 'succeeded'", run: ['true']}
  calm: {uses: command, if: "status.prepare.state == 'failed'", run: ['true']}
  cheer: {uses: command, if: "status.train.state != 'failed'", run: ['true']}
  party: {uses: command, after: cheer, run: ['true']}
)");
        CHECK_EQUAL(fieldOfSteps(run), {{"prepare", "succeeded"},
                                        {"train", "failed"},
                                        {"report", "succeeded"},
                                        {"alarm", "succeeded"},
                                        {"last", "succeeded"},
                                        {"calm", "skipped"},
                                        {"cheer", "skipped"},
                                        {"party", "skipped"}});
        CHECK_CONTAINS(box.trainyard({"runs", "logs", "latest", "report"}).out, "run failed");
    }
};

QTEST_GUILESS_MAIN(NoticesTest)
#include "test_notices.moc"
