#include "features/endpoints/serving_box.h"

#include <csignal>

#include <fcntl.h>

using namespace trainyard;

class ManifestsTest : public QObject {
    Q_OBJECT

private slots:
    void aRealApiServerAcceptsThemAndTheirConfigurationServes()
    {
        Sandbox box;
        trainChurnVersions(box);
        const auto applied = [&](const Strings& more) {
            Strings arguments{"endpoints", "export", "Churn_model"};
            arguments.insert(arguments.end(), more.begin(), more.end());
            const Finished exported = box.trainyard(arguments);
            const Finished taken = box.execute("kubectl", {"apply", "--validate=strict", "--dry-run=server",
                                                           "-f", box.write("list.json", exported.out)});
            return exported.err + taken.out + taken.err;
        };
        const std::string token = deployed(box, {"Churn_model", "churn@1"}).at("token");
        const std::string accepted = applied({});
        CHECK_CONTAINS(accepted, "horizontalpodautoscaler.autoscaling/trainyard-churn-model created");
        QVERIFY2(accepted.find("rror") == std::string::npos, accepted.c_str());
        QVERIFY(readFile(box.path("list.json")).find(token) == std::string::npos);

        // As the pod would, with its files where this machine can have them.
        const Json items = parseJson(readFile(box.path("list.json")), "The list").at("items");
        for (const auto& [name, content] : items.at(0).at("binaryData").items())
            box.write("model/" + name, QByteArray::fromBase64(plainText(content).c_str()).toStdString());
        box.write("job.json",
                  replaced(items.at(1).at("data").at("job.json"), "/models/0", box.path("model").native()));
        box.environment["TRAINYARD_ENDPOINT_TOKEN"] = "own";
        const int front =
            startDetached({{siblingProgram("trainyard-endpoint"), box.path("job.json")}, box.environment},
                          openFile(box.path("log"), O_WRONLY | O_CREAT));
        const Strings lines = split(readFile(box.path("churn.csv")), '\n');
        const Strings names = split(lines.at(0), ',');
        Json row;
        for (const auto& value : split(lines.at(1), ','))
            row.emplace(names.at(row.size()), value);
        QVERIFY(eventually([&] {
            return box
                .execute("curl", {"-s", "-H", "Authorization: Bearer own", "-d",
                                  jsonText({{"instances", Json::array({row})}}),
                                  "127.0.0.1:8080/v1/endpoints/Churn_model:predict"})
                .out.starts_with(R"({"predictions")");
        }));
        ::kill(front, SIGTERM);

        deployed(box, {"Churn_model", "churn@2", "--percent", "10"});
        CHECK_CONTAINS(applied({}), "does not fit in a ConfigMap");
        CHECK_CONTAINS(applied({"--storage", "s3://data/models"}),
                       "deployment.apps/trainyard-churn-model created");
    }
};

QTEST_GUILESS_MAIN(ManifestsTest)
#include "test_manifests.moc"
