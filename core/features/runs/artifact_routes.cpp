#include "features/runs/feature.h"
#include "protocol/table_files.h"
#include "scheduler/worker_runner.h"

namespace trainyard {
namespace {

fs::path storedFile(const Storage& storage, const Request& request)
{
    const TreeEntry entry{.path = request.text("path"), .digest = request.path.at("digest")};
    // Refuses a path that leads out of the artifact.
    FileTree::fromJson(FileTree{!entry.path.empty(), {entry}}.toJson());
    fs::path file = pathOf(storage.artifacts.path(entry.digest), entry);
    if (hasImageFiles(file))
        throw badInput(phrase("This table is a folder, with its images. Copy it from %1.", file));
    if (!fs::is_regular_file(file))
        throw Error(ErrorCode::NotFound,
                    fs::exists(storage.artifacts.path(entry.digest))
                        ? "The artifact has no such file. For a folder, name a `path` inside it."
                        : "The workspace holds no such file. If trainyard gc has freed it, running its step "
                          "makes it again.");
    return file;
}

Response preview(const Storage& storage, const std::string& view, const Request& request)
{
    const auto result = std::make_shared<TemporaryPath>(storage.workspace.scratch());
    const Json page = {{"offset", request.integer("offset", 0, INT64_MAX).value_or(0)},
                       {"limit", request.integer("limit", 0, 10'000).value_or(100)}};
    const fs::path whole = storage.artifacts.path(request.path.at("digest"));
    runWorker("trainyard-table",
              {view,
               page,
               {{"table", {hasImageFiles(whole) ? whole : storedFile(storage, request)}}},
               {},
               {{"json", result->path()}}},
              storage.workspace.scratch());
    return Response::file("application/json", result->path(), result);
}

Response tryReading(const Storage& storage, const Request& request)
{
    const Json body = request.json();
    if (!member(body, "with").is_object())
        throw badInput("`with` must hold table.read's parameters.");
    const fs::path& scratch = storage.workspace.scratch();
    const TemporaryPath table(scratch);
    const TemporaryPath page(scratch);
    const JobInput file{storedFile(storage, request), {}, body.value("name", "The file")};
    const Strings warnings =
        runWorker("trainyard-table",
                  {"table.read", body.at("with"), {{"file", file}}, {}, {{"table", table.path()}}}, scratch);
    runWorker("trainyard-table",
              {"preview.rows",
               {{"offset", 0}, {"limit", 5}},
               {{"table", {table.path()}}},
               {},
               {{"json", page.path()}}},
              scratch);
    Json reading = parseJson(readFile(page.path()), "The preview");
    reading["warnings"] = warnings;
    return reading;
}

} // namespace

Routes artifactRoutes(Storage& storage)
{
    return {
        {"GET", "/artifacts/:digest", Role::Viewer,
         [&](const Request& request) {
             return Response::file("application/octet-stream", storedFile(storage, request));
         }},
        {"GET", "/artifacts/:digest/rows", Role::Viewer,
         std::bind_front(preview, std::cref(storage), "preview.rows")},
        {"GET", "/artifacts/:digest/columns", Role::Viewer,
         std::bind_front(preview, std::cref(storage), "preview.columns")},
        {"POST", "/artifacts/:digest/reading", Role::Runner, std::bind_front(tryReading, std::cref(storage))},

    };
}

} // namespace trainyard
