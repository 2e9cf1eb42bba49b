// What the Models page costs with few and with many versions, in the real window and against a real engine.
// See docs/registry.md.

#include "features/registry/many_versions.h"
#include "registry/models_page.h"
#include "support/workbench.h"

#include <QApplication>
#include <QHeaderView>
#include <QScrollBar>

#include <cstdio>

using namespace trainyard;

namespace {

using Figures = std::map<std::string, double>;

// The median time from the action until the condition holds.
double milliseconds(int repeats, const std::function<void(int)>& action, const std::function<bool(int)>& done)
{
    std::vector<double> times;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        QTest::qWait(300);
        QElapsedTimer clock;
        clock.start();
        action(repeat);
        while (!done(repeat)) {
            if (clock.hasExpired(60'000))
                qFatal("The page did not answer.");
            QApplication::processEvents();
            QThread::usleep(100);
        }
        times.push_back(static_cast<double>(clock.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

Figures measure(int count)
{
    Workbench bench;
    bench.box.trainyard({"engine", "start"});
    addManyVersions(bench.box.workspace, count);
    const auto shows = [&](int version) {
        const auto* title = qobject_cast<QLabel*>(bench.find("Shown version"));
        return title && title->text() == qs(phrase("many@%1", version));
    };

    Figures figures;
    figures["open"] = milliseconds(1, [&](int) { bench.click("Models"); }, [&](int) { return shows(count); });
    auto& list = bench.get<QTreeView>("Model versions");
    auto& search = bench.get<QLineEdit>("Search the versions");
    auto& page = *bench.window().findChild<ModelsPage*>();
    figures["repaint"] = milliseconds(9, [&](int) { page.repaint(); }, [](int) { return true; });
    figures["scroll far"] = milliseconds(
        9, [&](int repeat) { list.verticalScrollBar()->setValue(count / 10 * (repeat + 1) - 9); },
        [&](int) { return list.indexAt({0, 0}).data().isValid(); });
    figures["go to a version"] = milliseconds(
        9, [&](int repeat) { page.showVersion(qs(phrase("many@%1", repeat + 8))); },
        [&](int repeat) { return shows(repeat + 8); });
    figures["sort by a metric"] = milliseconds(
        9, [&](int) { emit list.header()->sectionClicked(2); },
        [&](int repeat) { return shows(7) == (repeat % 2 == 0); });
    figures["type a search"] = milliseconds(
        9, [&](int repeat) { search.setText(qs(phrase("\"trial %1.\" roc_auc>0.4", repeat + 20))); },
        [&](int repeat) { return shows(repeat + 20); });
    return figures;
}

} // namespace

int main(int argc, char** argv)
{
    constexpr double kQuick = 300; // milliseconds
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("QT_QPA_PLATFORM", "offscreen").toUtf8());
    const QApplication application(argc, argv);
    const Figures few = measure(100);
    bool met = true;
    for (const auto& [name, time] : measure(10'000)) {
        std::printf("%-17s 100 versions: %6.1f ms   10,000: %6.1f ms (%.1fx)\n", name.c_str(), few.at(name),
                    time, time / few.at(name));
        met = met && (time <= kQuick || time <= 3 * few.at(name));
    }
    return met ? 0 : 1;
}
