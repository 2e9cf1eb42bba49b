#include "qt/background.h"
#include "routing/route.h"
#include "scheduler/kept_files.h"
#include "scheduler/scheduler.h"

#include <sys/stat.h>

namespace trainyard {
namespace {

StepRecord stepWithFiles(Services& services, const Request& request)
{
    return callOnMainThread([&] {
        RunStore& runs = services.runs;
        return runs.originOf(runs.step(runs.run(request.path.at("run")).id, request.path.at("step")));
    });
}

Response listKeptFiles(Services& services, const Request& request)
{
    const auto folders = keptFoldersOf(services.workspace, stepWithFiles(services, request));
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

Response sendKeptFile(Services& services, const Request& request)
{
    const fs::path name = request.text("path");
    for (const auto& [prefix, location] :
         keptFoldersOf(services.workspace, stepWithFiles(services, request))) {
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

Routes stepFileRoutes(Engine& engine)
{
    const auto services = std::ref(engine.services());
    return {{"GET", "/runs/:run/steps/:step/files", Role::Viewer, std::bind_front(listKeptFiles, services)},
            {"GET", "/runs/:run/steps/:step/file", Role::Viewer, std::bind_front(sendKeptFile, services)}};
}

} // namespace trainyard
