// The window's side of watching runs: a chart's frame beside QCustomPlot given the raw points, the delay from
// a logged point to its pixel, and the longest stall of the GUI thread with many large runs.
//
// With a workspace as its argument, it only opens the window on it and leaves when the first chart is drawn.
#include "base/clock.h"
#include "charts/chart_grid.h"
#include "charts/plot.h"
#include "support/tracking.h"
#include "support/workbench.h"

#include <random>

using namespace trainyard;

namespace {

void await(const std::function<bool()>& condition)
{
    QTimer heartbeat;
    heartbeat.start(1);
    for (const QDeadlineTimer deadline(60'000); !condition();
         QApplication::processEvents(QEventLoop::WaitForMoreEvents)) {
        if (deadline.hasExpired())
            qFatal("The window did not get there.");
    }
}

double median(std::vector<double> values)
{
    std::ranges::sort(values);
    return values[values.size() / 2];
}

double frameMilliseconds(QCustomPlot& plot)
{
    std::vector<double> times;
    for (int frame = 0; frame < 21; ++frame) {
        const double start = now();
        plot.replot(QCustomPlot::rpImmediateRefresh);
        times.push_back(1000 * (now() - start));
    }
    return median(times);
}

bool hasTraces(const QWidget& window, const QString& title, std::size_t count)
{
    return std::ranges::any_of(window.findChildren<LiveChart*>(), [&](const LiveChart* chart) {
        const auto& traces = chart->content().traces;
        return chart->isVisible() && chart->look().title == title && traces.size() == count &&
               !traces[0].columns.empty();
    });
}

// Runs that each report `points` of a noisy loss, and ten points of each of `names` other metrics.
void makeRuns(const Sandbox& box, int runs, int points, int names)
{
    std::mt19937 random(1);
    std::normal_distribution<double> noise(0, 0.02);
    for (int run = 0; run < runs; ++run) {
        std::string lines;
        for (int step = 0; step < points; ++step)
            lines += phrase("{\"step\":%1,\"loss\":%2}\n", step,
                            roundedText(0.1 * run + std::exp(-5.0 * step / points) + noise(random)));
        Json others;
        for (int name = 0; name < names; ++name)
            others[phrase("layer%1/weight%2", name / 10, name % 10)] = noise(random);
        for (int step = 0; step < 10 && names > 0; ++step)
            lines += jsonText(others) + "\n";
        box.runText(phrase("version: 1\nname: run%1\nsteps: {train: {uses: command, run: [sh, -c, 'cat "
                           "\"$0\" > \"$TRAINYARD_METRICS\"', %2]}}",
                           run, jsonText(box.write("lines", lines).native())),
                    {"--no-cache"});
    }
}

void selectAll(const Workbench& bench, int runs)
{
    bench.click("Runs");
    auto& table = bench.get<QTableView>("Table of runs");
    await([&] { return table.model()->rowCount() == runs; });
    table.selectAll();
    await([&] { return hasTraces(bench.window(), "loss", static_cast<std::size_t>(runs)); });
}

// Returns how many times as fast the chart is.
double compareFrames()
{
    constexpr int kSeries = 10;
    const Workbench bench;
    makeRuns(bench.box, kSeries, 1'000'000, 0);
    selectAll(bench, kSeries);
    const auto client = clientOf(bench.box);

    Chart ours;
    Plot raw({}, {});
    for (QWidget* widget : std::initializer_list<QWidget*>{&ours, &raw}) {
        widget->resize(1200, 600);
        widget->show();
    }
    auto content = std::make_shared<ChartContent>(ChartContent{0, 999'999});
    for (const auto& shown : bench.get<Chart>("loss").content().traces) {
        const api::ChartData answer = client->call(
            api::drawChart, {{.curves = std::vector{shown.address}, .columns = ours.columnCount()}});
        content->traces.push_back(Trace::of(answer.curves.at(0)));
        content->traces.back().colour = shown.colour;
        QVector<QCPGraphData> points;
        for (const auto& point : client->call(api::readMetric, {shown.address.run, "train", "loss"}))
            points.append({static_cast<double>(point.step), point.value});
        raw.addSeries({})->data()->set(points, true);
    }
    ours.present(content);
    raw.rescaleAxes();
    QApplication::processEvents();
    const double reduced = frameMilliseconds(ours.plot());
    const double plain = frameMilliseconds(raw);
    std::printf(
        "A frame of 10 series of 1,000,000 points: %.1f ms; QCustomPlot with the raw points %.1f ms; %.1fx\n",
        reduced, plain, plain / reduced);
    return plain / reduced;
}

void measureDelay()
{
    const Workbench bench;
    bench.click("Runs");
    bench.box.runText(scriptPipeline(bench.box, "python3", R"py(
import json, os, random, time
time.sleep(2)
for step in range(60):
    with open(os.environ["TRAINYARD_METRICS"], "a") as file:
        print(json.dumps({"step": step, "_time": time.time(), "loss": step}), file=file)
    time.sleep(random.uniform(0.3, 0.5))
)py"),
                      {"--detach"});
    await([&] { return hasTraces(bench.window(), "loss", 1); });
    const Chart& chart = bench.get<Chart>("loss");
    std::map<std::int64_t, double> delays;
    QObject::connect(&chart.plot(), &QCustomPlot::afterReplot, &chart, [&] {
        chart.plot().repaint();
        const TraceColumn& last = chart.content().traces.at(0).columns.back();
        delays.emplace(last.step, 1000 * (now() - last.time));
    });
    await([&] { return delays.contains(59); });
    QObject::disconnect(&chart.plot(), &QCustomPlot::afterReplot, &chart, nullptr);
    std::vector<double> values;
    values.reserve(delays.size());
    for (const auto& delay : delays)
        values.push_back(delay.second);
    std::printf("From a logged point to its pixel: median %.0f ms, longest %.0f ms\n", median(values),
                std::ranges::max(values));
}

void measureStalls()
{
    constexpr int kRuns = 50;
    const Workbench bench;
    makeRuns(bench.box, kRuns, 200'000, 5000);
    await([&, end = now() + 2] { return now() > end; });
    double last = now();
    double longest = 0;
    QTimer pulse;
    pulse.callOnTimeout([&] { longest = std::max(longest, now() - std::exchange(last, now())); });
    pulse.start(1);
    const auto report = [&](const char* what, const std::function<void()>& action) {
        const double start = last = now();
        longest = 0;
        action();
        const double took = now() - start;
        await([&, end = now() + 2] { return now() > end; });
        std::printf("  %-28s done in %5.0f ms, longest stall %3.0f ms\n", what, 1000 * took, 1000 * longest);
    };
    std::printf("50 runs, each with 200,000 points of loss and 5,000 other metrics:\n");
    report("open and select all", [&] { selectAll(bench, kRuns); });
    report("zoom", [&] {
        auto& chart = bench.get<Chart>("loss");
        emit chart.rangeWanted(50'000, 60'000);
        await([&] { return chart.content().to == 60'000; });
        emit chart.wholeRangeWanted();
    });
    report("smooth", [&] { bench.get<QSlider>("Smoothing").setValue(80); });
    report("scroll through the charts", [&] {
        QScrollBar* bar = bench.get<ChartGrid>("Charts").verticalScrollBar();
        for (int stop = 1; stop <= 20; ++stop) {
            bar->setValue(bar->maximum() / 20 * stop);
            await([&, end = now() + 0.1] { return now() > end; });
        }
    });
    report("filter", [&] {
        bench.get<QLineEdit>("Filter charts").setText("layer42/weight7");
        await([&] { return hasTraces(bench.window(), "layer42/weight7", kRuns); });
    });
    report("table of all last values", [&] {
        bench.openRunTab("Parameters");
        await([&, model = bench.get<QTreeView>("Metrics").model()] { return model->rowCount() > 5000; });
    });
}

} // namespace

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM",
            qgetenv("QT_QPA_PLATFORM").isEmpty() ? QByteArray("offscreen") : qgetenv("QT_QPA_PLATFORM"));
    qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    const QApplication application(argc, argv);
    if (argc > 1) {
        MainWindow window(Workspace::locate(argv[1]));
        window.show();
        for (auto* button : window.findChildren<QToolButton*>()) {
            if (button->text() == "Runs")
                button->click();
        }
        await([&] { return hasTraces(window, "loss", 1); });
        window.grab();
        std::_Exit(0);
    }
    const double ratio = compareFrames();
    measureDelay();
    measureStalls();
    return ratio >= 3 ? 0 : 1;
}
