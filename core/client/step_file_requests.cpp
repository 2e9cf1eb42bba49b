#include "client/step_files.h"

#include "base/paths.h"
#include "protocol/depot_wire.h"

#include <QByteArray>

#include <array>

#include <fcntl.h>
#include <sys/stat.h>

namespace trainyard {
namespace {

std::string exactPathOf(const api::StepFile& file)
{
    return file.pathHex.empty() ? file.path : QByteArray::fromHex(file.pathHex.c_str()).toStdString();
}

} // namespace

void copyStepFiles(EngineClient& client, const api::StepRef& step, std::vector<api::StepFile> files,
                   const fs::path& folder)
{
    fs::create_directories(folder);
    // Links come last, so that nothing is written through one.
    std::ranges::stable_sort(files, {}, [](const api::StepFile& file) { return file.link.has_value(); });
    Strings links;
    for (const auto& file : files) {
        const std::string name = exactPathOf(file);
        const fs::path destination = pathInside(folder, name);
        if (isWithinAny(name, links))
            continue;
        fs::create_directories(destination.parent_path());
        const TemporaryPath draft(destination.parent_path());
        if (file.link) {
            fs::create_symlink(*file.link, draft.path());
            links.push_back(name);
        } else {
            const auto copy = openFile(draft.path(), O_WRONLY | O_CREAT | O_EXCL,
                                       file.executable.value_or(false) ? 0777 : 0666);
            client.stream(callOf(api::getStepFile, {step.run, step.step, name}), [&](std::string_view bytes) {
                writeAll(copy, bytes, destination);
                return true;
            });
            // Scripts find their latest checkpoint by its modification time.
            const timespec time{file.modified, 0};
            ::futimens(copy.get(), std::array{time, time}.data());
        }
        fs::rename(draft.path(), destination);
    }
}

} // namespace trainyard
