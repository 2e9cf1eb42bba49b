#include "features/comparison/customers.h"
#include "shell/language.h"
#include "shell/manual_view.h"
#include "support/window_audit.h"
#include "support/workbench.h"

#include <QMenuBar>
#include <QSettings>
#include <QSignalSpy>
#include <QTextBlock>

using namespace trainyard;

namespace {

constexpr auto kOneStep = "name: one\nsteps:\n  a: {uses: command, run: ['true']}\n";

void choose(const Workbench& bench, const QString& text)
{
    for (const QAction* title : bench.window().menuBar()->actions()) {
        for (QAction* action : title->menu()->actions()) {
            if (action->text() == text)
                action->trigger();
        }
    }
}

Strings tabTitles(const Workbench& bench)
{
    const auto& tabs = *bench.page().findChild<QTabWidget*>();
    Strings titles;
    for (int tab = 0; tab < tabs.count(); ++tab)
        titles.push_back(tabs.tabText(tab).toStdString());
    return titles;
}

} // namespace

class FirstMinutesTest : public QObject {
    Q_OBJECT

private slots:
    void aTemplateAsksForTheTableAndTheTargetAndRuns_data()
    {
        QTest::addColumn<QString>("target");
        QTest::newRow("Classification") << "churn";
        QTest::newRow("Regression") << "spend";
    }

    void aTemplateAsksForTheTableAndTheTargetAndRuns()
    {
        QFETCH(const QString, target);
        const Workbench bench;
        bench.click(QTest::currentDataTag());
        bench.click("Create and run");
        QVERIFY(bench.get<QLabel>("What is missing").text().contains("Choose a file"));
        bench.get<QLineEdit>("Table").setText(qs(bench.box.write("credit 2.csv", customersCsv(0, 600))));
        auto& columns = bench.get<QComboBox>("Column to predict");
        QVERIFY(eventually([&] { return columns.count() == 9; }));
        columns.setCurrentText("nothing");
        bench.click("Create and run");
        QVERIFY(bench.get<QLabel>("What is missing").text().contains("one of the table's columns"));
        columns.setCurrentText(target);
        bench.click("Create and run");
        QVERIFY(bench.shows("register", "Succeeded"));
        QVERIFY(bench.tab().session().problems().empty());
        CHECK_EQUAL(
            bench.box.json({"models", "show", "credit-2@champion"}).at("schema").at("target").at("name"),
            target.toStdString());
        bench.document().saveAs(bench.box.path("loans.yaml"));
        QCOMPARE(bench.page().currentTitle(), "loans.yaml");
    }

    void tabsPanesAndThePageComeBack()
    {
        Workbench bench;
        for (const auto* name : {"a.yaml", "edited.yaml", "closed.yaml", "gone.yaml", "b.yaml"}) {
            bench.window().openFile(qs(bench.box.write(name, kOneStep)));
            if (name[0] == 'e')
                bench.document().replaceText("edit", std::string(kOneStep) + "# more\n");
            if (name[0] == 'c')
                bench.page().closeCurrent();
        }
        bench.window().openFile(qs(bench.box.path("a.yaml")));
        choose(bench, "Inspector");
        QVERIFY(bench.tab().inspector().isHidden());
        bench.click("Models");
        bench.window().close();
        fs::remove(bench.box.path("gone.yaml"));

        bench.restart();
        QVERIFY(bench.find("Search the versions"));
        CHECK_EQUAL(tabTitles(bench), {"Welcome", "a.yaml", "edited.yaml •", "b.yaml"});
        QCOMPARE(bench.page().currentTitle(), "a.yaml");
        bench.click("Pipelines");
        QVERIFY(bench.tab().inspector().isHidden() && bench.tab().panel().isVisible());
        QVERIFY2(bench.window().minimumSizeHint().width() <= 800,
                 qPrintable(QString::number(bench.window().minimumSizeHint().width())));
    }

    void aLinkOpensItsRun()
    {
        const Workbench bench;
        Strings runs;
        for (const char* name : {"first", "second"}) {
            bench.box.write("pipeline.yaml", replaced(kOneStep, "one", name));
            runs.push_back(bench.box.run().at("id"));
        }
        bench.window().openLink(qs("trainyard://runs/" + runs.front()));
        QVERIFY(eventually([&] {
            return std::ranges::any_of(bench.window().findChildren<QLabel*>(), [&](const QLabel* label) {
                return label->isVisible() && label->text().contains(qs(runs.front()).left(8));
            });
        }));
    }

    void settingsAreKeptAndALanguageOpensTheWindowAnew()
    {
        Workbench bench(kOneStep);
        const QSignalSpy reopening(&bench.window(), &MainWindow::reopeningWanted);
        bench.click("Settings");
        bench.get<QComboBox>("Theme").setCurrentText("Light");
        bench.get<QAbstractButton>("Open the last tabs again at the start").setChecked(false);
        QCOMPARE(faultsOf(*QApplication::activeModalWidget()), QStringList());
        bench.click("Apply");
        QVERIFY(!Theme::instance().isDark() && reopening.isEmpty());
        choose(bench, "Settings…");
        auto& language = bench.get<QComboBox>("Language");
        language.setCurrentIndex(language.findData("de"));
        bench.click("Apply");
        QCOMPARE(reopening.size(), 1);
        QCOMPARE(QSettings().value(Language::kSetting), "de");
        bench.restart();
        QVERIFY(!Theme::instance().isDark());
        CHECK_EQUAL(tabTitles(bench), Strings{"Welcome"});
    }

    void helpHasTheManualTheShortcutsAndTheVersion()
    {
        const Workbench bench;
        choose(bench, "Manual");
        auto& manual = bench.get<ManualView>("Manual");
        manual.setSource(QUrl("window.md#saving"));
        QCOMPARE(manual.textCursor().block().text(), "Saving");
        choose(bench, "Keyboard shortcuts");
        const QAbstractItemModel& keys = *bench.get<QTreeView>("Keyboard shortcuts").model();
        const auto found = keys.match(keys.index(0, 2), Qt::DisplayRole, "Ctrl+R", 1, Qt::MatchExactly);
        QCOMPARE(found.value(0).siblingAtColumn(1).data(), "Run");
        choose(bench, "About Trainyard");
        QVERIFY(bench.get<QLabel>("About Trainyard").text().contains(qs(bench.box.workspace.filename())));
    }
};

QTEST_MAIN(FirstMinutesTest)
#include "test_first_minutes.moc"
