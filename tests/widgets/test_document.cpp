#include "pipeline/importers/importers.h"
#include "support/workbench.h"

#include <random>

using namespace trainyard;

namespace {

constexpr auto kSmall = "# Mine.\nversion: 1\nsteps:\n  a: {uses: command, run: [touch, ran]}   # first\n";

void setRetries(PipelineDocument& document, const char* count)
{
    document.edit(
        {}, [&](PipelineEditor& editor) { editor.setValue({"steps", "a", "retries"}, yamlPlain(count)); });
}

void editAtRandom(PipelineEditor& editor, const Pipeline& pipeline, std::mt19937& random)
{
    const auto pick = [&](const auto& range) {
        return *std::next(range.begin(), static_cast<long>(random() % range.size()));
    };
    const Position place{static_cast<double>(random() % 2000), static_cast<double>(random() % 2000)};
    const auto kind = pipeline.steps.size() < 3 ? 0 : random() % 12;
    if (kind == 0) {
        editor.addStep(pick(stepTypes()).name, place);
        return;
    }
    const Step step = pick(pipeline.steps);
    const Step other = pick(pipeline.steps);
    const Strings option{"steps", step.id, "with",
                         step.type && !step.type->options.empty() ? pick(step.type->options).name : "odd"};
    if (kind == 1)
        editor.removeSteps({step.id});
    else if (kind == 2)
        editor.renameStep(step.id, phrase("stép%1", random() % 50));
    else if (kind == 3)
        editor.place({{step.id, place}, {other.id, {}}});
    else if (kind == 4)
        editor.paste(editor.copy({step.id}), place);
    else if (kind == 5)
        editor.setValue(option, pick(std::vector{yamlPlain("1e-5"), yamlText("two\nlines"),
                                                 yamlFrom({1, "a: b"}), YamlNode()}));
    else if (kind == 6)
        editor.makeParameter(option, yamlPlain("1"));
    else if (kind == 7)
        editor.addFrame("Note", {place.x, place.y, 200, 200});
    else if (kind == 8 && !step.inputs.empty())
        editor.disconnect({step.id, pick(step.inputs).first});
    else if (!other.outputs.empty() && !NodeShape(step).inputs.empty())
        editor.connect({other.id, pick(other.outputs).name, true},
                       {step.id, pick(NodeShape(step).inputs).name});
}

} // namespace

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void fiveHundredRandomEditsUndoAndRedoToTheSameBytes()
    {
        const std::string original = readFile(sourceFolder() / "resources/samples/churn/pipeline.yaml") +
                                     "  later: {uses: plugin.unknown}  # kept\n";
        const Workbench bench(original);
        PipelineDocument& document = bench.document();
        const auto saved = [&] {
            bench.press("Ctrl+S");
            return readFile(bench.box.path("pipeline.yaml"));
        };
        std::mt19937 random(12);
        while (document.history().count() < 500) {
            const QString refusal =
                document
                    .edit({},
                          [&](PipelineEditor& editor) { editAtRandom(editor, document.pipeline(), random); })
                    .value_or(QString());
            QVERIFY2(!refusal.contains("break the file"), qPrintable(refusal));
            CHECK_EQUAL(keysOf(bench.graph().nodes()), keysOf(document.pipeline().indices));
            const PipelineReading whole = readPipeline(document.source());
            QVERIFY(whole.tree && whole.tree->toJson() == document.valueAt({}).toJson());
            QVERIFY(whole.problems == document.reading().problems);
        }
        const std::string last = saved();
        QVERIFY(last != original && last.starts_with("# Which telecom"));
        document.history().setIndex(0);
        CHECK_EQUAL(saved(), original);
        document.history().setIndex(500);
        CHECK_EQUAL(saved(), last);
    }

    void savingKeepsLinksAndPermissionsAndOpeningRunsNothing()
    {
        Workbench bench;
        const fs::path real = bench.box.write("real.yaml", kSmall);
        fs::permissions(real, static_cast<fs::perms>(0640));
        fs::create_symlink(real, bench.box.path("pipeline.yaml"));
        bench.open();
        QVERIFY(bench.shows("a", "Will run"));
        CHECK_EQUAL(bench.box.json({"runs", "list"}), Json::array());

        setRetries(bench.document(), "2");
        QCOMPARE(bench.window().windowTitle(), QString("pipeline • — Trainyard"));
        bench.press("Ctrl+S");
        CHECK_EQUAL(readFile(real), replaced(kSmall, "ran]", "ran], retries: 2"));
        QCOMPARE(fs::status(real).permissions(), static_cast<fs::perms>(0640));
        QCOMPARE(bench.window().windowTitle(), QString("pipeline — Trainyard"));
        CHECK_CONTAINS(errorOf([&] { bench.document().saveAs(bench.box.path("absent/pipeline.yaml")); }),
                       "Cannot save");
        CHECK_EQUAL(bench.document().file().native(), bench.box.path("pipeline.yaml").native());
    }

    void aChangeMadeOutsideIsReloadedOrShownAsAConflict()
    {
        const Workbench bench(kSmall);
        const fs::path file = bench.box.path("pipeline.yaml");
        replaceFile(file, "steps: [broken");
        QVERIFY(eventually([&] { return bench.graph().nodes().empty(); }));
        replaceFile(file, replaced(kSmall, "touch", "echo"));
        QVERIFY(eventually(
            [&] { return member(bench.valueAt({"steps", "a"}), "run") == Json::array({"echo", "ran"}); }));
        QVERIFY(!bench.document().isModified());

        setRetries(bench.document(), "1");
        writeFile(file, kSmall);
        bench.press("Ctrl+S");
        CHECK_EQUAL(readFile(file), kSmall);
        CHECK_CONTAINS(bench.tab().banner().text().toStdString(), "changed by another program");
        bench.click("Load the file's version");
        CHECK_EQUAL(bench.document().text(), kSmall);
        bench.press("Ctrl+Z");
        CHECK_EQUAL(bench.valueAt({"steps", "a", "retries"}), 1);

        writeFile(file, "# Theirs\n");
        bench.click("Keep my edits");
        bench.press("Ctrl+S");
        CHECK_CONTAINS(readFile(file), "retries: 1");
        fs::remove(file);
        QVERIFY(eventually([&] { return bench.document().isModified(); }));
    }

    void unsavedEditsComeBackAfterACrash()
    {
        Workbench bench(kSmall);
        setRetries(bench.document(), "3");
        bench.press("Ctrl+N");
        bench.canvas().addStep("table.sql");
        const auto draftCount = [] {
            return std::ranges::count(fs::directory_iterator(userDataFolder() / "drafts"), ".json",
                                      [](const auto& entry) { return entry.path().extension(); });
        };
        QVERIFY(eventually([&] { return draftCount() == 2; }));
        QVERIFY(Draft::abandoned().empty());

        bench.restart();
        CHECK_EQUAL(bench.page().findChildren<EditorTab*>().size(), 2);
        bench.open();
        CHECK_EQUAL(bench.valueAt({"steps", "a", "retries"}), 3);
        CHECK_EQUAL(readFile(bench.box.path("pipeline.yaml")), kSmall);
        bench.press("Ctrl+S");
        QVERIFY(eventually([&] { return draftCount() == 1; }));
        QCOMPARE(PipelinesPage::recentFiles(), QStringList{qs(bench.box.path("pipeline.yaml"))});
    }

    void theWelcomePageOpensSamplesAndTemplates()
    {
        const Workbench bench;
        bench.click("Customer churn");
        QVERIFY(eventually([&] { return bench.page().current(); }));
        QVERIFY(bench.shows("register", "Will run"));
        for (const auto* name : {"classification", "regression", "script"}) {
            bench.page().openTemplate(name);
            // All that a template leaves open is the user's own data.
            for (const auto& problem : bench.document().reading().problems)
                QVERIFY2(problem.field == "with.path" || problem.field == "with.target",
                         problem.message.c_str());
            QVERIFY(bench.find("path"));
        }
    }
};

QTEST_MAIN(DocumentTest)
#include "test_document.moc"
