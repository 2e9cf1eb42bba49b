#include "support/sandbox.h"

using namespace trainyard;

namespace {

// Other processors round differently.
constexpr auto kLargestDifference = R"(
import csv, sys
def apart(a, b):
    return 0 if a == b else abs(float(a) - float(b))
then, now = (csv.DictReader(open(name)) for name in sys.argv[1:])
print(max(apart(old[column], new[column]) for old, new in zip(then, now, strict=True) for column in old))
)";

// What was there and is now gone or different. A later release may add to an answer.
Json changes(const Json& then, const Json& now)
{
    // Where the workspace is and what is running belong to the present.
    const Strings kPassing = {"path", "url", "pid", "problem", "replicas"};
    // A release gave a tuned step's untuned default here, where the winning trial's value belongs.
    const Strings kMended = {"/all_params/network.learning_rate"};
    const Json present = now.flatten();
    Json found = Json::array();
    for (const Json past = then.flatten(); const auto& [pointer, value] : past.items()) {
        const Json& current = member(present, pointer);
        const bool isClose = value.is_number_float() && current.is_number() &&
                             std::abs(value.get<double>() - current.get<double>()) < 1e-6;
        const bool passes = contains(kPassing, pointer.substr(pointer.rfind('/') + 1)) ||
                            pointer.find("/pids") != std::string::npos || contains(kMended, pointer);
        if (value != current && !isClose && !passes)
            found.push_back({pointer, value, current});
    }
    return found;
}

} // namespace

class ReleasesTest : public QObject {
    Q_OBJECT

private slots:
    void whatAReleaseStoredOpensWhole_data()
    {
        QTest::addColumn<QString>("folder");
        for (const auto& entry : fs::directory_iterator(sourceFolder() / "tests/releases")) {
            if (entry.is_directory())
                QTest::newRow(entry.path().filename().c_str()) << entry.path().c_str();
        }
    }

    void whatAReleaseStoredOpensWhole()
    {
        QFETCH(QString, folder);
        const fs::path fixture = folder.toStdString();
        Sandbox box;
        QCOMPARE(box.execute("tar", {"--no-same-owner", "-xf", fixture / "stored.tar.gz"}).exitCode, 0);
        box.workspace = box.path("workspace");

        for (const auto& line : split(trimmed(readFile(fixture / "answers.jsonl")), '\n')) {
            Json asked = Json::parse(line);
            // A comparison is worked out anew, and its id only names that result.
            if (contains(asked.at("arguments"), "compare"))
                asked.at("answer").erase("id");
            CHECK_EQUAL(
                Json({asked.at("arguments"), changes(asked.at("answer"), box.json(asked.at("arguments")))}),
                {asked.at("arguments"), Json::array()});
        }
        CHECK_CONTAINS(box.trainyard({"runs", "logs", "latest", "note"}).out, "noted");

        box.json({"models", "import", "network.tar.gz", "--name", "imported"});
        for (const auto& [model, file] : Environment{
                 {"network@1", "network.csv"}, {"trees@1", "trees.csv"}, {"imported@1", "network.csv"}}) {
            QCOMPARE(box.trainyard({"predict", model, "churn.csv", "-o", "now.csv"}).exitCode, 0);
            CHECK_EQUAL(box.python(kLargestDifference, {file, "now.csv"}) < 1e-5, true);
        }
        CHECK_EQUAL(box.run().at("state"), "succeeded");
    }
};

QTEST_GUILESS_MAIN(ReleasesTest)
#include "test_releases.moc"
