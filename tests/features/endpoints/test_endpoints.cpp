#include "base/process_table.h"
#include "features/endpoints/serving_box.h"
#include "support/podman.h"

using namespace trainyard;

class EndpointsTest : public QObject {
    Q_OBJECT

    Sandbox m_box;

private slots:
    void initTestCase() { trainChurnVersions(m_box); }

    void cleanup()
    {
        for (const auto& endpoint : m_box.json({"endpoints", "list"}))
            m_box.trainyard({"endpoints", "delete", endpoint.at("name")});
    }

    void answersEqualPredictsAlsoForUnseenAndMissingValues()
    {
        const Strings lines = split(readFile(m_box.path("churn.csv")), '\n');
        const std::string rest = lines[1].substr(lines[1].find(',', 3));
        m_box.write("some.csv", join({lines.begin(), lines.begin() + 200}, "\n") +
                                    phrase("\nAtlantis,100%1\n,NA%1\n", rest));
        for (const std::string version : {"1", "2"}) {
            m_box.trainyard({"predict", "churn@" + version, "some.csv", "-o", "scored.csv"});
            CHECK_EQUAL(callWith(m_box, deployed(m_box, {"churn", "churn@" + version}), R"py(
expected = rows("scored.csv")
typed = [{k.upper(): json.loads(v) if v[:1].isdigit() else v or None for k, v in row.items()} for row in rows("some.csv")]
answers = [predict(rows("some.csv")), predict(typed), predict([list(row.values())[:-1] for row in typed])]
same = [got["prediction"] == row["prediction"] and abs(got["probabilities"]["yes"] - float(row["probability_yes"])) < 1e-6
        for answer in answers for got, row in zip(answer["predictions"], expected, strict=True)]
show([sum(same), answers[0]["model"], answers[0]["modelVersionId"]]))py"),
                        {603, "churn", version});
        }
    }

    void tritonsClientAndPrometheusUnderstandIt()
    {
        CHECK_EQUAL(callWith(m_box, deployed(m_box, {"churn", "churn@1"}), R"py(
import numpy, tritonclient.http as triton
from prometheus_client.parser import text_string_to_metric_families
client, headers, some = triton.InferenceServerClient(URL.netloc), {"Authorization": "Bearer " + TOKEN}, rows()[:5]
expected, found = predict(some)["predictions"], [client.is_server_ready(), client.is_model_ready("churn", headers=headers)]
for binary in (True, False):
    inputs = []
    for field in client.get_model_metadata("churn", headers=headers)["inputs"]:
        values = numpy.array([row[field["name"]] for row in some], dtype=float if field["datatype"] == "FP64" else object)
        inputs.append(triton.InferInput(field["name"], [5], field["datatype"]).set_data_from_numpy(values, binary_data=binary))
    result = client.infer("churn", inputs, model_version="1", request_id="mine", headers=dict(headers))
    found.append(list(result.as_numpy("prediction")) == [one["prediction"] for one in expected] and result.get_response()["id"] == "mine"
                 and numpy.allclose(result.as_numpy("probabilities")[:, 1], [one["probabilities"]["yes"] for one in expected]))
samples = {sample.name: sample.value for family in text_string_to_metric_families(call(path="/metrics")[1]) for sample in family.samples}
show(found + [samples[name] for name in ("num_requests_waiting", "requests_total", "request_duration_seconds_count")]))py"),
                    {true, true, true, true, 0, 3, 3});
    }

    void probesSayWhatKServesClientReads()
    {
        CHECK_EQUAL(callWith(m_box, deployed(m_box, {"churn", "churn@1"}), R"py(
show([call(path="/v2/" + path)[1] for path in ("health/live", "health/ready", "models/churn/ready")]))py"),
                    Json::parse(R"([{"live": true}, {"ready": true}, {"name": "churn", "ready": true}])"));
    }

    void theLogKeepsOnlyTheModelsFields()
    {
        callWith(m_box, deployed(m_box, {"churn", "churn@1"}), R"py(
row = {name: value for name, value in rows()[0].items() if name not in ("churn", "state")}
show([call({"instances": [row | {"State": "KS", "email": "a@example.org"}]}), call({"instances": [row | {"state": "OH"}], "user": "bob"})]))py");
        m_box.json({"endpoints", "show", "churn"});
        const std::string log = readFile(m_box.workspace / "endpoints/churn/requests.jsonl");
        CHECK_CONTAINS(log, R"("State":"KS")");
        CHECK_CONTAINS(log, R"("state":"OH")");
        QVERIFY(log.find("example.org") == std::string::npos && log.find("bob") == std::string::npos);
    }

    void badRequestsGetTheirStatusAndIdleClientsBlockNobody()
    {
        const Json found = callWith(m_box, deployed(m_box, {"churn", "churn@1"}), R"py(
import socket
idle = [socket.create_connection((URL.hostname, URL.port)) for _ in range(300)]
for connection in idle[::2]:
    connection.sendall(f"POST {URL.path} HTTP/1.1\r\nAuthorization: Bearer {TOKEN}\r\nContent-Length: 50\r\n\r\n{{".encode())
row = rows()[0]
misspelt = {name.replace("total_day_calls", "total_day_cals"): value for name, value in row.items()}
show({"token": call({"instances": [row]}, token="wrong")[0], "large": call(b" " * 11_000_000)[0], "text": call(b"[" * 100_000)[0],
      "empty": call({"instances": []})[0], "field": call({"instances": [row, {**row, "account_length": "long"}]}),
      "misspelt": call({"instances": [misspelt]})[1]["error"], "good": call({"instances": [row]})[0]}))py");
        CHECK_EQUAL(
            found,
            {{"token", 401},
             {"large", 413},
             {"text", 400},
             {"empty", 400},
             {"good", 200},
             {"field",
              {400, {{"error", "Row 2 (index 1), field 'account_length': \"long\" is not a number."}}}},
             {"misspelt",
              "Row 1 (index 0) has 'total_day_cals' where the model takes the field 'total_day_calls'."}});
    }

    void promotionRollbackAndACrashUnderLoadFailNoRequest()
    {
        CHECK_EQUAL(callWith(m_box, deployed(m_box, {"churn", "churn@champion"}), R"py(
import os, subprocess, time
row, seen, done = rows()[:1], [], False
def load():
    while not done:
        status, answer = call({"instances": row})
        seen.append(answer.get("modelVersionId", status))
def trainyard(*arguments):
    return json.loads(subprocess.run([sys.argv[3], "--json", *arguments], check=True, capture_output=True).stdout)
def reach(version):
    start, deadline = len(seen), time.time() + 60
    while seen[start:][-50:] != [version] * 50 and time.time() < deadline:
        time.sleep(0.01)
    return seen[-1]
clients = threading.Thread(target=together, args=(4, load))
clients.start()
try:
    steps = [reach("1")]
    trainyard("models", "alias", "churn@2", "champion")
    steps.append(reach("2"))
    trainyard("models", "rollback", "churn@champion")
    steps.append(reach("1"))
    os.kill(trainyard("endpoints", "show", "churn")["versions"][0]["pids"][0], 9)
    steps.append(reach("1"))
finally:
    done = True
clients.join()
show([steps, sorted(set(seen), key=str)]))py"),
                    Json::array({Strings{"1", "2", "1", "1"}, Strings{"1", "2"}}));
    }

    void trafficSplitsExactlyAndWhatIsServedStays()
    {
        CHECK_CONTAINS(m_box.trainyard({"endpoints", "deploy", "churn", "churn@2", "--percent", "10"}).err,
                       "no other version");
        deployed(m_box, {"churn", "churn@champion"});
        const Json endpoint = deployed(m_box, {"churn", "churn@2", "--percent", "10"});
        const std::string count =
            "row = rows()[:1]\nshow(sum(predict(row)['modelVersionId'] == '2' for _ in range(200)))";
        CHECK_EQUAL(callWith(m_box, endpoint, count), 20);
        CHECK_CONTAINS(m_box.trainyard({"models", "delete", "churn@2"}).err, "the endpoint 'churn'");
        CHECK_CONTAINS(m_box.trainyard({"endpoints", "traffic", "churn", "churn@1=50", "churn@2=40"}).err,
                       "add up to 90");
        registerOwnModel(m_box, 2);
        CHECK_CONTAINS(m_box.trainyard({"endpoints", "deploy", "churn", "own@1"}).err, "--command");

        m_box.killEngine();
        m_box.trainyard({"engine", "start"});
        QVERIFY(eventually([&] { return member(firstVersion(m_box, endpoint), "requests") == 0; }));
        CHECK_EQUAL(callWith(m_box, endpoint, count), 20);
    }

    void aVersionThatCannotBeServedStaysOutAfterARestart()
    {
        m_box.trainyard({"models", "alias", "churn@1", "live"});
        const Json endpoint = deployed(m_box, {"churn", "churn@live"});
        CHECK_CONTAINS(m_box.trainyard({"endpoints", "deploy", "churn", "--percent", "10"}).err,
                       "Name the model");
        m_box.write("foreign/weights", "of another framework");
        m_box.trainyard({"models", "register", "churn", m_box.path("foreign")});
        m_box.trainyard({"models", "alias", "churn@3", "live"});
        for (int start = 0; start < 2; ++start) {
            QVERIFY(eventually([&] {
                const Json shown = m_box.json({"endpoints", "show", "churn"});
                return plainText(shown.at("problem")).starts_with("churn@3") &&
                       shown.at("versions").at(0).at("requests") == 0;
            }));
            CHECK_EQUAL(callWith(m_box, endpoint, "show(predict(rows()[:1])['modelVersionId'])"), "1");
            m_box.killEngine();
            m_box.trainyard({"engine", "start"});
        }
    }

    void scalesToZeroAndHoldsTheFirstRequest()
    {
        const Json endpoint = deployed(m_box, {"churn", "churn@1", "--min-replicas", "0", "--idle", "0.3s"});
        for (int round = 0; round < 2; ++round) {
            QVERIFY(eventually([&] { return firstVersion(m_box, endpoint).at("pids").empty(); }));
            CHECK_EQUAL(callWith(m_box, endpoint, "show(call({'instances': rows()[:1]})[0])"), 200);
        }
    }

    void anOwnServerScalesUpAndOverloadIsRefused()
    {
        registerOwnModel(m_box, 2);
        CHECK_CONTAINS(
            m_box.trainyard({"endpoints", "deploy", "own", "own@1", "--command", "python3 absent.py"}).err,
            "No such file");
        CHECK_EQUAL(m_box.json({"endpoints", "list"}), Json::array());
        const Json endpoint = deployed(
            m_box, {"own", "own@1", "--command", "python3 $(AIP_STORAGE_URI)/serve.py", "--concurrency", "1",
                    "--max-waiting", "4", "--scale-at", "1", "--max-replicas", "3"});
        CHECK_EQUAL(callWith(m_box, endpoint, R"py(
import os, time
gate, statuses = os.path.abspath("gate"), []
def held():
    statuses.append(call({"instances": [1], "parameters": {"wait_for": gate}})[0])
clients = threading.Thread(target=together, args=(12, held))
clients.start()
deadline = time.time() + 60
while call(path="/status")[1]["versions"][0]["replicas"] < 2 and time.time() < deadline:
    time.sleep(0.05)
grew = time.time() < deadline
open(gate, "w").close()
clients.join()
show([grew, sorted(set(statuses)), statuses.count(200) <= 7, predict([1, 21])["predictions"]]))py"),
                    {true, {200, 429}, true, {2, 42}});
        const Json pids = firstVersion(m_box, endpoint).at("pids");
        // Its handler throws on this, which is no reason to start it again.
        CHECK_EQUAL(callWith(m_box, endpoint, "show(call({'instances': [None]})[0])"), 502);
        CHECK_EQUAL(firstVersion(m_box, endpoint).at("pids").at(0), pids.at(0));
        const auto servers = descendantsOf(pids.at(0));
        m_box.trainyard({"endpoints", "delete", "own"});
        QVERIFY(eventually([&] { return std::ranges::none_of(servers, isAlive); }));
    }

    void anOwnContainerServes()
    {
        const Podman<Sandbox> box;
        if (const Finished tried = box.importImage("one"); tried.exitCode != 0)
            QSKIP(("This needs packaging/apt-containers.txt, and a machine on which Podman can run: " +
                   tried.err)
                      .c_str());
        box.write(
            "model/answer.sh",
            R"(length=0; while read -r name value && [ ${#name} -gt 1 ]; do [ $name != Content-Length: ] || length=${value%?}; done
            busybox head -c $length > /dev/null; printf 'HTTP/1.0 200 OK\r\n\r\n{"predictions": ["%s"]}' $(cat /version))");
        box.trainyard({"models", "register", "boxed", box.path("model")});
        const Json endpoint =
            deployed(box, {"boxed", "boxed@1", "--image", "localhost/shell:1", "--command",
                           "busybox nc -ll -p $(AIP_HTTP_PORT) -e sh $(AIP_STORAGE_URI)/answer.sh"});
        CHECK_EQUAL(callWith(box, endpoint, "show(predict([0])['predictions'])"), Strings{"one"});
        box.trainyard({"endpoints", "delete", "boxed"});
        QVERIFY(eventually([&] { return box.containers().empty(); }));
    }

    void stepsScoreAndDeployDatesAndImages()
    {
        m_box.python(R"py(
import os, datetime, PIL.Image
with open("sales.csv", "w") as file:
    print("day,open,shop,sold", file=file)
    for n in range(200):
        print(datetime.date(2026, 1, 1) + datetime.timedelta(n), n % 2 == 0, n % 3, n * 1.5 + n % 2, sep=",", file=file)
for n in range(40):
    os.makedirs(f"pictures/{n % 2}", exist_ok=True)
    PIL.Image.new("L", (8, 8), n + 200 * (n % 2)).save(f"pictures/{n % 2}/{n}.png")
print(0))py");
        const Json run = m_box.runText(R"(
steps:
  load: {uses: table.read, with: {path: sales.csv}}
  train: {uses: train.network, inputs: {train: load.table}, with: {target: sold, categorical: [shop], epochs: 3}}
  score: {uses: model.predict, inputs: {model: train.model, table: load.table}, with: {keep: [shop]}}
  register: {uses: model.register, inputs: {model: train.model}, with: {name: sales}}
  deploy: {uses: model.deploy, inputs: {version: register.version}, with: {endpoint: sales, open: true}}
  images: {uses: images.read, with: {path: pictures}}
  see: {uses: train.images, inputs: {train: images.table}, with: {epochs: 30, layers: [dense 4], learning_rate: 0.05}}
  keep: {uses: model.register, inputs: {model: see.model}, with: {name: shades}}
)");
        QVERIFY2(run.at("state") == "succeeded", jsonText(fieldOfSteps(run, "reason")).c_str());
        const double expected =
            m_box.table(run["steps"]["score"]["outputs"]["predictions"]["path"])["prediction"][2];
        for (const auto& answer : callWith(
                 m_box, {{"url", run["steps"]["deploy"]["outputs"]["url"]["value"]}, {"token", ""}}, R"py(
show(predict([["2026-01-03", True, 2], ["2026-01-03T01:00:00+01:00", "TRUE", "2.0"]])["predictions"]))py"))
            QVERIFY(std::abs(answer.at("prediction").get<double>() / expected - 1) < 1e-5);
        CHECK_EQUAL(callWith(m_box, deployed(m_box, {"shades", "shades@1"}), R"py(
import base64
answer = predict([{"b64": base64.b64encode(open("pictures/1/1.png", "rb").read()).decode()}, [[5] * 8] * 8])
show([one["prediction"] for one in answer["predictions"]] + [call({"instances": [{"b64": "AAAA"}]})[0]]))py"),
                    {"1", "0", 400});
    }
};

QTEST_GUILESS_MAIN(EndpointsTest)
#include "test_endpoints.moc"
