#include "client/step_files.h"

#include "base/paths.h"
#include "protocol/depot_wire.h"

#include <QByteArray>

#include <array>

#include <fcntl.h>
#include <sys/stat.h>

namespace trainyard {
namespace {

std::string exactPathOf(const Json& file)
{
    return file.contains("path_hex")
               ? QByteArray::fromHex(plainText(file.at("path_hex")).c_str()).toStdString()
               : plainText(file.at("path"));
}

} // namespace

Json listStepFiles(EngineClient& client, const std::string& run, const std::string& step)
{
    return client.call({.path = {"runs", run, "steps", step, "files"}});
}

void copyStepFiles(EngineClient& client, const std::string& run, const std::string& step, const Json& files,
                   const fs::path& folder)
{
    fs::create_directories(folder);
    // Links come last, so that nothing is written through one.
    std::vector<Json> ordered(files.begin(), files.end());
    std::ranges::stable_sort(ordered, {}, [](const Json& file) { return file.contains("link"); });
    Strings links;
    for (const auto& file : ordered) {
        const std::string name = exactPathOf(file);
        const fs::path destination = pathInside(folder, name);
        if (isWithinAny(name, links))
            continue;
        fs::create_directories(destination.parent_path());
        const TemporaryPath draft(destination.parent_path());
        if (file.contains("link")) {
            fs::create_symlink(plainText(file.at("link")), draft.path());
            links.push_back(name);
        } else {
            const auto copy = openFile(draft.path(), O_WRONLY | O_CREAT | O_EXCL,
                                       file.value("executable", false) ? 0777 : 0666);
            client.stream({.path = {"runs", run, "steps", step, "file"}, .query = {{"path", name}}},
                          [&](std::string_view bytes) {
                              writeAll(copy, bytes, destination);
                              return true;
                          });
            // Scripts find their latest checkpoint by it.
            const timespec time{file.value("modified", std::time_t{0}),
                                file.contains("modified") ? 0 : UTIME_OMIT};
            ::futimens(copy.get(), std::array{time, time}.data());
        }
        fs::rename(draft.path(), destination);
    }
}

} // namespace trainyard
