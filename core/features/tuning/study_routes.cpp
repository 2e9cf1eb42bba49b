#include "features/tuning/feature.h"
#include "features/tuning/study_views.h"
#include "store/study_store.h"

namespace trainyard {
namespace {

std::vector<api::StudySummary> listStudies(const Workspace& workspace, const api::ListStudies& asked)
{
    Reader reader(workspace);
    std::vector<api::StudySummary> studies;
    for (const auto step : StudyStore(reader.database).tunedSteps(asked.limit.value_or(100)))
        studies.push_back(studySummary(reader, step));
    return studies;
}

std::vector<api::StudySummary> listRunStudies(const Workspace& workspace, const api::RunRef& asked)
{
    Reader reader(workspace);
    std::vector<api::StudySummary> studies;
    for (const auto step : StudyStore(reader.database).tunedStepsOf(reader.runs.run(asked.run).id))
        studies.push_back(studySummary(reader, step));
    return studies;
}

std::int64_t chosenStudy(Reader& reader, const api::GetStudy& asked)
{
    const std::string run = reader.runs.run(asked.run).id;
    const std::string& wanted = asked.step;
    const auto steps = StudyStore(reader.database).tunedStepsOf(run);
    Strings names;
    for (const auto step : steps) {
        names.push_back(reader.runs.step(step).name);
        if (wanted.empty() ? steps.size() == 1 : names.back() == wanted)
            return step;
    }
    if (names.empty())
        throw Error(ErrorCode::NotFound, phrase("Run %1 has no study.", run));
    if (wanted.empty())
        throw badInput(phrase("The run has several studies. Name one: %1.", shortened(join(names), 300)));
    throw Error(ErrorCode::NotFound,
                phrase("The run has no study '%1'.%2", wanted, suggestion(wanted, names)));
}

api::Study getStudy(const Workspace& workspace, const api::GetStudy& asked)
{
    Reader reader(workspace);
    return studyView(reader, chosenStudy(reader, asked), asked.curves);
}

Response getStudyCsv(const Workspace& workspace, const api::GetStudy& asked)
{
    return {api::CsvAnswer::kMediaType, trialsCsv(getStudy(workspace, asked))};
}

} // namespace

Routes studyRoutes(const Workspace& workspace)
{
    return {
        serve(api::listStudies, listStudies, workspace),
        serve(api::listRunStudies, listRunStudies, workspace),
        serve(api::getStudy, getStudy, workspace),
        serve(api::getStudyCsv, getStudyCsv, workspace),
    };
}

} // namespace trainyard
