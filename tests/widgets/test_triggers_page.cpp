#include "runs/runs_page.h"
#include "support/workbench.h"

#include <QClipboard>
#include <QLineEdit>

using namespace trainyard;

namespace {

constexpr auto kPipeline = R"(version: 1
params: {when: "", rate: 1}
steps:
  own: {uses: file, with: {path: pipeline.yaml}}
)";

void setText(const Workbench& bench, const QString& field, const std::string& text)
{
    bench.get<QLineEdit>(field).setFocus();
    bench.press("Ctrl+A");
    bench.type(text);
}

void choose(const Workbench& bench, const QString& field, const QString& text)
{
    bench.get<QComboBox>(field).setCurrentText(text);
}

bool says(const Workbench& bench, const QString& label, const QString& part)
{
    return eventually([&] { return bench.get<QLabel>(label).text().contains(part); });
}

bool lastOutcomeIs(const Workbench& bench, const QString& word)
{
    return eventually([&] {
        const QTreeWidgetItem* newest = bench.get<QTreeWidget>("Trigger history").topLevelItem(0);
        return newest && newest->text(1) == word;
    });
}

} // namespace

class TriggersPageTest : public QObject {
    Q_OBJECT

private slots:
    void aScheduleIsMadeRunPausedAndEdited()
    {
        const Workbench bench(kPipeline);
        bench.press("Ctrl+6");
        bench.click("New trigger");
        bench.type("<b>yearly");
        setText(bench, "Cron expression", "30 26 1 1 *");
        QVERIFY(says(bench, "Next times", "hour goes from 0 to 23"));
        setText(bench, "Cron expression", "30 6 1 1 *");
        bench.get<QLineEdit>("Time zone").setText("Asia/Tokyo");
        QCOMPARE(bench.get<QLabel>("Next times").text().count("-01-01 06:30 +09:00"), 5);
        choose(bench, "Origin of when", "The event's date");
        setText(bench, "Value of rate", "0.5");
        bench.click("Save the trigger");
        QVERIFY(says(bench, "Why it was not saved", "cannot be a name"));
        setText(bench, "Trigger name", "yearly");
        bench.click("Save the trigger");

        bench.click("Run now");
        QVERIFY(lastOutcomeIs(bench, "Succeeded"));
        const Json run = bench.box.json({"runs", "show", "latest"});
        CHECK_EQUAL(Json({run["params"]["rate"], plainText(run["params"]["when"]).size()}),
                    Json::array({0.5, 10}));
        bench.click("Pause");
        QVERIFY(eventually(
            [&] { return bench.get<QTreeWidget>("All triggers").topLevelItem(0)->text(1) == "Paused"; }));

        Json expected = bench.box.json({"triggers", "show", "yearly"});
        bench.click("Edit");
        choose(bench, "While a run is going", "Start another beside it");
        bench.click("Save the trigger");
        QVERIFY(says(bench, "Overlap", "side by side"));
        expected["overlap"] = "allow";
        CHECK_EQUAL(bench.box.json({"triggers", "show", "yearly"}), expected);

        bench.click("Show the run");
        QVERIFY(eventually([&] { return bench.window().findChild<RunsPage*>()->isVisible(); }));
    }

    void aWebhookShowsItsSecretAndWhyARunCouldNotStart()
    {
        const Workbench bench(kPipeline);
        bench.press("Ctrl+6");
        bench.click("New trigger");
        bench.type("hook");
        choose(bench, "Starts", "When a webhook is called");
        bench.click("Save the trigger");
        bench.click("Copy the secret");
        fs::rename(bench.box.path("pipeline.yaml"), bench.box.path("away.yaml"));
        bench.box.execute("curl", {"-s", "--noproxy", "*", "-d", "", "--oauth2-bearer",
                                   QGuiApplication::clipboard()->text().toStdString(),
                                   bench.get<QLabel>("Address").text().toStdString()});
        QVERIFY(lastOutcomeIs(bench, "Could not start"));
        QVERIFY(says(bench, "What became of the event", "No such file"));
        fs::rename(bench.box.path("away.yaml"), bench.box.path("pipeline.yaml"));
        bench.click("Try again");
        QVERIFY(lastOutcomeIs(bench, "Succeeded"));

        bench.box.json({"triggers", "delete", "hook"});
        QVERIFY(eventually([&] { return !bench.find("All triggers"); }));
    }
};

QTEST_MAIN(TriggersPageTest)
#include "test_triggers_page.moc"
