// The Media tab's slider over 10,000 images: the longest stall of the GUI thread, and the window's memory.
// An argument sets another number of images. It exits with 1 if a stall reaches 100 ms, or if the memory
// still grows once Qt's cache of pixmaps is full.
#include "base/clock.h"
#include "media/media_view.h"
#include "support/loggers.h"
#include "support/workbench.h"

#include <QTableView>

#include <fstream>

#include <unistd.h>

using namespace trainyard;

namespace {

constexpr auto kScript = R"py(
import io, os, numpy as np
from PIL import Image
from tensorboardX import SummaryWriter
from tensorboardX.proto.summary_pb2 import Summary
pixels = np.random.default_rng(0).integers(0, 255, (256, 256, 3), "uint8")
with SummaryWriter() as writer:
    for step in range(int(os.environ["IMAGES"])):
        pixels[step % 256] = step // 256
        encoded = io.BytesIO()
        Image.fromarray(pixels if step % 256 else np.invert(pixels, out=pixels)).save(encoded, "JPEG")
        image = Summary.Image(encoded_image_string=encoded.getvalue())
        writer.file_writer.add_summary(Summary(value=[Summary.Value(tag="sample", image=image)]), step)
)py";

void await(const std::function<bool()>& condition)
{
    for (const QDeadlineTimer deadline(60'000); !condition();
         QApplication::processEvents(QEventLoop::WaitForMoreEvents)) {
        if (deadline.hasExpired())
            qFatal("The window did not get there.");
    }
}

double residentMegabytes()
{
    double size = 0;
    double resident = 0;
    std::ifstream("/proc/self/statm") >> size >> resident;
    return resident * static_cast<double>(::sysconf(_SC_PAGESIZE)) / 1e6;
}

} // namespace

int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    const QApplication application(argc, argv);
    const int images = argc > 1 ? QByteArray(argv[1]).toInt() : 10'000;
    const Workbench bench;
    bench.box.runText(
        scriptPipeline(bench.box, loggersPython(bench.box), kScript, phrase("env: {IMAGES: '%1'}", images)));
    bench.click("Runs");
    auto& table = bench.get<QTableView>("Table of runs");
    QTimer pulse;
    pulse.start(1);
    await([&] { return table.model()->rowCount() == 1; });
    table.selectAll();
    bench.get<QTabWidget>("Views of the run");

    double last = now();
    double longest = 0;
    pulse.callOnTimeout([&] { longest = std::max(longest, now() - std::exchange(last, now())); });
    const auto shows = [&](int step) {
        const auto* panel = bench.window().findChild<MediaPanel*>();
        return panel && panel->shownStep() == step;
    };
    double worst = 0;
    const auto report = [&](const char* what, const std::function<void()>& action) {
        const double start = last = now();
        longest = 0;
        action();
        worst = std::max(worst, longest);
        std::printf("  %-36s %6.2f s, longest stall %3.0f ms, %4.0f MB\n", what, now() - start,
                    1000 * longest, residentMegabytes());
    };
    std::printf("%d images of 256 by 256 pixels:\n", images);
    report("open the tab", [&] {
        bench.openRunTab("Media");
        await([&] { return shows(images - 1); });
    });
    auto& slider = bench.get<QSlider>("Training step");
    report("drag over all of them", [&] {
        for (int step = 0; step < images; ++step) {
            slider.setValue(step);
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        await([&] { return shows(images - 1); });
    });
    const double once = residentMegabytes();
    report("show every fifth", [&] {
        for (int step = 0; step < images; step += 5) {
            slider.setValue(step);
            await([&] { return shows(step); });
        }
    });
    return worst < 0.1 && residentMegabytes() < 1.1 * once ? 0 : 1;
}
