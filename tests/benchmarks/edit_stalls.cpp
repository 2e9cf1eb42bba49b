// How long an edit of a pipeline of 2,000 nodes stalls the window, beside the time of reading its whole text.
// It exits with 1 if the median for any kind of edit reaches 50 ms. See docs/benchmarks.md.

#include "benchmarks/chains.h"
#include "editor/source_editor.h"
#include "editor/step_picker.h"
#include "pipeline/importers/importers.h"
#include "support/workbench.h"

#include <QApplication>
#include <QMimeData>

#include <cstdio>

using namespace trainyard;

namespace {

constexpr int kRepeats = 5;

struct Stall {
    double wall = 0;
    double cpu = 0; // of the window's thread, which other programs do not lengthen
};

Stall timed(const std::function<void()>& action)
{
    const auto read = [](clockid_t clock) {
        timespec time{};
        ::clock_gettime(clock, &time);
        return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
    };
    const Stall start{read(CLOCK_MONOTONIC), read(CLOCK_THREAD_CPUTIME_ID)};
    action();
    return {read(CLOCK_MONOTONIC) - start.wall, read(CLOCK_THREAD_CPUTIME_ID) - start.cpu};
}

// The longest of the edit with its repaint, and each turn of the event loop until its plan has been shown.
Stall longestStall(const Workbench& bench, const std::function<void()>& edit)
{
    const std::string before = bench.document().text();
    int changes = 0;
    const QObject listener;
    QObject::connect(&bench.tab().session(), &RunSession::changed, &listener, [&] { ++changes; });
    Stall longest = timed([&] {
        edit();
        QApplication::processEvents();
    });
    // Typed text is taken after a pause.
    const auto isPending = [&] { return changes == 1 || bench.document().text() == before; };
    const QDeadlineTimer most(30'000);
    for (const QDeadlineTimer least(400); isPending() || !least.hasExpired(); QThread::msleep(1)) {
        if (most.hasExpired())
            qFatal("Nothing was edited, or no plan arrived.");
        const Stall turn = timed([] {
            QApplication::processEvents();
            QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        });
        longest = {std::max(longest.wall, turn.wall), std::max(longest.cpu, turn.cpu)};
    }
    return longest;
}

} // namespace

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("QT_QPA_PLATFORM", "offscreen").toUtf8());
    const QApplication application(argc, argv);
    const Workbench bench(chains(2000));
    if (!eventually([&] { return bench.tab().session().plan().contains("s0"); }))
        qFatal("No plan arrived.");
    Canvas& canvas = bench.canvas();
    PipelineDocument& document = bench.document();
    std::printf("Reading the whole text: %.0f ms\n", timed([&] { readPipeline(document.source()); }).cpu);

    bool met = true;
    const auto measure = [&](const char* name, const std::function<void(const std::string&)>& edit) {
        static int chain = 100;
        std::vector<Stall> stalls;
        for (int repeat = 0; repeat < kRepeats; ++repeat) {
            const std::string step = phrase("s%1", 10 * chain++);
            canvas.setFocus();
            canvas.reveal(step);
            if (!eventually([&] { return bench.get<QLineEdit>("Step name").text().toStdString() == step; }))
                qFatal("The step's form did not come.");
            QApplication::processEvents();
            stalls.push_back(longestStall(bench, [&] { edit(step); }));
        }
        std::ranges::sort(stalls, {}, &Stall::cpu);
        const double cpu = stalls[kRepeats / 2].cpu;
        std::ranges::sort(stalls, {}, &Stall::wall);
        std::printf("%-16s median %.0f ms (%.0f ms of CPU), longest %.0f ms\n", name,
                    stalls[kRepeats / 2].wall, cpu, stalls.back().wall);
        met = met && stalls[kRepeats / 2].wall < 50;
    };
    measure("Move", [&](const std::string&) { bench.press("Alt+Down"); });
    measure("Change a field", [&](const std::string& step) {
        document.edit(
            {}, [&](PipelineEditor& editor) { editor.setValue({"steps", step, "retries"}, yamlPlain("2")); });
    });
    measure("Connect", [&](const std::string& step) {
        document.edit({}, [&](PipelineEditor& editor) { editor.connect({"s0", "o", true}, {step, ""}); });
    });
    measure("Rename", [&](const std::string& step) { canvas.renameStep(step, step + "x"); });
    measure("Delete", [&](const std::string&) { canvas.removeSelection(); });
    measure("Undo", [&](const std::string&) { document.history().undo(); });
    measure("Add a step", [&](const std::string&) { canvas.addStep("command"); });
    measure("Insert on a wire", [&](const std::string& step) {
        QMimeData dragged;
        dragged.setData(kStepMimeType, "one_of");
        bench.drop(dragged, bench.at(PortRef{step, "o", true}) + QPoint(24, 0));
    });
    bench.tab().toggleCode();
    auto& text = bench.get<SourceEditor>("Pipeline text");
    measure("Type in the text", [&](const std::string& step) {
        text.insertAt("    retries: 1\n", document.pipeline().find(step)->place.line, 0);
    });
    return met ? 0 : 1;
}
