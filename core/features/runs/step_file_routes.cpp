#include "features/runs/feature.h"
#include "qt/background.h"
#include "scheduler/kept_files.h"

#include <sys/stat.h>

namespace trainyard {
namespace {

StepRecord stepWithFiles(Storage& storage, const Request& request)
{
    return callOnMainThread([&] {
        RunStore& runs = storage.runs;
        return runs.originOf(runs.step(runs.run(request.path.at("run")).id, request.path.at("step")));
    });
}

Response listKeptFiles(Storage& storage, const Request& request)
{
    const auto folders = keptFoldersOf(storage.workspace, stepWithFiles(storage, request));
    Json files = Json::array();
    for (const auto& [name, location] : keptFilesIn(folders)) {
        struct stat status{};
        if (::lstat(location.c_str(), &status) != 0)
            continue;
        Json file = {{"path", name}, {"size", status.st_size}, {"modified", status.st_mtim.tv_sec}};
        if (S_ISLNK(status.st_mode))
            file.update({{"link", fs::read_symlink(location).native()}, {"size", 0}});
        else if ((status.st_mode & S_IXUSR) != 0)
            file["executable"] = true;
        if (Json::parse(jsonText(name)) != name)
            file["path_hex"] = QByteArray::fromStdString(name).toHex().toStdString();
        files.push_back(std::move(file));
    }
    return Json{{"folder", folders.empty() ? Json() : Json(folders.front().location.native())},
                {"files", files}};
}

Response sendKeptFile(Storage& storage, const Request& request)
{
    const fs::path name = request.text("path");
    for (const auto& [prefix, location] : keptFoldersOf(storage.workspace, stepWithFiles(storage, request))) {
        const fs::path inside = prefix.empty() ? name : name.lexically_relative(prefix);
        const fs::path file = fs::canonical(location) / inside;
        // Neither .. nor a link may lead elsewhere.
        if (std::error_code absent;
            inside.is_relative() && fs::canonical(file, absent) == file && fs::is_regular_file(file))
            return Response::file("application/octet-stream", file);
    }
    throw Error(ErrorCode::NotFound, phrase("The step left no file '%1'.", shortened(name.native(), 200)));
}

} // namespace

Routes stepFileRoutes(Storage& storage)
{
    const auto shared = std::ref(storage);
    return {{"GET", "/runs/:run/steps/:step/files", Role::Viewer, std::bind_front(listKeptFiles, shared)},
            {"GET", "/runs/:run/steps/:step/file", Role::Viewer, std::bind_front(sendKeptFile, shared)}};
}

} // namespace trainyard
