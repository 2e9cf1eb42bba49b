#include "features/mlflow/token_scope.h"

#include "contract/model_reference.h"
#include "features/mlflow/mlflow_files.h"
#include "features/tracking/tracking_environment.h"
#include "qt/background.h"
#include "store/access.h"
#include "store/mlflow_records.h"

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
        .run();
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
        runs.push_back(FileAddress(path).run());
    std::erase(runs, "");
    return runs;
}

// The registry's files are no run's.
bool isInRegistry(const std::string& owner)
{
    return owner.starts_with("model-");
}

} // namespace

bool mayReach(Storage& storage, const Request& request, const std::string& id)
{
    const std::string own = runOfStepToken(request);
    const auto named = parseMlflowRunId(id);
    return own.empty() || id == own ||
           (named ? named->run : Access(storage.database).rightsOf(id).parent) == own;
}

std::string runOfStepToken(const Request& request)
{
    const auto own = parseMlflowRunId(request.tokenScope);
    return request.caller.kind == Caller::Kind::Step && own ? own->run : "";
}

MlflowRunRow asSeenBy(const Request& request, MlflowRunRow row)
{
    if (const auto own = parseMlflowRunId(request.tokenScope)) {
        row.experiment = kDefaultExperimentId;
        if (own->run == row.run && own->source.step == row.step)
            row.id = request.tokenScope;
    }
    return row;
}

ExperimentChoice::ExperimentChoice(const Request& request, const Json& call)
{
    for (const auto& id : member(call, "experiment_ids"))
        m_ids.insert(plainText(id));
    if (!request.tokenScope.empty())
        m_all = std::exchange(m_ids, {}).contains(kDefaultExperimentId);
}

void noteRegistryUse(Storage& storage, const Request& request)
{
    const auto own = parseMlflowRunId(request.tokenScope);
    if (!own)
        return;
    const fs::path folder =
        storage.workspace.attempt(own->run, storage.runs.step(own->source.step).name, own->source.attempt);
    if (fs::is_directory(folder))
        writeFile(folder / "uncacheable", "it used the model registry");
}

void maskSecrets(RunSecrets& secrets, const Request& request, const std::string& run, Json& call)
{
    const auto own = parseMlflowRunId(request.tokenScope);
    const std::string& inheriting = own ? own->run : run;
    for (const auto& [field, value] : call.items()) {
        if (value.is_structured())
            maskSecrets(secrets, request, run, value);
        else if (value.is_string() && contains(Strings{"key", "value", "description"}, field))
            value = secrets.masked(inheriting, field == "value" ? plainText(member(call, "key")) : "",
                                   plainText(value));
    }
}

BoundRoute::Handler withinOwnRun(Storage& storage, const BoundRoute& route)
{
    const bool ofRegistry = route.pattern.find("/registered-models/") != std::string::npos ||
                            route.pattern.find("/model-versions/") != std::string::npos;
    return [&storage, ofRegistry, handle = route.handle, takesFile = route.method == "PUT"](Request request) {
        if (request.caller.kind != Caller::Kind::Step)
            return handle(request);
        const Json call = takesFile ? Json::object() : request.json();
        if (!takesFile)
            request.readBody = [&call](const ByteSink& sink) { sink(jsonText(call)); };
        Strings runs = runsNamedIn(request, call);
        const bool usesRegistry = std::erase_if(runs, isInRegistry) > 0 || ofRegistry;
        if (!callOnMainThread([&] {
                if (usesRegistry)
                    noteRegistryUse(storage, request);
                return std::ranges::all_of(runs,
                                           [&](const auto& run) { return mayReach(storage, request, run); });
            }))
            throw Error(ErrorCode::Forbidden, "A step's token reaches only its own run.");
        return handle(request);
    };
}

} // namespace trainyard
