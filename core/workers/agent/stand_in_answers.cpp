#include "workers/agent/stand_in_answers.h"

#include "base/clock.h"

namespace trainyard {
namespace {

std::string filesOf(const std::string& id)
{
    return phrase("mlflow-artifacts:/%1/artifacts", id);
}

Json runInfo(const std::string& id, const Json& request)
{
    return {{"run_id", id},
            {"run_uuid", id},
            {"run_name", request.value("run_name", id)},
            {"experiment_id", "0"},
            {"status", request.value("status", "RUNNING")},
            {"start_time", static_cast<std::int64_t>(now() * 1000)},
            {"artifact_uri", filesOf(id)},
            {"lifecycle_stage", "active"}};
}

Json loggedModel(const std::string& id, const Json& request)
{
    return {{"model",
             {{"info",
               {{"model_id", id},
                {"name", request.value("name", "model")},
                {"experiment_id", "0"},
                {"source_run_id", request.value("source_run_id", "")},
                {"status", request.value("status", "LOGGED_MODEL_PENDING")},
                {"artifact_uri", filesOf(id)}}}}}};
}

} // namespace

StandInAnswer standInAnswer(const RelayedCall& call, const std::map<std::string, std::string>& query)
{
    const std::string path = call.target.substr(0, call.target.find('?'));
    Json request = Json::parse(call.body, nullptr, false);
    if (!request.is_object())
        request = query;
    const std::string fresh = randomHex(32);
    if (path.ends_with("/experiments/get") || path.ends_with("/experiments/get-by-name"))
        return {{{"experiment",
                  {{"experiment_id", "0"},
                   {"name", request.value("experiment_name", "Default")},
                   {"lifecycle_stage", "active"}}}}};
    if (path.ends_with("/experiments/create"))
        return {{{"experiment_id", "0"}}};
    if (path.ends_with("/runs/create"))
        return {{{"run", {{"info", runInfo(fresh, request)}}}}, fresh};
    if (path.ends_with("/runs/get"))
        return {{{"run", {{"info", runInfo(request.value("run_id", ""), request)}}}}};
    if (path.ends_with("/runs/update"))
        return {{{"run_info", runInfo(request.value("run_id", ""), request)}}};
    if (path.ends_with("/logged-models"))
        return {loggedModel("m-" + fresh, request), "m-" + fresh};
    if (path.find("/logged-models/m-") != std::string::npos)
        return {loggedModel(path.substr(path.rfind('/') + 1), request)};
    return {};
}

} // namespace trainyard
