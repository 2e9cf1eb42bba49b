// The longest stall of the GUI thread, and the window's memory, with a board of 50 charts by 100 runs.
//
// Arguments: the runs, and the steps of each. It exits with 1 if a stall reaches 100 ms, or if scrolling
// through the board again takes more memory.
#include "base/clock.h"
#include "boards/panel_grid.h"
#include "support/sweeps.h"
#include "support/workbench.h"

#include <QScrollBar>
#include <QTableView>

#include <random>

using namespace trainyard;

namespace {

constexpr int kCharts = 50;
constexpr int kMetrics = 40;

void await(const std::function<bool()>& condition)
{
    for (const QDeadlineTimer deadline(120'000); !condition();
         QApplication::processEvents(QEventLoop::WaitForMoreEvents)) {
        if (deadline.hasExpired())
            qFatal("The window did not get there.");
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
}

double residentMegabytes()
{
    const std::string status = readFile("/proc/self/status");
    return std::stod(status.substr(status.find("VmRSS:") + 6)) / 1000;
}

// A fifth of the charts are expressions, and a fifth are smoothed.
void fillWorkspace(const Sandbox& box, int runs, int steps)
{
    std::mt19937 random(1);
    std::normal_distribution<double> noise(0, 0.02);
    std::vector<Json> lines(static_cast<std::size_t>(steps));
    for (int run = 0; run < runs; ++run) {
        for (int step = 0; step < steps; ++step) {
            for (int metric = 0; metric < kMetrics; ++metric)
                lines[static_cast<std::size_t>(step)][phrase("loss%1", metric)] =
                    std::round(1e5 * (0.01 * run + std::exp(-5.0 * step / steps) + noise(random))) / 1e5;
        }
        runReporting(box, lines, {{"seed", run}});
    }
    Json panels = Json::array();
    for (int chart = 0; chart < kCharts; ++chart) {
        const std::string value = phrase(chart % 5 == 1 ? "exp(loss%1) - loss0" : "loss%1", chart % kMetrics);
        panels.push_back({{"values", Strings{value}}, {"smoothing", chart % 5 == 2 ? 0.8 : 0}});
    }
    box.json({"boards", "save", "large", box.write("board.json", jsonText({{"panels", panels}}))});
}

} // namespace

int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    const QApplication application(argc, argv);
    const int runs = argc > 1 ? std::stoi(argv[1]) : 100;
    const int steps = argc > 2 ? std::stoi(argv[2]) : 2000;
    const Workbench bench;
    fillWorkspace(bench.box, runs, steps);

    double last = now();
    double longest = 0;
    double worst = 0;
    QTimer pulse;
    pulse.callOnTimeout([&] { longest = std::max(longest, now() - std::exchange(last, now())); });
    pulse.start(1);
    bench.click("Runs");
    auto& table = bench.get<QTableView>("Table of runs");
    await([&] { return table.model()->rowCount() == runs; });
    bench.openRunTab("Boards");
    auto& grid = bench.get<PanelGrid>("Panels");
    const auto settle = [&] { await([&] { return grid.isSettled(); }); };
    settle();

    const auto report = [&](const char* what, const std::function<void()>& action) {
        const double start = last = now();
        longest = 0;
        action();
        settle();
        const double took = now() - start;
        await([end = now() + 0.3] { return now() > end; });
        worst = std::max(worst, longest);
        std::printf("  %-26s done in %5.0f ms, longest stall %3.0f ms, memory %3.0f MB\n", what, 1000 * took,
                    1000 * longest, residentMegabytes());
        return residentMegabytes();
    };
    const auto scroll = [&] {
        QScrollBar* bar = grid.verticalScrollBar();
        for (int top = 0; top < bar->maximum() + bar->pageStep(); top += bar->pageStep()) {
            bar->setValue(top);
            settle();
        }
    };
    std::printf(
        "A board of %d charts by %d runs, each with %d metrics of %d points (%.0f MB with one run):\n",
        kCharts, runs, kMetrics, steps, residentMegabytes());
    report("select all runs", [&] { table.selectAll(); });
    const auto charts = grid.findChildren<Chart*>();
    if (charts.empty() || std::ssize(charts.back()->content().traces) != runs)
        qFatal("The board does not show all the runs.");
    report("zoom", [&] { emit charts.back()->rangeWanted(steps / 4.0, steps / 2.0); });
    report("resize the window", [&] { bench.window().resize(1270, 790); });
    const double once = report("scroll through all charts", scroll);
    report("again", scroll);
    const double thrice = report("again", scroll);
    return worst < 0.1 && thrice < 1.1 * once ? 0 : 1;
}
