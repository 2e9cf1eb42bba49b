#include "features/comparison/customers.h"
#include "features/endpoints/serving_box.h"

using namespace trainyard;

namespace {

// LightGBM's file for 8ab + 2a, in which `c` plays no part.
constexpr auto kKnownModel = R"(tree
version=v4
num_class=1
num_tree_per_iteration=1
label_index=0
max_feature_idx=2
objective=%1
feature_names=a b c
feature_infos=[0:1] [0:1] [0:1]

Tree=0
num_leaves=3
num_cat=0
split_feature=0 1
threshold=0.5 0.5
decision_type=2 2
left_child=-1 -2
right_child=1 -3
leaf_value=0 2 10
shrinkage=1


end of trees
)";

// Every combination of a, b and c, ten times. `rare` is 0 only where `a` and `b` are.
std::string combinationsCsv()
{
    std::string csv = "a,b,c,y,rare\n";
    for (int row = 0; row < 80; ++row) {
        const int a = row % 2;
        const int b = row / 2 % 2;
        csv += phrase("%1,%2,%3,%4,%5\n", a, b, row / 4 % 2, 8 * a * b + 2 * a, a + b > 0 ? 1 : 0);
    }
    return csv;
}

} // namespace

class OneModelTest : public QObject {
    Q_OBJECT

    void registerKnown(const std::string& name, const std::string& objective, const std::string& label,
                       const Strings& more = {}) const
    {
        m_box.write(name + "/model.txt", phrase(kKnownModel, objective));
        m_box.json({"models", "register", name, name});
        m_box.json(Strings{"models", "evaluate", name, "combinations.csv", "--label", label} + more);
    }

    // Each row's cells, with the prediction and the two probabilities last.
    std::vector<Strings> scored(const std::string& model, const std::string& file) const
    {
        std::vector<Strings> rows;
        for (const auto& line : split(trimmed(m_box.trainyard({"predict", model, file}).out), '\n'))
            rows.push_back(split(trimmed(line), ','));
        rows.erase(rows.begin());
        return rows;
    }

    Json served(const Json& endpoint, const Json& row) const
    {
        return m_box
            .execute("curl", {"-s", "--noproxy", "*", "-H",
                              "Authorization: Bearer " + plainText(endpoint.at("token")), "-d",
                              jsonText({{"instances", Json::array({row})}}), endpoint.at("url")})
            .json()
            .at("predictions")
            .at(0)
            .at("prediction");
    }

    Sandbox m_box;

private slots:
    void initTestCase()
    {
        m_box.write("combinations.csv", combinationsCsv());
        m_box.write("customers.csv", customersCsv(0, 2400));
        m_box.write("pipeline.yaml", customersPipeline());
        CHECK_EQUAL(m_box.run(kGood).at("state"), "succeeded");
        registerKnown("known", "regression", "y");
        registerKnown("flipped", "binary sigmoid:1", "rare", {"--positive", "0"});
    }

    void theSliceThatItCannotSeeIsClearlyWorse()
    {
        const Json alone = m_box.json({"models", "inspect", "churn"});
        CHECK_CONTAINS(plainText(alone.at("summary")), "churn@1 has roc_auc 0.8");
        const Json view = m_box.json({"models", "inspect", "churn", "--show", "slices"});
        Strings worse;
        for (const auto& slice : view.at("slices")) {
            CHECK_EQUAL(slice.at("baseline"), alone["versions"][0]["metrics"]["log_loss"]["value"]);
            // `spend` follows the risk, so its middle is hard too.
            if (slice.at("verdict") != "inconclusive" && slice.at("column") != "spend")
                worse.push_back(
                    phrase("%1 %2", plainText(slice.at("label")), plainText(slice.at("verdict"))));
        }
        CHECK_EQUAL(worse, Strings{"west worse"});
        CHECK_EQUAL(view["slices"][0]["label"], "west");

        const Json wrong = m_box.json({"models", "inspect", "churn", "--show", "wrong"});
        const Json& confusion = alone["versions"][0]["confusion"];
        CHECK_EQUAL(wrong.at("total"), confusion[0][1].get<int>() + confusion[1][0].get<int>());
        QVERIFY(std::abs(wrong["rows"][0]["probabilities"][0].get<double>() - 0.5) > 0.3);
        CHECK_EQUAL(m_box.json({"models", "inspect", "churn", "--show", "importance"}).at("features"),
                    {"usage", "calls", "noise"});
    }

    void contributionsAreTheShapleyValuesOfAKnownModel()
    {
        const Json why =
            m_box.json({"models", "inspect", "known", "--why", "3"}).at("versions").at(0).at("explanation");
        QCOMPARE(why.at("prediction").get<double>(), 10.0);
        QCOMPARE(why.at("mean").get<double>(), 3.0);
        Strings parts;
        for (const auto& part : why.at("contributions"))
            parts.push_back(phrase("%1=%2 adds %3", plainText(part.at("feature")),
                                   plainText(part.at("value")), roundedText(part.at("amount"))));
        CHECK_EQUAL(parts, {"a=1 adds 4", "b=1 adds 3", "c=0 adds 0"});
        CHECK_CONTAINS(m_box.trainyard({"models", "inspect", "known", "--why", "80"}).err,
                       "not among the 80 rows");
    }

    void contributionsAddUpToThePositiveClassesProbability()
    {
        for (const auto& [model, positive] : {std::pair("churn", "yes"), {"flipped", "0"}}) {
            const Json row = m_box.json({"models", "inspect", model, "--show", "wrong"}).at("rows").at(0);
            const Json why = m_box.json({"models", "inspect", model, "--why", plainText(row.at("row"))})
                                 .at("versions")
                                 .at(0)
                                 .at("explanation");
            CHECK_EQUAL(why.at("label"), positive);
            double sum = why.at("mean");
            for (const auto& part : why.at("contributions"))
                sum += part.at("amount").get<double>();
            QVERIFY(std::abs(sum - row.at("probabilities").at(0).get<double>()) < 1e-6);
        }
    }

    void aThresholdDecidesInFilesAndAtEndpointsAndTravels()
    {
        const Json endpoint = deployed(m_box, {"churn", "churn@champion"});
        const Json replicas = firstVersion(m_box, endpoint).at("pids");
        const Json threshold =
            m_box.json({"models", "threshold", "churn@1", "0.2", "--note", "cheap calls"}).at("threshold");
        CHECK_EQUAL(threshold, {{"positive", "yes"}, {"value", 0.2}});
        Json doubtful;
        for (const Strings& row : scored("churn", "customers.csv")) {
            const double probability = std::stod(row.back());
            CHECK_EQUAL(row.at(row.size() - 3), probability > 0.2 ? "yes" : "no");
            if (probability > 0.3 && probability < 0.4)
                doubtful = {{"usage", row[3]}, {"calls", row[4]}, {"noise", row[6]}};
        }
        QVERIFY(eventually([&] { return served(endpoint, doubtful) == "yes"; }));
        CHECK_EQUAL(firstVersion(m_box, endpoint).at("pids"), replicas);
        const Json manifests = m_box.trainyard({"endpoints", "export", "churn"}).json();
        const Json job = Json::parse(plainText(manifests.at("items").at(1).at("data").at("job.json")));
        CHECK_EQUAL(job.at("with").at("config").at("models").at(0).at("threshold"), 0.2);

        m_box.json({"models", "export", "churn@1", "-o", "churn.tar.gz"});
        CHECK_EQUAL(m_box.json({"models", "import", "churn.tar.gz", "--name", "copy"}).at("threshold"),
                    threshold);

        QVERIFY(!m_box.json({"models", "threshold", "churn@1", "--clear"}).contains("threshold"));
        QVERIFY(eventually([&] { return served(endpoint, doubtful) == "no"; }));
        const std::string history = m_box.trainyard({"models", "history", "churn"}).out;
        for (const auto* part :
             {"Version 1 predicts 'yes' above 0.2", "cheap calls", "Version 1 has no threshold any more"})
            CHECK_CONTAINS(history, part);
    }

    // Where `a` is 0, both classes have a probability of exactly 0.5.
    void thePositiveClassMayBeAnotherFrameworksFirst()
    {
        const Json endpoint = deployed(m_box, {"flipped", "flipped@1"});
        for (const auto& [value, wanted] :
             {std::pair("0.1", Strings{"0", "0", "0", "1"}), {"0.5", {"1", "1", "1", "1"}}}) {
            CHECK_EQUAL(m_box.json({"models", "threshold", "flipped", value}).at("threshold").at("positive"),
                        "0");
            const std::vector<Strings> rows = scored("flipped", "combinations.csv");
            for (std::size_t row = 0; row < wanted.size(); ++row) {
                CHECK_EQUAL(rows[row].at(5), wanted[row]);
                QVERIFY(eventually([&, label = wanted[row]] {
                    return served(endpoint, {{"a", row % 2}, {"b", row / 2}, {"c", 0}}) == label;
                }));
            }
        }
    }

    void aStepStoresAThresholdAndNonsenseIsRefused()
    {
        m_box.replaceIn("pipeline.yaml", "aliases: [champion]", "threshold: 0.7");
        CHECK_EQUAL(m_box.run(kGood + Strings{"-p", "name=stepped"}).at("state"), "succeeded");
        CHECK_CONTAINS(m_box.trainyard({"models", "show", "stepped"}).out, "'yes' above 0.7");
        for (const auto& [arguments, cause] :
             {std::pair(Strings{"stepped", "1.5"}, "from 0 to 1"),
              {{"stepped"}, "either a threshold"},
              {{"stepped", "0.5", "--positive", "maybe"}, "no class 'maybe'"},
              {{"known", "0.5"}, "two classes"}})
            CHECK_CONTAINS(m_box.trainyard(Strings{"models", "threshold"} + arguments).err, cause);
    }

    void theSchemaSaysWhatIsDerivedAndWhatMustBeSupplied()
    {
        m_box.write(
            "prepared/model.json",
            R"({"target": {"name": "Late"}, "inputs": [{"name": "debt", "type": "number"}, {"name": "Orders", "type": "integer"}],
            "derivations": {"derived": {"ratio": {"sql": "debt / 12"}, "late": {"sql": "days > 30"}}, "supplied": {"orders": {"step": "table.aggregate"}}}})");
        m_box.json({"models", "register", "prepared", "prepared"});
        const Json schema = m_box.json({"models", "show", "prepared"}).at("schema");
        CHECK_EQUAL(schema.at("derived"), Json::array({{{"name", "ratio"}, {"expression", "debt / 12"}}}));
        QVERIFY(!schema.at("inputs").at(0).contains("made_by"));
        CHECK_CONTAINS(m_box.trainyard({"models", "show", "prepared"}).out,
                       "Orders, which table.aggregate made in training");
        m_box.json({"models", "export", "prepared", "-o", "prepared.tar.gz"});
        const std::string card =
            m_box.execute("tar", {"-xOzf", "prepared.tar.gz", "--wildcards", "*.md"}).out;
        CHECK_CONTAINS(card, "| Orders | table.aggregate |");
        CHECK_CONTAINS(card, "| ratio | debt / 12 |");
    }
};

QTEST_GUILESS_MAIN(OneModelTest)
#include "test_one_model.moc"
