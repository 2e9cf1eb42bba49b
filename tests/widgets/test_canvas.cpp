#include "editor/step_picker.h"
#include "graph/auto_layout.h"
#include "pipeline/importers/importers.h"
#include "support/workbench.h"

#include <QApplication>
#include <QClipboard>
#include <QMimeData>
#include <QSvgRenderer>

#include <random>

using namespace trainyard;

namespace {

constexpr auto kPipeline = R"(version: 1
steps:
  load: {uses: table.read, with: {path: rows.csv}}
  split: {uses: table.split, inputs: {table: load.table}}
  train: {uses: train.network, inputs: {train: split.train}, with: {target: y}}
  check: {uses: table.validate}
layout: {load: [0, 0], split: [448, 0], train: [672, 0], check: [224, 224]}
)";

Strings offeredSteps(const Workbench& bench)
{
    const QWidget* popup = QApplication::activePopupWidget();
    return popup ? bench.listed(*popup->findChild<QTreeWidget*>()) : Strings();
}

} // namespace

class CanvasTest : public QObject {
    Q_OBJECT

private slots:
    void fittingPortsLightUpAndARefusalSaysWhy()
    {
        const Workbench bench(kPipeline);
        bench.pull(bench.at({"split", "test", true}), bench.at({"check", "table"}));
        QCOMPARE(bench.graph().emphasisOf({"train", "validation"}), GraphScene::Emphasis::Lit);
        QCOMPARE(bench.graph().emphasisOf({"load", "file"}), GraphScene::Emphasis::Dimmed);
        bench.release(bench.at({"check", "table"}));
        CHECK_EQUAL(bench.valueAt({"steps", "check", "inputs", "table"}), "split.test");

        const std::string before = bench.document().text();
        bench.drag(bench.at({"train", "model", true}), bench.at({"check", "table"}));
        CHECK_CONTAINS(bench.canvas().hint().toStdString(), "takes table, but train.model gives model");
        bench.drag(bench.at({"check", "table", true}), bench.at({"split", "table"}));
        CHECK_CONTAINS(bench.canvas().hint().toStdString(), "cycle: split already feeds check");
        CHECK_EQUAL(bench.document().text(), before);
    }

    void aWireIsMovedOrRemovedByItsInputEnd()
    {
        const Workbench bench(kPipeline);
        bench.drag(bench.at({"train", "train"}), bench.at({"train", "validation"}));
        CHECK_EQUAL(bench.valueAt({"steps", "train", "inputs"}), {{"validation", "split.train"}});
        bench.drag(bench.at({"train", "validation"}), bench.at(QPointF(640, 300)));
        CHECK_EQUAL(bench.valueAt({"steps", "train", "inputs"}), nullptr);
        bench.click(bench.at(QPointF(300, 56)));
        bench.press("Del");
        CHECK_EQUAL(bench.valueAt({"steps", "split", "inputs"}), nullptr);
    }

    void aWireDroppedOnEmptyCanvasOffersOnlyWhatFits()
    {
        const Workbench bench(kPipeline);
        bench.drag(bench.at({"train", "model", true}), bench.at(QPointF(600, 280)));
        CHECK_EQUAL(offeredSteps(bench),
                    {"model.evaluate", "predictions.evaluate", "model.gate", "model.predict",
                     "model.register", "command", "bucket.export", "group", "one_of"});
        bench.type("reg\n");
        CHECK_EQUAL(bench.valueAt({"steps", "register", "inputs"}), {{"model", "train.model"}});
        CHECK_EQUAL(bench.graph().selectedStep(), "register");
    }

    void aNodeDroppedOnAWireIsInsertedInOneUndoStep()
    {
        const Workbench bench(kPipeline);
        bench.drag(bench.titleOf("check"), bench.at(QPointF(317, 19)));
        CHECK_EQUAL(bench.valueAt({"steps", "check", "inputs", "table"}), "load.table");
        CHECK_EQUAL(bench.valueAt({"steps", "split", "inputs", "table"}), "check.table");
        CHECK_EQUAL(bench.valueAt({"layout", "check"}), {224, 0});
        bench.press("Ctrl+Z");
        CHECK_EQUAL(bench.document().text(), kPipeline);
        QCOMPARE(bench.graph().node("check")->pos(), QPointF(224, 224));
    }

    void droppedStepsAndFilesArriveConfigured()
    {
        const Workbench bench(kPipeline);
        QMimeData step;
        step.setData(kStepMimeType, "table.sql");
        bench.drop(step, bench.at(QPointF(310, 56)));
        CHECK_EQUAL(bench.valueAt({"steps", "sql", "inputs"}), {{"load", "load.table"}});
        CHECK_EQUAL(bench.valueAt({"steps", "split", "inputs", "table"}), "sql.table");

        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(bench.box.write("2024 sales.tsv", "").c_str()),
                       QUrl::fromLocalFile(bench.box.write("src/fit.py", "").c_str())});
        bench.drop(files, bench.at(QPointF(600, 250)));
        CHECK_EQUAL(bench.valueAt({"steps", "2024_sales"}),
                    Json::parse(R"({"uses": "table.read", "with": {"path": "2024 sales.tsv"}})"));
        CHECK_EQUAL(
            bench.valueAt({"steps", "fit"}),
            Json::parse(R"({"uses": "command", "code": ["src/fit.py"], "run": ["python3", "src/fit.py"]})"));
    }

    void aRubberBandSelectionIsCopiedAsYamlAndPasted()
    {
        const Workbench bench(kPipeline);
        bench.drag(bench.at(QPointF(420, 200)), bench.at(QPointF(800, 30)));
        CHECK_EQUAL(bench.graph().selectedSteps(), Strings{"split", "train"});
        bench.press("Ctrl+C");
        CHECK_CONTAINS(QApplication::clipboard()->text().toStdString(),
                       "steps:\n  split: {uses: table.split");
        bench.press("Ctrl+V");
        CHECK_EQUAL(bench.valueAt({"steps", "train_2", "inputs", "train"}), "split_2.train");
        bench.press("Ctrl+D");
        CHECK_EQUAL(bench.graph().selectedSteps(), Strings{"split_3", "train_3"});
        bench.press("Del");
        CHECK_EQUAL(bench.graph().nodes().size(), 6);
    }

    void everythingWorksByKeyboard()
    {
        Workbench bench;
        bench.box.write("rows.csv", "");
        bench.box.write("pipeline.yaml", kPipeline);
        bench.open();
        bench.press("Right");
        CHECK_EQUAL(bench.graph().selectedStep(), "load");
        bench.press("F2");
        bench.type("source\n");
        CHECK_EQUAL(bench.valueAt({"steps", "split", "inputs", "table"}), "source.table");
        bench.press("Alt+Up");
        bench.press("Shift+Down");
        bench.press("Ctrl+[");
        CHECK_EQUAL(
            bench.valueAt({"layout"}),
            Json::parse(R"({"source": [0, -16], "split": [448, 0], "train": [672, 0], "check": [0, 224]})"));

        bench.press("Ctrl+F");
        bench.type("che\n");
        bench.press("F8");
        bench.type("source.t");
        CHECK_EQUAL(bench.valueAt({"steps", "check", "inputs", "table"}), "source.table");
        for (int pane = 0; pane < 2; ++pane)
            bench.press("F6");
        bench.type("gate\n");
        bench.press("Tab");
        bench.type("eval\n");
        CHECK_EQUAL(bench.graph().selectedStep(), "evaluate");
        QVERIFY(bench.graph().node("gate"));
    }

    void aFrameIsTitledAndCarriesItsNodes()
    {
        const Workbench bench(kPipeline);
        bench.click(bench.titleOf("check"));
        bench.press("Ctrl+G");
        bench.type("<b>Later: maybe</b>\n");
        const Json frame = bench.valueAt({"frames", "<b>Later: maybe</b>"});
        CHECK_EQUAL(Json({frame[0], frame[1]}), {208, 176});
        bench.drag(bench.at(QPointF(300, 190)), bench.at(QPointF(460, 206)));
        CHECK_EQUAL(bench.valueAt({"layout", "check"}), {384, 240});
        bench.press("Ctrl+L");
        CHECK_EQUAL(
            bench.graph().frames().begin()->second->framedNodes().contains(bench.graph().node("check")),
            true);
        bench.press("Ctrl+X");
        CHECK_EQUAL(bench.valueAt({"frames"}), nullptr);
        bench.press("Ctrl+V");
        CHECK_EQUAL(keysOf(bench.graph().frames()), {"<b>Later: maybe</b>"});
        QVERIFY(bench.graph().node("check"));
    }

    void undoingTheFirstMoveOfAFileWithoutLayoutMovesTheNodeBack()
    {
        const Workbench bench("steps: {a: {uses: file}}");
        bench.drag(bench.titleOf("a"), bench.titleOf("a") + QPoint(96, 64));
        QCOMPARE(bench.graph().node("a")->pos(), QPointF(96, 64));
        bench.press("Ctrl+Z");
        QCOMPARE(bench.graph().node("a")->pos(), QPointF());
    }

    void aWireGoesAroundANodeInItsWay()
    {
        const Workbench bench(replaced(kPipeline, "[224, 224]", "[224, 0]"));
        const WireItem* wire = *bench.graph().node("load")->wires.begin();
        QVERIFY(!wire->shape().intersects(bench.graph().node("check")->sceneBody()));
    }

    void automaticLayoutOverlapsNothingAndFlowsRight()
    {
        std::mt19937 random(6);
        for (int round = 0; round < 50; ++round) {
            std::string text = "steps:\n";
            for (int step = 0; step < 30; ++step) {
                Strings inputs;
                for (auto count = step == 0 ? 0 : random() % 3; count > 0; --count)
                    inputs.push_back(phrase("i%1: s%2.o", count, random() % static_cast<unsigned>(step)));
                text += phrase("  s%1: {uses: command, run: [x], outputs: {o: file}, inputs: {%2}}\n", step,
                               join(inputs));
            }
            const Pipeline pipeline = requireValid(readPipeline({text}), "");
            const Positions places = automaticLayout(pipeline);
            QList<QRectF> bodies;
            for (const auto& step : pipeline.steps) {
                const QRectF body =
                    NodeShape(step).body().translated(places.at(step.id).x, places.at(step.id).y);
                QVERIFY(std::ranges::none_of(bodies,
                                             [&](const QRectF& other) { return other.intersects(body); }));
                bodies << body;
                for (const auto& input : step.inputs)
                    QVERIFY(places.at(input.second.step).x < body.x());
            }
        }
    }

    void theMinimapAppearsWhenNeededAndTheGraphExports()
    {
        const Workbench bench(kPipeline);
        QVERIFY(!bench.find("Minimap"));
        for (int step = 0; step < 3; ++step)
            bench.press("Ctrl+=");
        QVERIFY(bench.find("Minimap"));
        bench.press("Ctrl+0");
        QVERIFY(!bench.find("Minimap"));

        bench.canvas().exportPicture(bench.box.path("graph.png").c_str());
        bench.canvas().exportPicture(bench.box.path("graph.svg").c_str());
        const QImage picture(bench.box.path("graph.png").c_str());
        QVERIFY(picture.width() > 1600);
        QCOMPARE(picture.pixelColor(400, 100), Theme::colours().raised);
        QVERIFY(QSvgRenderer(qs(bench.box.path("graph.svg"))).isValid());
        CHECK_CONTAINS(readFile(bench.box.path("graph.svg")), ">train.network<");
    }
};

QTEST_MAIN(CanvasTest)
#include "test_canvas.moc"
