#include "registry/models_page.h"

#include "features/registry/many_versions.h"
#include "registry/lineage_canvas.h"
#include "registry/registry_actions.h"
#include "support/workbench.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QScrollBar>
#include <QTabWidget>

using namespace trainyard;

namespace {

struct Browser : Workbench {
    void add(const std::string& name, const std::string& auc, const Strings& options = {}) const
    {
        box.write("made/weights", auc);
        Strings arguments{"models", "register", name, "made", "--metric", "auc=" + auc};
        arguments.insert(arguments.end(), options.begin(), options.end());
        box.json(arguments);
    }

    QTreeView& list() const { return get<QTreeView>("Model versions"); }
    QString cell(int row, int column) const { return list().model()->index(row, column).data().toString(); }
    QPoint inWindow(const QWidget& widget, QPoint point) const { return widget.mapTo(&window(), point); }

    QPoint placeOf(int row, int column) const
    {
        const QRect area = list().visualRect(list().model()->index(row, column));
        return inWindow(*list().viewport(), {area.left() + 16, area.center().y()});
    }

    [[nodiscard]] bool says(const QString& name, const QString& text) const
    {
        return eventually([&] { return find(name) && get<QLabel>(name).text().contains(text); });
    }

    [[nodiscard]] bool hasAliases(int row, const QString& aliases) const
    {
        return eventually([&] { return cell(row, 1) == aliases; });
    }

    [[nodiscard]] bool announces(const QString& text) const
    {
        return eventually([&] { return models().findChild<Banner*>()->text().contains(text); });
    }

    ModelsPage& models() const { return *window().findChild<ModelsPage*>(); }

    void openTab(int number) const
    {
        const QTabBar& tabs = *get<QTabWidget>("Views of the version").tabBar();
        click(inWindow(tabs, tabs.tabRect(number).center()));
    }

    // From the menu that a right click on the row opens.
    void chooseFor(int row, const QString& text) const
    {
        click(placeOf(row, 0));
        emit list().customContextMenuRequested({5, 5});
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        const auto actions = menu->actions();
        const auto action =
            std::ranges::find_if(actions, [&](const QAction* any) { return any->text().startsWith(text); });
        QVERIFY2(action != actions.end(), qPrintable(text));
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*action).center());
    }
};

} // namespace

class ModelsPageTest : public QObject {
    Q_OBJECT

private slots:
    void aliasesMoveByDragAndMenuAndRollBack()
    {
        const Browser page;
        page.add("m", "0.7", {"--alias", "champion"});
        page.add("m", "0.8");
        page.click("Models");
        QVERIFY(page.says("Shown version", "m@2"));
        page.add("m", "0.9");
        QVERIFY(page.hasAliases(2, "champion, default"));
        QVERIFY(page.says("Shown version", "m@2"));

        page.pull(page.placeOf(2, 1), page.placeOf(0, 0));
        page.press("Esc");
        page.release(page.placeOf(0, 0));
        page.drag(page.placeOf(2, 1), page.placeOf(1, 3));
        QVERIFY(page.hasAliases(1, "champion") && page.announces("m@champion is now m@2."));
        const QWidget& chip = page.get<QWidget>("Alias default");
        page.drag(page.inWindow(chip, chip.rect().center()), page.placeOf(0, 0));
        QVERIFY(page.hasAliases(0, "default") && page.announces("m@default is now m@3."));
        page.click("Roll back to version 1");
        QVERIFY(page.hasAliases(2, "default"));

        page.chooseFor(0, "Move champion here");
        QVERIFY(page.hasAliases(0, "champion"));
        page.chooseFor(0, "Delete this version");
        page.click("Delete");
        QVERIFY(page.announces("in use by the alias 'champion'"));
        page.openTab(3);
        QVERIFY(page.says("Version at that time", "m@3, since"));
        page.click("Roll back champion");
        QVERIFY(page.announces("Move m@champion back to version 2?") && page.hasAliases(0, "champion"));
        page.click("Roll back to version 2");
        QVERIFY(page.hasAliases(1, "champion") && page.says("Version at that time", "m@2, since"));
        CHECK_EQUAL(page.listed(page.get<QTreeWidget>("History of the model")).front(),
                    "champion rolled back from version 3 to 2");
        CHECK_EQUAL(page.box.json({"models", "history", "m@champion"}).size(), 4);
        page.click("Time to look up");
        page.type("2001-01-01");
        QVERIFY(page.says("Version at that time", "No version"));

        page.chooseFor(2, "Another alias");
        page.type("<b>\n");
        QVERIFY(page.announces("'<b>' cannot be an alias"));
        page.chooseFor(0, "Delete this version");
        page.click("Delete");
        QVERIFY(page.says("Count of versions", "2 versions"));
    }

    void versionsAreDescribedFoundExportedAndCompared()
    {
        const Browser page;
        page.box.write("made/model.json", R"({"inputs": [{"name": "age", "type": "number"}]})");
        page.add("a", "0.6");
        page.add("b", "0.7");
        page.add("b", "0.8");
        page.click("Models");
        QVERIFY(page.says("Shown version", "a@1"));
        page.chooseFor(2, "Description and labels");
        page.type("<i>Old</i>");
        page.press("Tab");
        page.type("team=risk\n");
        QVERIFY(eventually([&] { return page.cell(2, 5) == "<i>Old</i> · team=risk"; }));
        page.openTab(1);
        QVERIFY(eventually(
            [&] { return page.get<QTreeView>("Input schema").model()->index(0, 0).data() == "age"; }));

        page.click("Search the versions");
        page.type("auc>");
        QVERIFY(page.says("Count of versions", "needs a number"));
        page.type("0.75");
        QVERIFY(page.says("Count of versions", "1 version") && page.says("Shown version", "b@2"));
        const QWidget& chart = page.get<QWidget>("Chart across versions");
        page.click(page.inWindow(chart, chart.rect().bottomLeft() + QPoint(60, -30)));
        QVERIFY(page.says("Shown version", "b@1") && page.says("Count of versions", "3 versions"));

        auto& actions = *page.models().findChild<RegistryActions*>();
        actions.exportArchive("b@1", qs(page.box.path("b.tar.gz")));
        QVERIFY(page.announces("Wrote b@1"));
        actions.exportOnnx("b@1", qs(page.box.path("b.onnx")));
        QVERIFY(page.announces("cannot write it as ONNX"));
        page.box.json({"models", "delete", "b@1"});
        actions.importArchive(qs(page.box.path("b.tar.gz")));
        QVERIFY(page.says("Shown version", "b@3"));
        actions.registerFolder(qs(page.box.path("made")), "c");
        QVERIFY(page.says("Shown version", "c@1"));

        QVERIFY(!page.find("Compare")->isEnabled());
        page.click(page.placeOf(1, 0));
        page.click(page.placeOf(2, 0), Qt::ControlModifier);
        page.click("Compare");
        QVERIFY(!page.find("Model versions"));
        page.models().showVersion("a@1");
        QVERIFY(page.says("Shown version", "a@1"));
    }

    void theShownVersionFollowsAClickAfterABadSearch()
    {
        const Browser page;
        page.add("m", "0.7");
        page.add("m", "0.8");
        page.click("Models");
        QVERIFY(page.says("Shown version", "m@2"));
        page.get<QLineEdit>("Search the versions").setText("auc>");
        QVERIFY(page.says("Count of versions", "needs a number"));
        page.click(page.placeOf(1, 0));
        QVERIFY(page.says("Shown version", "m@1"));
    }

    void lineageLeadsToADataFileAndOnToItsModels()
    {
        const Browser page;
        page.box.write("data.txt", "rows");
        page.box.write("pipeline.yaml", R"(params: {name: a}
steps:
  data: {uses: file, with: {path: data.txt}}
  train: {uses: command, inputs: {rows: data.file}, outputs: {model: folder}, run: [cp, "${{ inputs.rows }}", "${{ outputs.model }}"]}
  keep: {uses: model.register, inputs: {model: train.model}, with: {name: "${{ params.name }}"}}
)");
        page.box.run();
        page.box.run({"-p", "name=b"});
        page.click("Models");
        QVERIFY(page.says("Shown version", "a@1"));
        page.openTab(2);
        const auto& graph = page.get<LineageCanvas>("Lineage graph");
        for (const auto* label : {"data.txt", "b@1"}) {
            QVERIFY(eventually([&] { return !graph.placeOf(label).isEmpty(); }));
            QApplication::processEvents();
            page.click(page.inWindow(graph, graph.placeOf(label).center()));
        }
        // Until the version's graph is back, the caption already has the text that is awaited below.
        QVERIFY(page.says("Shown version", "b@1") && page.says("About the graph", "Click a file"));
        page.models().findChild<RegistryActions*>()->findModelsFrom(qs(page.box.path("data.txt")));
        QVERIFY(page.says("About the graph", "2 versions came from data.txt."));
        page.click("Back to the version");
        QVERIFY(eventually([&] { return !graph.placeOf("train").isEmpty(); }));
        QApplication::processEvents();
        page.click(page.inWindow(graph, graph.placeOf("train").center()));
        QVERIFY(eventually([&] { return page.find("Views of the run"); }));
    }

    void onlyTheRowsInViewAreFetched()
    {
        const Browser page;
        page.box.trainyard({"engine", "start"});
        addManyVersions(page.box.workspace, 1500);
        page.click("Models");
        QVERIFY(page.says("Shown version", "many@1500"));
        CHECK_EQUAL(page.list().model()->rowCount(), 1500);
        QVERIFY(page.cell(700, 0).isEmpty());
        page.click(page.placeOf(0, 0));
        page.press("End");
        QVERIFY(page.says("Shown version", "many@1") &&
                eventually([&] { return page.cell(1499, 0) == "many@1"; }));
        page.models().showVersion("many@800");
        QVERIFY(page.says("Shown version", "many@800") && page.cell(300, 0).isEmpty());

        const int scrolled = page.list().verticalScrollBar()->value();
        page.add("many", "0.5");
        QVERIFY(page.says("Count of versions", "501"));
        QVERIFY(page.says("Shown version", "many@800"));
        CHECK_EQUAL(page.list().verticalScrollBar()->value(), scrolled);
        QVERIFY(eventually([&] { return page.list().model()->headerData(2, Qt::Horizontal) == "roc_auc"; }));
        const QHeaderView& header = *page.list().header();
        page.click(page.inWindow(header, {header.sectionViewportPosition(2) + 20, 8}));
        QVERIFY(eventually([&] { return page.cell(0, 0) == "many@7"; }));
    }
};

QTEST_MAIN(ModelsPageTest)
#include "test_models_page.moc"
