#include "support/sandbox.h"

using namespace trainyard;

namespace {

constexpr auto kOnTable = R"(steps:
  load: {uses: table.read, with: {path: train.csv, missing: ["-999", "N/A", "null"]}}
  train:
    uses: %1
    inputs: {train: load.table}
    with: {features: [x, colour, shop, code, serial, day, time, member], categorical: [code], max_categories: 200, %2}
  register: {uses: model.register, inputs: {model: train.model}, with: {name: %3}}
)";

constexpr auto kOnImages = R"(steps:
  load: {uses: images.read, with: {path: images.idx, labels: labels.idx}}
  train:
    uses: train.images
    inputs: {train: load.table}
    with: {epochs: 4, batch_size: 10, learning_rate: 0.01, layers: [%1]}
  register: {uses: model.register, inputs: {model: train.model}, with: {name: images}}
)";

} // namespace

class OnnxExportTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    fs::path m_python;
    Json m_found; // by the last comparison

    Json script(Strings arguments) const
    {
        arguments.insert(arguments.begin(), sourceFolder() / "tests/features/registry/onnx_files.py");
        const Finished finished = m_box.execute(m_python, arguments);
        if (finished.exitCode != 0 || !finished.err.empty())
            qFatal("%s", finished.err.c_str());
        return finished.json();
    }

    Finished exportAs(const std::string& model, const std::string& file) const
    {
        return m_box.trainyard({"models", "export", model, "--format", "onnx", "-o", file});
    }

    // Compares the version's ONNX file with `predict`. The export must print `report`.
    void checkAgainstPredict(const std::string& model, const std::string& rows, const std::string& report)
    {
        const Finished exported = exportAs(model, "m.onnx");
        CHECK_EQUAL(exported.err, "");
        CHECK_CONTAINS(exported.out, report);
        const Finished predicted = m_box.trainyard({"predict", model, rows, "-o", "predicted.csv"});
        QVERIFY2(predicted.exitCode == 0, predicted.err.c_str());
        m_found = script({"compare", "m.onnx", rows, "predicted.csv"});
        CHECK_EQUAL(m_found.at("same_classes"), true);
        QVERIFY2(m_found.at("error") < 1e-4, jsonText(m_found.at("error")).c_str());
    }

    // Registers a copy of a version's files, after `edit` has changed one of them.
    void registerEdited(const std::string& model, const std::string& name, const std::string& file,
                        const std::function<void(Json&)>& edit) const
    {
        for (const auto& entry :
             fs::directory_iterator(plainText(m_box.json({"models", "show", model}).at("path"))))
            m_box.write(name / entry.path().filename(), readFile(entry));
        Json content = Json::parse(readFile(m_box.path(name) / file));
        edit(content);
        m_box.write(fs::path(name) / file, jsonText(content));
        m_box.json({"models", "register", name, name});
    }

private slots:
    void initTestCase()
    {
        m_box.environment["ORT_DISABLE_TELEMETRY"] = "1";
        m_python = trimmed(m_box.execute(sourceFolder() / "packaging/setup.sh", {"python", "export"}).out);
        m_python /= "bin/python";
        script({"make"});
        for (const auto& [name, learner, options] :
             {std::array{"network", "train.network", "target: pair, epochs: 2"},
              {"trees", "train.trees", "target: amount, rounds: 30"}})
            CHECK_EQUAL(m_box.runText(phrase(kOnTable, learner, options, name)).at("reason"), "");
    }

    void aModelOfTablesPredictsTheSame_data()
    {
        QTest::addColumn<QString>("learner");
        QTest::addColumn<QString>("options");
        QTest::newRow("network, two classes") << "train.network" << "target: pair, epochs: 2";
        QTest::newRow("network, numbers") << "train.network" << "target: amount, epochs: 2, hidden: [8]";
        QTest::newRow("network, every layer") << "train.network"
                                              << "target: level, epochs: 2, layers: [batch_norm, dense 16, "
                                                 "gelu, dropout 0.2, dense 8, batch_norm, relu]";
        QTest::newRow("trees, two classes") << "train.trees" << "target: pair, rounds: 30";
        QTest::newRow("trees, three classes") << "train.trees" << "target: level, rounds: 30";
        QTest::newRow("trees, numbers") << "train.trees" << "target: amount, rounds: 30";
        QTest::newRow("trees without splits")
            << "train.trees" << "target: pair, rounds: 60, min_child_weight: 150";
    }

    void aModelOfTablesPredictsTheSame()
    {
        QFETCH(QString, learner);
        QFETCH(QString, options);
        const Json run = m_box.runText(phrase(kOnTable, learner.toStdString(), options.toStdString(), "m"));
        CHECK_EQUAL(run["reason"], "");
        checkAgainstPredict(run["steps"]["register"]["outputs"]["version"]["value"], "new.csv",
                            "On 1500 stored");
    }

    void theFileStatesItsInputsAndOutputs()
    {
        checkAgainstPredict("network", "new.csv", "On 1500 stored");
        const Json number = {"tensor(double)", Json::array({"N", 1})};
        const Json text = {"tensor(string)", Json::array({"N", 1})};
        CHECK_EQUAL(m_found["values"], {{"x", number},
                                        {"colour", text},
                                        {"shop", text},
                                        {"code", text},
                                        {"serial", number},
                                        {"day", number},
                                        {"time", number},
                                        {"member", number},
                                        {"prediction", {"tensor(string)", Json::array({"N"})}},
                                        {"probabilities", {"tensor(float)", Json::array({"N", 2})}}});
        CHECK_EQUAL(m_found["signature"]["target"], {{"name", "pair"}, {"classes", Strings{"no", "yes"}}});
        CHECK_EQUAL(m_found["signature"]["inputs"][5], {{"name", "day"}, {"type", "date"}});

        const Json printed = m_box.json({"models", "export", "trees", "--format", "onnx"});
        CHECK_EQUAL(printed.at("output"), "trees-1.onnx");
        CHECK_EQUAL(printed.at("check").at("generated_rows"), 1000);
        // So the tests of trees have had both.
        const Json manifest = Json::parse(
            readFile(fs::path(plainText(m_box.json({"models", "show", "trees"}).at("path"))) / "model.json"));
        QVERIFY(manifest["inputs"][2].contains("sparse") && manifest["inputs"][4].contains("cuts"));
    }

    void aModelOfImagesPredictsTheSame()
    {
        constexpr auto kLayers =
            "conv 4 kernel=4, batch_norm, relu, max_pool, residual 4, residual 6 stride=2, gelu, ";
        for (int version = 1;
             const std::string ending : {"global_pool", "conv 5 stride=2, dropout 0.1, dense 8"}) {
            CHECK_EQUAL(m_box.runText(phrase(kOnImages, kLayers + ending)).at("reason"), "");
            checkAgainstPredict(phrase("images@%1", version++), "images.idx", "On 90 stored");
            CHECK_EQUAL(m_found["values"]["image"], {"tensor(uint8)", Json::array({"N", 13, 10, 3})});
        }
    }

    void olderManifestsPredictAsTheyDid()
    {
        // Such a model keeps a date's time, except in a file that `predict` reads.
        m_box.write("days.csv", replaced(readFile(m_box.path("new.csv")), " 18:00:00", ""));
        for (const int version : {1, 2}) {
            const std::string name = phrase("old%1", version);
            registerEdited("network", name, "model.json", [&](Json& manifest) {
                manifest["version"] = version;
                manifest["network"]["hidden"] = {64, 32};
            });
            checkAgainstPredict(name, "days.csv", "On 0 stored");
        }
    }

    void aSpellingThatTheFileCannotMatchGetsAWarning()
    {
        m_box.write("test.csv", replaced(readFile(m_box.path("train.csv")), "Zürich", "ZÜRICH"));
        registerEdited("network", "spelt", "model.json", [](Json&) {});
        m_box.json({"models", "evaluate", "spelt", "test.csv"});
        const Finished exported = exportAs("spelt", "spelt.onnx");
        CHECK_CONTAINS(exported.out, "On 1500 stored");
        CHECK_CONTAINS(exported.err,
                       "column 'colour' has a spelling that only Trainyard matches, such as 'ZÜRICH'");
    }

    void anExportedFileIsAModelAgain()
    {
        CHECK_EQUAL(m_box.runText(phrase(kOnImages, "conv 4, relu, global_pool")).at("reason"), "");
        for (const auto& [model, rows] :
             Environment{{"network", "new.csv"}, {"trees", "new.csv"}, {"images", "images.idx"}}) {
            exportAs(model, "again.onnx");
            m_box.json({"models", "register", model + "-onnx", "again.onnx"});
            checkAgainstPredict(model + "-onnx", rows, "-onnx@1 to m.onnx.\n");
        }
    }

    void anOnnxVersionIsWrittenOut()
    {
        m_box.json({"models", "register", "whole", "whole"});
        CHECK_EQUAL(exportAs("whole", "copy.onnx").out, "Wrote whole@1 to copy.onnx.\n");
        QVERIFY(readFile(m_box.path("copy.onnx")) == readFile(m_box.path("whole/model.onnx")));
    }

    void whatCannotBeExportedLeavesNoFile()
    {
        // XGBoost then applies a sigmoid, which no built-in model of numbers has.
        registerEdited("trees", "other", "trees.json", [](Json& trees) {
            trees["learner"]["objective"]["name"] = "reg:logistic";
            trees["learner"]["learner_model_param"]["base_score"] = "0.5";
        });
        registerEdited("network", "scripted", "model.json",
                       [](Json& json) { json["network"]["module"] = true; });
        registerEdited("network", "clash", "model.json",
                       [](Json& json) { json["inputs"][0]["name"] = "prediction"; });
        registerEdited("network", "damaged", "model.json", [](Json& json) { json["inputs"].erase(0); });
        m_box.write("pickled/model.pkl", "\x80\x04N.");
        m_box.json({"models", "register", "pickled", "pickled"});
        m_box.json({"models", "register", "split", "split"});
        m_box.write("kept.onnx", "as it was");
        for (const auto& [model, reason] : Environment{{"other", "disagrees with the model"},
                                                       {"scripted", "scripted@1 has a TorchScript module"},
                                                       {"clash", "needs the name 'prediction'"},
                                                       {"damaged", "weights do not match"},
                                                       {"pickled", "convert that with its own framework"},
                                                       {"split", "keeps its weights in files beside"}}) {
            const Finished refused = exportAs(model, "kept.onnx");
            CHECK_CONTAINS(refused.err, reason);
            QVERIFY(refused.exitCode != 0);
            CHECK_EQUAL(readFile(m_box.path("kept.onnx")), "as it was");
        }
        CHECK_CONTAINS(m_box.trainyard({"models", "export", "trees", "--format", "pmml"}).err,
                       "archive or onnx");
        CHECK_CONTAINS(
            m_box.trainyard({"models", "export", "trees", "--format", "onnx", "--samples", "5"}).err,
            "are for an archive");
    }
};

QTEST_GUILESS_MAIN(OnnxExportTest)
#include "test_onnx_export.moc"
