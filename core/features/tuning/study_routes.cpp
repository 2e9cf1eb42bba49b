#include "features/tuning/feature.h"
#include "features/tuning/study_views.h"
#include "store/study_store.h"

namespace trainyard {
namespace {

Response listStudies(const Workspace& workspace, const Request& request)
{
    Reader reader(workspace);
    Json studies = Json::array();
    for (const auto step : StudyStore(reader.database).tunedSteps(request.integer("limit", 1).value_or(100)))
        studies.push_back(studySummary(reader, step));
    return studies;
}

Response listStudiesOfRun(const Workspace& workspace, const Request& request)
{
    Reader reader(workspace);
    Json studies = Json::array();
    for (const auto step :
         StudyStore(reader.database).tunedStepsOf(reader.runs.run(request.path.at("run")).id))
        studies.push_back(studySummary(reader, step));
    return studies;
}

std::int64_t chosenStudy(Reader& reader, const Request& request)
{
    const std::string run = reader.runs.run(request.path.at("run")).id;
    const std::string wanted = request.text("step");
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

Response showStudy(const Workspace& workspace, const Request& request)
{
    Reader reader(workspace);
    const Json study = studyView(reader, chosenStudy(reader, request), request.text("curves") == "true");
    if (request.text("format") == "csv")
        return {"text/csv", trialsCsv(study)};
    return study;
}

} // namespace

Routes studyRoutes(const Workspace& workspace)
{
    return {
        {"GET", "/studies", Role::Viewer, std::bind_front(listStudies, workspace)},
        {"GET", "/runs/:run/studies", Role::Viewer, std::bind_front(listStudiesOfRun, workspace)},
        {"GET", "/runs/:run/study", Role::Viewer, std::bind_front(showStudy, workspace)},
    };
}

} // namespace trainyard
