#include "features/tracking/feature.h"
#include "features/tracking/run_facts.h"
#include "features/tracking/run_table.h"
#include "features/tracking/run_upkeep.h"
#include "scheduler/run_views.h"

namespace trainyard {
namespace {

Response runTable(const Workspace& workspace, const Request& request)
{
    const Json query = request.json();
    Reader reader(workspace);
    const RunTable table(reader, query);
    if (request.text("format") == "csv")
        return {"text/csv", table.csv()};
    Json rows = Json::array();
    for (const auto& [run, values] : table.rows) {
        rows.push_back(api::encode(runSummary(run)));
        rows.back().update({{"values", values}, {"alerts", reader.notes.alerts(run.id).size()}});
    }
    return Json{
        {"columns", table.columns}, {"rows", rows}, {"matching", table.matching}, {"total", table.total}};
}

Response runDetails(const Storage& storage, const Request& request)
{
    const Workspace& workspace = storage.workspace;
    Reader reader(workspace);
    const RunRecord run = reader.runs.run(request.path.at("run"));
    Json steps = Json::object();
    for (const auto& step : reader.runs.steps(run.id)) {
        const StepRecord origin = reader.runs.originOf(step);
        const std::int64_t working = origin.id;
        Json files = reader.notes.files(working);
        for (auto& file : files)
            file["path"] = storage.artifacts.path(file.at("digest")).native();
        steps[step.name] = {{"attempts", api::encode(attemptsView(reader, step))},
                            {"files", files},
                            {"packages", member(origin.keyParts, "package")},
                            {"gpus", reader.notes.gpus(working)}};
    }
    Json usage = reader.notes.usage(run.id);
    usage["currency"] = reader.notes.settings().at("currency");
    return Json{{"id", run.id},
                {"name", run.name},
                {"pipeline", run.pipeline},
                {"params", RunFacts(reader, run).params()},
                {"project", run.file.ends_with(kCommandFile)
                                ? member(reader.runs.submission(run.id), "project")
                                : Json()},
                {"steps", steps},
                {"usage", usage},
                {"alerts", reader.notes.alerts(run.id)}};
}

} // namespace

Routes tableRoutes(Storage& storage, EventHub& events)
{
    const auto workspace = std::cref(storage.workspace);
    return {
        {"POST", "/run-table", Role::Viewer, std::bind_front(runTable, workspace)},
        {"GET", "/run-table/columns", Role::Viewer,
         [workspace](const Request&) {
             Reader reader(workspace);
             return columnChoices(reader);
         }},
        {"GET", "/runs/:run/details", Role::Viewer, std::bind_front(runDetails, std::cref(storage))},
        {"PATCH", "/runs/:run", Role::Runner,
         onMainThreadWithJson([&](const Request& request, const Json& changes) {
             const std::string id = storage.runs.run(request.path.at("run")).id;
             relabelRun(storage, events, id, changes);
             return api::encode(runSummary(storage.runs.run(id)));
         })},
        {"DELETE", "/runs/:run", Role::Admin, onMainThread([&](const Request& request) {
             const RunRecord run = storage.runs.run(request.path.at("run"));
             deleteRun(storage, events, run);
             return api::encode(runSummary(run));
         })},
        {"GET", "/settings", Role::Viewer,
         onMainThread([&](const Request&) { return storage.notes.settings(); })},
        {"PATCH", "/settings", Role::Admin, onMainThreadWithJson([&](const Request&, const Json& changes) {
             storage.notes.changeSettings(changes);
             return storage.notes.settings();
         })},
    };
}

} // namespace trainyard
