#include "features/mlflow/mlflow_files.h"

#include "qt/background.h"
#include "store/mlflow_records.h"

namespace trainyard {
namespace {

using Runs = std::shared_ptr<MlflowRuns>;

constexpr std::string_view kModelOwner = "model-";
constexpr auto kLoneFile = "model"; // the name of a model that is one file

// Where the address lies among a registered model's files. Other artifacts stay out of the tracking token's
// reach.
std::optional<fs::path> placeInModel(Storage& storage, const FileAddress& address)
{
    if (!address.owner.starts_with(kModelOwner))
        return std::nullopt;
    const std::string digest = address.owner.substr(kModelOwner.size());
    if (!storage.registry.hasVersionWith(digest))
        throw Error(ErrorCode::NotFound, "No version of a model has these files.");
    const fs::path root = storage.artifacts.path(digest);
    return address.path.empty() || (address.path == kLoneFile && fs::is_regular_file(root))
               ? root
               : root / address.path;
}

Response storeFile(Storage& storage, const Runs& runs, const Request& request)
{
    const FileAddress address(request.path.at("rest"));
    if (address.path.empty())
        throw badInput("The artifact has no name.");
    const auto upload = request.saveBody(storage.workspace.scratch());
    const Reporter reporter = callOnMainThread([&] { return runs->hear(request, address.run()); });
    const FileTree file = storage.artifacts.keep(upload->path());
    callOnMainThread([&] {
        storage.notes.logFile(reporter.source.step, address.inRun(storage, *runs).path, file.digest(),
                              file.size());
    });
    return Json::object();
}

Response sendFile(Storage& storage, const Runs& runs, const Request& request)
{
    const FileAddress address = FileAddress(request.path.at("rest")).inRun(storage, *runs);
    auto place = placeInModel(storage, address);
    if (!place) {
        const api::Outputs files = storage.notes.files(runs->stepOf(address.owner));
        place =
            files.contains(address.path) ? storage.artifacts.path(files.at(address.path).digest) : fs::path();
    }
    if (!fs::is_regular_file(*place))
        throw Error(ErrorCode::NotFound, phrase("There is no artifact '%1'.", shortened(address.path)));
    return Response::file("application/octet-stream", *place);
}

Response listFiles(Storage& storage, const Runs& runs, const Request& request)
{
    const FileAddress asked(request.text("path"));
    // A plain folder passes for a logged model, to be registered. The client would list its files twice.
    if (asked.run() != asked.owner && !LoggedModel::fromId(asked.owner).record(storage, *runs))
        return Json{{"files", Json::array()}};
    const FileAddress address = asked.inRun(storage, *runs);
    std::map<std::string, Json> sizes; // null for a folder
    if (const auto place = placeInModel(storage, address); !place) {
        const std::string folder = address.path.empty() ? "" : address.path + "/";
        for (const auto& [path, file] : storage.notes.files(runs->stepOf(address.owner))) {
            if (const auto slash = path.find('/', folder.size()); path.starts_with(folder))
                sizes[path.substr(folder.size(), slash - folder.size())] =
                    slash == std::string::npos ? Json(file.size) : Json();
        }
    } else if (fs::is_directory(*place)) {
        for (const auto& child : fs::directory_iterator(*place))
            sizes[child.path().filename()] = child.is_directory() ? Json() : Json(child.file_size());
    } else if (address.path.empty()) {
        sizes[kLoneFile] = sizeOrZero(*place);
    }
    Json list = Json::array();
    for (const auto& [name, size] : sizes) {
        list.push_back({{"path", name}, {"is_dir", size.is_null()}});
        if (!size.is_null())
            list.back()["file_size"] = size;
    }
    return Json{{"files", list}};
}

} // namespace

FileAddress::FileAddress(const std::string& text)
{
    Strings parts = split(text, '/');
    std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "."; });
    if (parts.size() < 2 || parts[1] != "artifacts" || contains(parts, "..") || contains(text, '\0') ||
        text.size() > 4096)
        throw badInput(phrase("'%1' is not a path among a run's artifacts.", shortened(text)));
    owner = parts[0];
    path = join({parts.begin() + 2, parts.end()}, "/");
}

std::string FileAddress::run() const
{
    return owner.starts_with("m-") ? LoggedModel::fromId(owner).run : owner;
}

FileAddress FileAddress::inRun(Storage& storage, MlflowRuns& runs) const
{
    if (run() == owner)
        return *this;
    return FileAddress(
        phrase("%1/artifacts/%2/%3", run(), LoggedModel::fromId(owner).folder(storage, runs), path));
}

LoggedModel LoggedModel::fromId(const std::string& id)
{
    const auto dash = id.rfind('-');
    if (!id.starts_with("m-") || dash < 2)
        throw Error(ErrorCode::NotFound, phrase("There is no logged model '%1'.", shortened(id)));
    const Strings parts = split(id.substr(dash + 1), '_');
    return {id.substr(2, dash - 2), QByteArray::fromHex(parts.front().c_str()).toStdString(),
            parts.size() > 1 ? parseInteger(parts.back()).value_or(-1) : 0};
}

LoggedModel LoggedModel::resolve(Storage& storage, const std::string& id)
{
    const auto imported = MlflowRecords(storage.database).importedModel(id);
    return imported ? LoggedModel{storage.runs.step(imported->step).run, imported->name, imported->id}
                    : fromId(id);
}

std::string LoggedModel::id() const
{
    return phrase("m-%1-%2%3", run, QByteArray::fromStdString(name).toHex().toStdString(),
                  number == 0 ? "" : "_" + toText(number));
}

std::optional<LoggedModelRecord> LoggedModel::record(Storage& storage, MlflowRuns& runs) const
{
    for (auto& known : LoggedModels(storage.database).ofStep(runs.stepOf(run))) {
        if (number == 0 ? known.folder == name : known.id == number)
            return std::move(known);
    }
    if (number != 0)
        throw Error(ErrorCode::NotFound, phrase("There is no logged model '%1'.", shortened(id())));
    return std::nullopt;
}

std::string LoggedModel::folder(Storage& storage, MlflowRuns& runs) const
{
    const auto known = record(storage, runs);
    return known ? known->folder : name;
}

std::string mlflowLocationOf(const ModelVersion& version)
{
    return phrase("mlflow-artifacts:/%1%2/artifacts", kModelOwner, version.digest);
}

Routes mlflowFileRoutes(Storage& storage, const Runs& runs)
{
    const std::string files = phrase("%1-artifacts/artifacts", kMlflowPrefix);
    return {
        {"PUT", files + "/(.+)", Role::Runner, std::bind_front(storeFile, std::ref(storage), runs)},
        {"GET", files + "/(.+)", Role::Viewer,
         onMainThread(std::bind_front(sendFile, std::ref(storage), runs))},
        {"GET", files, Role::Viewer, onMainThread(std::bind_front(listFiles, std::ref(storage), runs))},
    };
}

} // namespace trainyard
