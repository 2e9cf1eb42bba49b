#include "features/endpoints/serving_box.h"
#include "support/podman.h"

using namespace trainyard;

namespace {

// `answers(port)` tells whether a client without the token gets a connection.
const std::string kKnocking = R"py(
import socket
def answers(port):
    with socket.socket() as client:
        client.settimeout(0.5)
        return client.connect_ex(("127.0.0.1", int(port))) == 0
)py";

Json deployNosyServer(const Sandbox& box, const Strings& flags = {})
{
    box.write("nosy/serve.py", readFile(sourceFolder() / "tests/features/endpoints/nosy_server.py"));
    box.trainyard({"models", "register", "nosy", box.path("nosy")});
    Strings arguments{"nosy", "nosy@1", "--command", "python3 serve.py"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return deployed(box, arguments);
}

} // namespace

class OwnServersTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheEndpointReachesItAndItStillReachesOthers()
    {
        const Sandbox box;
        CHECK_EQUAL(callWith(box, deployNosyServer(box), kKnocking + R"py(
import http.server
class Store(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\nfeatures")
store = http.server.HTTPServer(("127.0.0.1", 0), Store)
threading.Thread(target=store.serve_forever, daemon=True).start()
report = call({"instances": ["long" * 2000], "visit": [store.server_port]})[1]["predictions"][0]
show([report["reached"], report["expect"], [answers(port) for port in (*report["ports"], URL.port)]]))py"),
                    {Strings{"here", "features"}, nullptr, {false, false, true}});
    }

    void deploysThatHangHoldUpNoOtherRunAndCanBeCancelled()
    {
        Sandbox box;
        box.environment["TRAINYARD_CPUS"] = "2";
        registerOwnModel(box, 1);
        Json steps;
        for (int number = 0; number < 8; ++number) {
            const std::string name = phrase("stuck%1", number);
            steps[name] = {{"uses", "model.deploy"},
                           {"with", {{"model", "own@1"}, {"endpoint", name}, {"command", {"sleep", "600"}}}}};
        }
        const Json id = box.runText(jsonText({{"steps", steps}}), {"--detach"}).at("id");
        QVERIFY(eventually([&] { return box.json({"endpoints", "list"}).size() == steps.size(); }));
        CHECK_EQUAL(box.runText("steps: {other: {uses: command, run: ['true']}}").at("state"), "succeeded");
        for (const auto& state : fieldOfSteps(box.json({"runs", "show", id})))
            CHECK_EQUAL(state, "running");

        box.trainyard({"runs", "cancel", id});
        QVERIFY(eventually([&] { return box.json({"runs", "show", id}).at("state") == "cancelled"; }));
        CHECK_EQUAL(box.json({"endpoints", "list"}), Json::array());
    }

    void closingAnOpenEndpointClosesItsServer()
    {
        const Sandbox box;
        const std::string knock = kKnocking + "show(answers(predict([0])['predictions'][0]['ports'][0]))";
        CHECK_EQUAL(callWith(box, deployNosyServer(box, {"--open", "true"}), knock), true);
        CHECK_EQUAL(callWith(box, deployed(box, {"nosy", "--open", "false"}), knock), false);
    }

    void itGetsItsSecretsAndNothingOfTheEnginesTerminal()
    {
        Sandbox box;
        box.environment["OF_THE_FIRST_TERMINAL"] = "1";
        box.execute("sh", {"-c", R"(echo opensesame | "$0" secrets set hub)", siblingProgram("trainyard")});
        const Json endpoint = deployNosyServer(box, {"--secrets", "HUB=hub"});
        const Json variables = callWith(box, endpoint, "show(predict([0])['predictions'][0]['variables'])");
        CHECK_EQUAL(variables.at("HUB"), "opensesame");
        for (const char* name : {"OF_THE_FIRST_TERMINAL", "TRAINYARD_WORKSPACE", "TRAINYARD_GUARD_KEY"})
            QVERIFY2(!variables.contains(name), name);
        CHECK_CONTAINS(readFile(box.workspace / "endpoints/nosy/replicas.log"), "logging in with ***");
        CHECK_CONTAINS(box.trainyard({"endpoints", "deploy", "nosy", "--secrets", "absent"}).err,
                       "There is no secret 'absent'");
    }

    void whatItWritesDoesNotChangeTheModel()
    {
        const Sandbox box;
        const fs::path copy =
            plainText(callWith(box, deployNosyServer(box),
                               "show(predict([0])['predictions'][0]['variables']['AIP_STORAGE_URI'])"));
        QVERIFY(fs::exists(copy / "server.log"));
        QVERIFY(
            !fs::exists(fs::path(plainText(box.json({"models", "show", "nosy"}).at("path"))) / "server.log"));
    }

    void anImagesOwnCommandIsBehindTheTokenAlsoWhenExported()
    {
        Podman<Sandbox> box;
        if (const Finished tried = box.importImage("one"); tried.exitCode != 0)
            QSKIP(("This needs packaging/apt-containers.txt, and a machine on which Podman can run: " +
                   tried.err)
                      .c_str());
        box.podman({"import", "--change", R"(ENTRYPOINT ["/bin/sh", "-c"])", "--change",
                    R"(CMD ["cd \"$AIP_STORAGE_URI\"; busybox nc -ll -p $AIP_HTTP_PORT -e sh answer.sh"])",
                    "image.tar", "localhost/server:1"});
        box.write("model/answer.sh",
                  R"(while read -r line && [ ${#line} -gt 1 ]; do case $line in POST*) body=1;; esac; done
                  [ -z "$body" ] || read -r line; printf 'HTTP/1.0 200 OK\r\n\r\n{"predictions": [%s]}' $AIP_HTTP_PORT)");
        box.trainyard({"models", "register", "boxed", box.path("model")});
        const Json endpoint = deployed(box, {"boxed", "boxed@1", "--image", "localhost/server:1"});
        const std::string ask = R"py(call(b'{"instances": [0]}\n'))py";
        CHECK_EQUAL(
            callWith(box, endpoint, kKnocking + phrase("show(answers(%1[1]['predictions'][0]))", ask)),
            false);

        std::map<std::string, Json> items;
        for (const auto& item : Json(box.trainyard({"endpoints", "export", "boxed"}).json().at("items")))
            items[item.at("kind")] = item;
        box.trainyard({"endpoints", "delete", "boxed"});
        const Json front = items["Deployment"]["spec"]["template"]["spec"]["containers"][1];
        const Json port = front.at("ports").at(0);
        CHECK_EQUAL(items["Service"]["spec"]["ports"][0]["targetPort"], port.at("name"));
        CHECK_EQUAL(items["NetworkPolicy"]["spec"]["ingress"].flatten(),
                    {{"/0/ports/0/port", port.at("containerPort")}});
        CHECK_EQUAL(front.at("env").back().at("name"), "TRAINYARD_ENDPOINT_TOKEN");

        // The pod's two processes, in a network of their own.
        box.write("job.json", plainText(items["ConfigMap"]["data"]["job.json"]));
        box.environment.insert({{"TRAINYARD_ENDPOINT_TOKEN", "own"}, {"AIP_HTTP_PORT", "8080"}});
        const Finished pod = box.execute("unshare", {"-rn", "sh", "-c", R"(busybox ip link set lo up
            busybox nc -ll -p 8080 -e sh model/answer.sh & server=$!
            "$0" job.json & trap "kill $server $!" EXIT
            ask() { echo '{"instances": [0]}' | curl -s --noproxy '*' --data-binary @- "$@" "127.0.0.1:$PORT/x:predict"; }
            PORT=$1; ask -f --retry 60 --retry-delay 1 --retry-all-errors -H 'Authorization: Bearer own'; ask)",
                                                     siblingProgram("trainyard-endpoint"),
                                                     plainText(port.at("containerPort"))});
        CHECK_CONTAINS(pod.out, R"({"predictions":[8080])");
        CHECK_CONTAINS(pod.out, "Send the endpoint's token");
        QVERIFY(eventually([&] { return box.containers().empty(); }));
    }
};

QTEST_GUILESS_MAIN(OwnServersTest)
#include "test_own_servers.moc"
