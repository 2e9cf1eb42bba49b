// What a frame and an opening cost on a small and on a large graph, in the real window. See
// docs/benchmarks.md.

#include "benchmarks/chains.h"
#include "support/workbench.h"

#include <QApplication>

#include <cstdio>

using namespace trainyard;

namespace {

struct Figures {
    double opening, panning, dragging, dropping;
};

// The median, with all that the action leaves for the event loop, painting included.
double milliseconds(int repeats, const std::function<void(int)>& action)
{
    std::vector<double> times;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        QElapsedTimer clock;
        clock.start();
        action(repeat);
        for (int pass = 0; pass < 3; ++pass)
            QApplication::processEvents();
        times.push_back(static_cast<double>(clock.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

Figures measure(int steps, double zoom)
{
    Workbench bench;
    Figures figures{};
    for (int copy = 0; copy < 5; ++copy)
        bench.box.write(phrase("%1.yaml", copy), chains(steps));
    figures.opening = milliseconds(
        5, [&](int copy) { bench.window().openFile(qs(bench.box.path(phrase("%1.yaml", copy)))); });
    for (auto* tab : bench.page().findChildren<EditorTab*>()) {
        if (!eventually([&] { return tab->session().plan().contains("s0"); }))
            qFatal("No plan arrived.");
    }
    bench.canvas().zoomBy(zoom / bench.canvas().zoom());
    bench.canvas().lookAt(bench.graph().node("s24")->sceneBody().center());

    const QPoint start = bench.titleOf("s24");
    const auto sweep = [&](int frame) {
        QTest::mouseMove(bench.window().windowHandle(),
                         start + QPoint(16, 8) * (std::abs(frame % 10 - 5) + 1));
    };
    bench.pull(start, start, Qt::MiddleButton);
    // Scrolling repaints only a strip; the whole view is what a frame can cost.
    figures.panning = milliseconds(200, [&](int frame) {
        sweep(frame);
        bench.canvas().viewport()->update();
    });
    QTest::mouseMove(bench.window().windowHandle(), start);
    bench.release(start, Qt::MiddleButton);
    bench.pull(start, start);
    figures.dragging = milliseconds(200, sweep);
    figures.dropping = milliseconds(1, [&](int) { bench.release(start + QPoint(80, 40)); });
    if (!bench.document().isModified())
        qFatal("The node was not dragged.");
    return figures;
}

} // namespace

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("QT_QPA_PLATFORM", "offscreen").toUtf8());
    const QApplication application(argc, argv);
    bool met = true;
    for (const double zoom : {1.0, 0.5}) {
        const Figures small = measure(50, zoom);
        for (const int steps : {50, 500, 2000}) {
            const Figures figures = steps == 50 ? small : measure(steps, zoom);
            std::printf("zoom %.1f, %4d nodes: pan %.2f ms (%.1fx), drag %.2f ms (%.1fx), drop %.0f ms, open "
                        "%.0f ms\n",
                        zoom, steps, figures.panning, figures.panning / small.panning, figures.dragging,
                        figures.dragging / small.dragging, figures.dropping, figures.opening);
            met = met && figures.panning <= 3 * small.panning && figures.dragging <= 3 * small.dragging;
        }
    }
    return met ? 0 : 1;
}
