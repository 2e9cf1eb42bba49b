#include "contract/comparison_details.h"
#include "features/comparison/customers.h"
#include "support/tracking.h"
#include "workers/training/reference.h"

#include <set>

using namespace trainyard;

// churn@1 is good only in the west and churn@2 everywhere else. churn@3 is like churn@2, from another split.
class ComparisonsTest : public QObject {
    Q_OBJECT

    Json compare(const Strings& arguments) const
    {
        return m_box.json(Strings{"models", "compare"} + arguments);
    }
    Json show(const Strings& arguments) const
    {
        return compare(Strings{"churn@2", "churn@1", "--show"} + arguments);
    }

    Sandbox m_box;
    std::vector<Json> m_runs;

    std::string output(std::size_t version, const std::string& step, const std::string& port) const
    {
        return m_runs.at(version - 1).at("steps").at(step).at("outputs").at(port).at("path");
    }

private slots:
    void initTestCase()
    {
        m_box.write("customers.csv", customersCsv(0, 2000));
        m_box.write("pipeline.yaml", customersPipeline());
        m_box.trainyard({"engine", "start", "--stay"});
        for (const Strings& parameters : {kWestern, kGood, kGood + Strings{"-p", "seed=2"}}) {
            m_runs.push_back(m_box.run(parameters));
            CHECK_EQUAL(m_runs.back()["state"], "succeeded");
        }
    }

    void theVerdictAndMetricsAreThoseOfTheEvaluations()
    {
        const Json comparison = compare({"churn@2", "churn@1"});
        CHECK_EQUAL(
            Json({comparison["verdict"], comparison["metric"], comparison["rows"], comparison["notes"]}),
            Json::array({"better", "roc_auc", 600, Json::array()}));
        for (const auto& version : comparison["versions"]) {
            Json values;
            for (const auto& [name, entry] : version["metrics"].items())
                values[name] = entry["value"];
            CHECK_EQUAL(
                firstDifference(values, m_box.json({"models", "show", version["reference"]})["metrics"]), "");
            CHECK_EQUAL(version["trained_on"], 0);
        }
        CHECK_EQUAL(compare({"churn@1", "churn@2"})["verdict"], "worse");
        CHECK_EQUAL(compare({"churn@2", "churn@2"})["verdict"], "inconclusive");
        CHECK_CONTAINS(m_box.trainyard({"models", "compare", "churn@2", "churn@1"}).out,
                       "churn@2 is better than churn@1: roc_auc +0.");
    }

    void fixedAndBrokenRowsAreThoseOfTheStoredPredictions()
    {
        const Json before = m_box.table(output(1, "evaluate", "evaluation") + "/predictions.parquet");
        const Json after = m_box.table(output(2, "evaluate", "evaluation") + "/predictions.parquet");
        const Json table = m_box.table(output(1, "split", "test"));
        std::map<std::string, std::set<std::size_t>> expected;
        for (std::size_t row = 0; row < before["row"].size(); ++row) {
            if (before["prediction"][row] != after["prediction"][row])
                expected[after["prediction"][row] == after["actual"][row] ? "fixed" : "broken"].insert(row);
        }
        for (const auto& [kind, rows] : expected) {
            const Json page = show({kind, "--limit", "1000"});
            CHECK_EQUAL(fieldOfEach(page["rows"], "row").get<std::set<std::size_t>>(), rows);
            CHECK_EQUAL(compare({"churn@2", "churn@1"})["versions"][1][kind], rows.size());
            for (const auto& row : page["rows"]) {
                const std::size_t number = row["row"];
                CHECK_EQUAL(Json({row["values"][0], row["probabilities"][1]}),
                            Json::array({plainText(table["id"][number]), after["probability_yes"][number]}));
            }
            CHECK_EQUAL(show({kind, "--offset", "3", "--limit", "1"})["rows"],
                        Json::array({page["rows"][3]}));
        }
    }

    void aConfusionCellHasItsRowsAtAnyThreshold()
    {
        const Json versions = compare({"churn@2", "churn@1"})["versions"];
        CHECK_EQUAL(show({"rows", "--actual", "yes", "--predicted", "no", "--of", "churn@1"})["total"],
                    versions[0]["confusion"][1][0]);
        CHECK_EQUAL(show({"rows", "--actual", "no", "--predicted", "yes", "--threshold", "0.2"})["total"],
                    versions[1]["thresholds"]["fp"][20]);
    }

    void theWorstSliceComesFirst()
    {
        const Json worst = show({"slices"})["slices"][0];
        CHECK_EQUAL(Strings({worst["column"], worst["label"], worst["verdict"]}),
                    Strings{"region", "west", "worse"});
        const Json broken = show({"broken", "--slice", "region:" + plainText(worst["index"])});
        CHECK_EQUAL(broken["total"], worst["broken"]);
        CHECK_EQUAL(broken["rows"][0]["values"][2], "west");
    }

    void importanceFindsWhatEachModelReliesOn()
    {
        const Json view = show({"importance"});
        std::map<std::string, std::pair<double, double>> losses;
        for (std::size_t i = 0; i < view["features"].size(); ++i)
            losses[view["features"][i]] = {decodeNumber(view["versions"][0]["mean"][i]),
                                           decodeNumber(view["versions"][1]["mean"][i])};
        CHECK_EQUAL(view["features"][0], "usage");
        QVERIFY(std::isnan(losses["usage"].first) && losses["tenure"].first > 0.05);
        QVERIFY(losses["calls"].second > 0.05 && std::abs(losses["noise"].second) < 0.02);
    }

    void sizeAndLatencyAreMeasured()
    {
        const Json version = show({"latency"})["versions"][1];
        const fs::path model = output(2, "train", "model");
        CHECK_EQUAL(version["size"],
                    fs::file_size(model / "model.json") + fs::file_size(model / "trees.json"));
        QVERIFY(version["row_seconds"] > 0 && version["row_seconds_p95"] >= version["row_seconds"] &&
                version["rows_per_second"] > 0);
    }

    void everyViewHasATextForm()
    {
        for (const auto& [view, part] : std::map<std::string, std::string>{{"confusion", "(+"},
                                                                           {"curves", "calibration"},
                                                                           {"thresholds", "RECALL"},
                                                                           {"residuals", "has no residuals"},
                                                                           {"slices", "west"},
                                                                           {"fixed", "household"},
                                                                           {"importance", "shuffled"},
                                                                           {"latency", "BYTES"}})
            CHECK_CONTAINS(m_box.trainyard({"models", "compare", "churn@2", "churn@1", "--show", view}).out,
                           part);
    }

    void differentRowsAreNeverComparedSilently()
    {
        const Finished refused =
            m_box.trainyard({"models", "compare", "churn@3", "churn@2", "churn@1", "--json"});
        QCOMPARE(refused.exitCode, 2);
        CHECK_CONTAINS(refused.err, "churn@1 and churn@3 were evaluated on different rows");
        CHECK_EQUAL(fieldOfEach(refused.json()["choices"], "on"), Strings{"churn@1", "churn@3"});

        const auto ids = [&](std::size_t version) {
            return m_box.table(output(version, "split", "test"))["id"].get<std::set<int>>();
        };
        const auto untrained =
            std::ranges::count_if(ids(3), [older = ids(1)](int id) { return older.contains(id); });
        const Json comparison = compare({"churn@3", "churn@2", "churn@1", "--on", "churn@3"});
        // A few others have the inputs and the label of a training row, by chance.
        const int fresh = comparison["rows"];
        QVERIFY(fresh <= untrained && fresh > untrained * 9 / 10);
        CHECK_EQUAL(Json({comparison["rows"], comparison["left_out"], comparison["versions"][1]["verdict"]}),
                    {fresh, 600 - fresh, "better"});
        const Json trained = fieldOfEach(comparison["versions"], "trained_on");
        QVERIFY(trained[0] >= 600 - untrained && trained[1] == 0 && trained[2] >= 600 - untrained);
        CHECK_EQUAL(compare({"churn@3", "churn@1", "--on", "churn@3", "--keep-trained"})["rows"], 600);
    }

    void versionsCanBeScoredOnAFile()
    {
        m_box.write("new customers.csv", replaced(customersCsv(5000, 800), "\n", "\r\n"));
        const Json comparison =
            compare({"churn@3", "churn@1", "--on", "new customers.csv", "--group", "household"});
        CHECK_EQUAL(Json({comparison["verdict"], comparison["rows"], comparison["groups"]}),
                    {"better", 800, 200});

        const Json training = compare({"churn@2", "churn@1", "--on", output(1, "split", "train")});
        CHECK_EQUAL(Json({training["verdict"], training["rows"]}), Json::array({"inconclusive", 0}));
        CHECK_CONTAINS(training["summary"], "after leaving out 1200");
        for (const auto* view : {"slices", "broken", "importance", "latency"})
            QCOMPARE(m_box
                         .trainyard({"models", "compare", "churn@2", "churn@1", "--on",
                                     output(1, "split", "train"), "--show", view})
                         .exitCode,
                     0);
    }

    void badRequestsSayWhatIsWrong()
    {
        m_box.write("unlabelled.csv", "usage,calls,noise,region,tenure\n1,2,3,west,4\n");
        for (const auto& [arguments, message] :
             std::map<Strings, std::string>{{{"--metric", "rmse"}, "has no metric 'rmse'"},
                                            {{"--level", "95"}, "from 0.5 to 0.999"},
                                            {{"--group", "houshold"}, "Did you mean 'household'?"},
                                            {{"--on", "absent.csv"}, "absent.csv"},
                                            {{"--on", "unlabelled.csv"}, "no column 'churn'"},
                                            {{"--show", "rows", "--actual", "maybe"}, "no class 'maybe'"},
                                            {{"--show", "rows", "--slice", "region:9"}, "4 slices"},
                                            {{"--actual", "yes"}, "is for --show rows"}}) {
            const Finished result =
                m_box.trainyard(Strings{"models", "compare", "churn@2", "churn@1"} + arguments);
            CHECK_CONTAINS(result.err, message);
            QCOMPARE(result.exitCode, 2);
        }
        CHECK_CONTAINS(errorOf([&] { clientOf(m_box)->call(api::listComparedRows, {"absent"}); }),
                       "no such comparison");
    }

    void regressionHasResiduals()
    {
        m_box.write("pipeline.yaml", customersPipeline("require: [r2 > -1]"));
        for (const Strings& features : {kPoor, kGood})
            m_box.run(features + Strings{"-p", "target=spend", "-p", "name=spend"});
        const Json comparison = compare({"spend@2", "spend@1"});
        CHECK_EQUAL(Json({comparison["verdict"], comparison["metric"]}), Json::array({"better", "rmse"}));
        QVERIFY(comparison["interval"][1] < 0 &&
                comparison["versions"][1]["fixed"] > comparison["versions"][1]["broken"]);
        CHECK_EQUAL(comparison["versions"][1]["residuals"]["predicted"].size(), 600);
        CHECK_CONTAINS(compare({"spend@2", "churn@1"})["error"], "a quantity and another a class");
    }

    void imageModelsShowTheirPictures()
    {
        const std::string pixels = m_box.python(R"(
import json, struct, numpy as np
random = np.random.default_rng(0)
labels = np.arange(300, dtype='u1') % 3
images = random.integers(0, 100, (300, 6, 9), dtype='u1')
for image, label in zip(images, labels):
    image[:, 3 * label:][:, :3] += 100
for name, array in (('images', images), ('labels', labels)):
    open(name + '.idx', 'wb').write(struct.pack(f'>HBB{array.ndim}I', 0, 8, array.ndim, *array.shape) + array.tobytes())
print(json.dumps(images.tobytes().hex())))");
        for (const auto* rate : {"0.000001", "0.02"}) {
            CHECK_EQUAL(m_box.runText(phrase(R"(
steps:
  read: {uses: images.read, with: {path: images.idx, labels: labels.idx}}
  split: {uses: table.split, inputs: {table: read.table}, with: {train: 0.7, validation: 0}}
  train: {uses: train.images, inputs: {train: split.train}, with: {layers: [dense 8], epochs: 5, learning_rate: %1}}
  evaluate: {uses: model.evaluate, inputs: {model: train.model, table: split.test}}
  register: {uses: model.register, inputs: {model: train.model, evaluation: evaluate.evaluation}, with: {name: bars}})",
                                             rate))["state"],
                        "succeeded");
        }
        const Json page = compare({"bars@2", "bars@1", "--show", "fixed", "--pictures", "fixed"});
        CHECK_EQUAL(page["verdict"], "better");
        const std::string picture =
            readFile(m_box.path(phrase("fixed/%1.pgm", plainText(page["rows"][0]["row"]))));
        QVERIFY(picture.starts_with("P5\n9 6\n255\n"));
        CHECK_CONTAINS(pixels, QByteArray::fromStdString(picture).right(54).toHex().toStdString());
    }
};

QTEST_GUILESS_MAIN(ComparisonsTest)
#include "test_comparisons.moc"

#include <set>
