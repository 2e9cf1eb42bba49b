#include "api/step_scope.h"

#include "api/registry/mlflow_files.h"
#include "engine/tracking_environment.h"
#include "protocol/model_reference.h"
#include "store/access.h"
#include "tasks/background.h"

namespace trainyard {
namespace {

// From runs:/RUN/…, mlflow-artifacts:/RUN/… or models:/LOGGED_MODEL. Empty for a version of the registry.
std::string runBehind(const std::string& source)
{
    const auto colon = source.find(":/");
    // The route refuses a local path, with advice.
    if (colon == std::string::npos)
        return {};
    const std::string rest = source.substr(colon + 2);
    if (source.starts_with("models:"))
        return contains(plainReference(source), '@') ? "" : LoggedModel::fromId(rest).run;
    return FileAddress(source.starts_with("runs:") ? rest.substr(0, rest.find('/')) + "/artifacts" : rest)
        .owner;
}

Strings runsNamedIn(const Request& request, Json call)
{
    Strings runs;
    for (const Json& fields : {std::move(call), Json(request.query)}) {
        for (const char* field : {"run_id", "run_uuid", "source_run_id"})
            runs.push_back(fields.value(field, ""));
        if (fields.contains("source"))
            runs.push_back(runBehind(plainText(fields.at("source"))));
    }
    if (request.path.contains("model"))
        runs.push_back(LoggedModel::fromId(request.path.at("model")).run);
    if (const std::string path =
            request.path.contains("rest") ? request.path.at("rest") : request.text("path");
        !path.empty())
        runs.push_back(FileAddress(path).owner);
    // The registry's files are no run's.
    std::erase_if(runs, [](const std::string& run) { return run.empty() || run.starts_with("model-"); });
    return runs;
}

} // namespace

bool mayReach(Services& services, const Request& request, const std::string& id)
{
    const auto own = parseMlflowRunId(request.tokenScope);
    if (request.caller.kind != Caller::Kind::Step || !own)
        return true;
    const auto named = parseMlflowRunId(id);
    return (named ? named->run : Access(services.database).rightsOf(id).parent) == own->run;
}

Route::Handler withinOwnRun(Services& services, const Route& route)
{
    return [&services, handle = route.handle, takesFile = route.method == "PUT"](Request request) {
        if (request.caller.kind != Caller::Kind::Step)
            return handle(request);
        const Json call = takesFile ? Json::object() : request.json();
        if (!takesFile)
            request.readBody = [&call](const ByteSink& sink) { sink(jsonText(call)); };
        const Strings runs = runsNamedIn(request, call);
        if (!callOnMainThread([&] {
                return std::ranges::all_of(runs,
                                           [&](const auto& run) { return mayReach(services, request, run); });
            }))
            throw Error(ErrorCode::Forbidden, "A step's token reaches only its own run.");
        return handle(request);
    };
}

} // namespace trainyard
