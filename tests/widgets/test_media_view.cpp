#include "media/media_view.h"
#include "support/loggers.h"
#include "support/window_audit.h"
#include "support/workbench.h"

#include <set>

#include <QTableView>

using namespace trainyard;

namespace {

// Each image is of one colour: its red is ten times the step, and its green the run's number.
constexpr auto kScript = R"py(
import numpy as np, os, time
from tensorboardX import SummaryWriter
number = int(os.environ["NUMBER"])
with SummaryWriter() as writer:
    for step in range(0, 6, number):
        writer.add_image("sample", np.full((8, 8, 3), (10 * step, number, 0), "uint8"), step, dataformats="HWC")
    writer.add_text("words", "<b>as typed</b>", 0)
    writer.add_histogram("weights", np.arange(9.0), 0)
    writer.add_audio("sound", np.sin(np.arange(800)), 0, sample_rate=8000)
    while not os.path.exists(os.environ["GO"]):
        time.sleep(0.02)
    writer.add_image("sample", np.full((8, 8, 3), (90, number, 0), "uint8"), 9, dataformats="HWC")
)py";

// The red and green of each picture on the screen, sorted.
Json coloursIn(const Workbench& bench)
{
    std::set<std::pair<int, int>> colours;
    for (const auto* gallery : bench.window().findChild<MediaView*>()->findChildren<QListWidget*>()) {
        if (!gallery->isVisible() || gallery->count() == 0)
            continue;
        const QColor colour = gallery->item(0)->icon().pixmap(8).toImage().pixelColor(1, 1);
        colours.emplace(colour.red(), colour.green());
    }
    return colours;
}

} // namespace

class MediaViewTest : public QObject {
    Q_OBJECT

private slots:
    void runsAreSideBySideUnderOneSlider()
    {
        Workbench bench;
        Sandbox& box = bench.box;
        const auto start = [&](int number) {
            box.runText(scriptPipeline(
                            box, loggersPython(box), kScript,
                            phrase("env: {NUMBER: '%1', GO: %2}", number, jsonText(box.path("go").native()))),
                        {"--detach"});
        };
        start(1);
        start(2);
        bench.click("Runs");
        auto& table = bench.get<QTableView>("Table of runs");
        QVERIFY(eventually([&] { return table.model()->rowCount() == 2; }));
        table.selectAll();
        bench.openRunTab("Media");
        const auto shows = [&](const char* colours) {
            return eventually([&] { return coloursIn(bench) == Json::parse(colours); });
        };
        QVERIFY(shows("[[40, 2], [50, 1]]"));
        box.write("go", "");
        QVERIFY(shows("[[90, 1], [90, 2]]"));
        CHECK_EQUAL(faultsOf(bench.window()).join('\n').toStdString(), "");

        // A run that has nothing at a step shows what it logged before.
        auto& slider = bench.get<QSlider>("Training step");
        QTest::keyClick(&slider, Qt::Key_Home);
        QTest::keyClick(&slider, Qt::Key_Right);
        QVERIFY(shows("[[0, 2], [10, 1]]"));

        auto& names = bench.get<QTreeWidget>("Logged media");
        CHECK_EQUAL(bench.listed(names), Strings{"sample", "sound", "words", "weights"});
        QTest::keyClick(&names, Qt::Key_Down);
        QVERIFY(eventually([&] { return bench.find("Play") != nullptr; }));
        QVERIFY(!bench.get<QListWidget>("Logged items").item(0)->icon().isNull());
        QTest::keyClick(&names, Qt::Key_Down);
        CHECK_EQUAL(bench.get<QPlainTextEdit>("Logged text").toPlainText().toStdString(), "<b>as typed</b>");
        bench.get<QLineEdit>("Filter media").setText("weig");
        QVERIFY(eventually([&] { return bench.find("Logged histogram") != nullptr; }));
    }
};

QTEST_MAIN(MediaViewTest)
#include "test_media_view.moc"
