#include "contract/step_files.h"
#include "features/runs/feature.h"
#include "scheduler/kept_files.h"
#include "store/storage.h"

#include <QByteArray>
#include <sys/stat.h>

namespace trainyard {
namespace {

auto keptFolders(const Workspace& workspace, const std::string& run, const std::string& step)
{
    return keptFoldersOf(workspace, Reader(workspace).workingStep(run, step));
}

api::StepFiles listKeptFiles(const Workspace& workspace, const api::StepRef& asked)
{
    const auto folders = keptFolders(workspace, asked.run, asked.step);
    api::StepFiles listing;
    if (!folders.empty())
        listing.folder = folders.front().location.native();
    for (const auto& [name, location] : keptFilesIn(folders)) {
        struct stat status{};
        if (::lstat(location.c_str(), &status) != 0)
            continue;
        api::StepFile file{.path = name, .size = status.st_size, .modified = status.st_mtim.tv_sec};
        if (S_ISLNK(status.st_mode)) {
            file.link = fs::read_symlink(location).native();
            file.size = 0;
        } else if ((status.st_mode & S_IXUSR) != 0) {
            file.executable = true;
        }
        if (Json::parse(jsonText(name)) != name)
            file.pathHex = QByteArray::fromStdString(name).toHex().toStdString();
        listing.files.push_back(std::move(file));
    }
    return listing;
}

Response sendKeptFile(const Workspace& workspace, const api::StepFileRef& asked)
{
    const fs::path name = asked.path;
    for (const auto& [prefix, location] : keptFolders(workspace, asked.run, asked.step)) {
        const fs::path inside = prefix.empty() ? name : name.lexically_relative(prefix);
        const fs::path file = fs::canonical(location) / inside;
        // Neither .. nor a link may lead elsewhere.
        if (std::error_code absent;
            inside.is_relative() && fs::canonical(file, absent) == file && fs::is_regular_file(file))
            return Response::file(api::FileAnswer::kMediaType, file);
    }
    throw Error(ErrorCode::NotFound, phrase("The step left no file '%1'.", shortened(name.native(), 200)));
}

} // namespace

Routes stepFileRoutes(Storage& storage)
{
    return {serve(api::listStepFiles, listKeptFiles, storage.workspace),
            serve(api::getStepFile, sendKeptFile, storage.workspace)};
}

} // namespace trainyard
