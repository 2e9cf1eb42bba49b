#include "features/tracking/feature.h"
#include "features/tracking/run_facts.h"
#include "features/tracking/run_table.h"
#include "features/tracking/run_upkeep.h"
#include "pipeline/project.h"
#include "scheduler/run_views.h"
#include "store/project_store.h"

namespace trainyard {
namespace {

api::RunTable queryRuns(const Workspace& workspace, const api::QueryRuns& asked)
{
    Reader reader(workspace);
    return runTable(reader, asked.body);
}

Response exportRuns(const Workspace& workspace, const api::QueryRuns& asked)
{
    return {api::CsvAnswer::kMediaType, csvOf(queryRuns(workspace, asked))};
}

api::ColumnChoices listRunColumns(const Workspace& workspace, const api::NoParams&)
{
    Reader reader(workspace);
    return columnChoices(reader);
}

std::vector<api::ProjectSummary> listProjects(const Workspace& workspace, const api::NoParams&)
{
    Reader reader(workspace);
    return storedProjects(reader.database);
}

api::StepActivity activityOf(Reader& reader, const StepRecord& step)
{
    const StepRecord origin = reader.runs.originOf(step);
    api::StepActivity activity{.attempts = attemptsView(reader, step),
                               .files = reader.notes.files(origin.id),
                               .gpus = reader.notes.gpus(origin.id)};
    for (auto& [name, file] : activity.files)
        file.path = reader.artifacts.path(file.digest).native();
    if (const Json& packages = member(origin.keyParts, "package"); packages.is_object())
        activity.packages = packages.get<api::PackageVersions>();
    return activity;
}

api::RunDetails getRunDetails(const Workspace& workspace, const api::RunRef& asked)
{
    Reader reader(workspace);
    const RunRecord run = reader.runs.run(asked.run);
    api::RunDetails details{.id = run.id,
                            .name = run.name,
                            .pipeline = run.pipeline,
                            .params = RunFacts(reader, run).params(),
                            .usage = reader.notes.usage(run.id),
                            .alerts = reader.notes.alerts(run.id)};
    if (run.file.ends_with(kCommandFile))
        details.project = member(reader.runs.submission(run.id), "project");
    for (const auto& step : reader.runs.steps(run.id))
        details.steps[step.name] = activityOf(reader, step);
    return details;
}

api::Run changeRunLabels(Storage& storage, EventHub& events, const api::RelabelRun& asked)
{
    const std::string id = storage.runs.run(asked.run).id;
    relabelRun(storage, events, id, asked.body);
    return runSummary(storage.runs.run(id));
}

api::Run removeRun(Storage& storage, EventHub& events, const api::RunRef& asked)
{
    const RunRecord run = storage.runs.run(asked.run);
    deleteRun(storage, events, run);
    return runSummary(run);
}

api::WorkspaceSettings getSettings(RunNotes& notes, const api::NoParams&)
{
    return notes.settings();
}

api::WorkspaceSettings changeSettings(RunNotes& notes, const api::ChangeSettings& asked)
{
    notes.changeSettings(asked.body);
    return notes.settings();
}

} // namespace

Routes tableRoutes(Storage& storage, EventHub& events)
{
    return {
        serve(api::listProjects, listProjects, storage.workspace),
        serve(api::queryRuns, queryRuns, storage.workspace),
        serve(api::exportRuns, exportRuns, storage.workspace),
        serve(api::listRunColumns, listRunColumns, storage.workspace),
        serve(api::getRunDetails, getRunDetails, storage.workspace),
        serveOnMainThread(api::relabelRun, changeRunLabels, storage, events),
        serveOnMainThread(api::deleteRun, removeRun, storage, events),
        serveOnMainThread(api::getSettings, getSettings, storage.notes),
        serveOnMainThread(api::changeSettings, changeSettings, storage.notes),
    };
}

} // namespace trainyard
