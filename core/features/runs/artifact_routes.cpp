#include "features/registry/lineage.h"
#include "protocol/table_files.h"
#include "routing/route.h"
#include "scheduler/scheduler.h"
#include "scheduler/worker_runner.h"

namespace trainyard {
namespace {

fs::path storedFile(const Services& services, const Request& request)
{
    const TreeEntry entry{.path = request.text("path"), .digest = request.path.at("digest")};
    // Refuses a path that leads out of the artifact.
    FileTree::fromJson(FileTree{!entry.path.empty(), {entry}}.toJson());
    fs::path file = pathOf(services.artifacts.path(entry.digest), entry);
    if (hasImageFiles(file))
        throw badInput(phrase("This table is a folder, with its images. Copy it from %1.", file));
    if (!fs::is_regular_file(file))
        throw Error(ErrorCode::NotFound,
                    fs::exists(services.artifacts.path(entry.digest))
                        ? "The artifact has no such file. For a folder, name a `path` inside it."
                        : "The workspace holds no such file. If trainyard gc has freed it, running its step "
                          "makes it again.");
    return file;
}

Response preview(const Services& services, const std::string& view, const Request& request)
{
    const auto result = std::make_shared<TemporaryPath>(services.workspace.scratch());
    const Json page = {{"offset", request.integer("offset", 0, INT64_MAX).value_or(0)},
                       {"limit", request.integer("limit", 0, 10'000).value_or(100)}};
    const fs::path whole = services.artifacts.path(request.path.at("digest"));
    runWorker("trainyard-table",
              {view,
               page,
               {{"table", {hasImageFiles(whole) ? whole : storedFile(services, request)}}},
               {},
               {{"json", result->path()}}},
              services.workspace.scratch());
    return Response::file("application/json", result->path(), result);
}

Response tryReading(const Services& services, const Request& request)
{
    const Json body = request.json();
    if (!member(body, "with").is_object())
        throw badInput("`with` must hold table.read's parameters.");
    const fs::path& scratch = services.workspace.scratch();
    const TemporaryPath table(scratch);
    const TemporaryPath page(scratch);
    const JobInput file{storedFile(services, request), {}, body.value("name", "The file")};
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

Routes artifactRoutes(Engine& engine)
{
    Services& services = engine.services();
    return {
        {"GET", "/artifacts/:digest", Role::Viewer,
         [&](const Request& request) {
             return Response::file("application/octet-stream", storedFile(services, request));
         }},
        {"GET", "/artifacts/:digest/rows", Role::Viewer,
         std::bind_front(preview, std::cref(services), "preview.rows")},
        {"GET", "/artifacts/:digest/columns", Role::Viewer,
         std::bind_front(preview, std::cref(services), "preview.columns")},
        {"POST", "/artifacts/:digest/reading", Role::Runner,
         std::bind_front(tryReading, std::cref(services))},
        {"GET", "/artifacts/:digest/lineage", Role::Viewer, onMainThread([&](const Request& request) {
             return lineageOf(services, request.path.at("digest"));
         })},
    };
}

} // namespace trainyard
