#include "features/comparison/comparing.h"
#include "registry/models_page.h"

#include <QPushButton>

using namespace trainyard;

namespace {

std::string churnTrainedBy(const std::string& trainer, const std::string& aliases = "[]")
{
    return phrase(R"(
name: churn
steps:
  load: {uses: table.read, with: {path: churn.csv}}
  split: {uses: table.split, inputs: {table: load.table}, with: {stratify: churn, seed: 1}}
  train: {inputs: {train: split.train, validation: split.validation}, %1}
  evaluate: {uses: model.evaluate, inputs: {model: train.model, table: split.test}}
  register: {uses: model.register, inputs: {model: train.model, evaluation: evaluate.evaluation}, with: {name: churn, aliases: %2}}
)",
                  trainer, aliases);
}

} // namespace

class PromotionTest : public QObject {
    Q_OBJECT

private slots:
    void threeChurnVersionsAreComparedPromotedAndRolledBack()
    {
        const Workbench bench;
        bench.box.copySample("churn");
        for (const auto& pipeline :
             {churnTrainedBy("uses: train.network, with: {target: churn, hidden: [8], epochs: 1}",
                             "[champion]"),
              churnTrainedBy(
                  "uses: train.network, with: {target: churn, epochs: 5}, "
                  "tune: {trials: 3, space: {learning_rate: {min: 0.001, max: 0.03, scale: log}}}"),
              churnTrainedBy("uses: train.trees, with: {target: churn}")}) {
            bench.box.write("pipeline.yaml", pipeline);
            bench.page().openFile(qs(bench.box.path("pipeline.yaml")));
            QVERIFY(eventually([&] { return bench.document().text() == pipeline; }));
            const std::size_t before = bench.box.json({"models", "list"}).size();
            bench.click("Run");
            QVERIFY(eventually([&] { return bench.box.json({"models", "list"}).size() > before; }));
            bench.box.trainyard({"runs", "wait", "latest"});
            QVERIFY(eventually([&] { return bench.find("Run"); }));
        }

        bench.click("Models");
        const auto& versions = bench.get<QTreeView>("Model versions");
        const auto cell = [&](int row, int column) { return versions.model()->index(row, column); };
        QVERIFY(eventually([&] { return cell(0, 0).data() == "churn@3"; }));
        for (int row = 0; row < 3; ++row)
            bench.click(
                versions.viewport()->mapTo(&bench.window(), versions.visualRect(cell(row, 0)).center()),
                row == 0 ? Qt::NoModifier : Qt::ControlModifier);
        bench.click("Compare");
        const Json verdict = bench.box.json({"models", "compare", "churn@3", "churn@champion"});
        CHECK_EQUAL(verdict.at("verdict"), "better");
        const std::string metrics = cardText(bench, "Metrics");
        for (const auto* version : {"churn@1", "churn@2", "churn@3"})
            CHECK_CONTAINS(metrics, version);

        const Json slices =
            bench.box.json({"models", "compare", "churn@3", "churn@1", "--show", "slices"}).at("slices");
        clickSpot(bench, "Where", 0);
        const Strings worst = cardCells(bench, "Slices, the worst regression first").at(1);
        CHECK_CONTAINS(join(worst), plainText(slices.at(0).at("column")));
        CHECK_EQUAL(worst.at(2), plainText(slices.at(0).at("rows")));

        bench.click("Promote the candidate");
        QVERIFY(eventually(
            [&] { return bench.find("Move the alias") && bench.find("Move the alias")->isEnabled(); }));
        bench.click("Move the alias");
        const auto champion = [&] {
            return bench.box.json({"models", "show", "churn@champion"}).at("version");
        };
        QVERIFY(eventually([&] { return champion() == 3 && !QApplication::activeModalWidget(); }));
        const Json move = bench.box.json({"models", "history", "churn@champion"}).at(0);
        CHECK_EQUAL(move.at("evidence").at("interval"), verdict.at("interval"));

        bench.press("Esc");
        const QTabBar& tabs = *bench.get<QTabWidget>("Views of the version").tabBar();
        bench.click(tabs.mapTo(&bench.window(), tabs.tabRect(tabs.count() - 1).center()));
        QVERIFY(eventually([&] { return cell(0, 1).data().toString().contains("champion"); }));
        bench.click("Roll back champion");
        bench.click("Roll back to version 1");
        QVERIFY(eventually([&] { return cell(2, 1).data().toString().contains("champion"); }));
        CHECK_EQUAL(champion(), 1);
    }
};

QTEST_MAIN(PromotionTest)
#include "test_promotion.moc"
