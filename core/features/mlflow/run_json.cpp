#include "features/mlflow/run_json.h"

#include "features/mlflow/mlflow_files.h"
#include "features/mlflow/mlflow_search.h"

namespace trainyard {
namespace {

void appendQuoted(std::string& json, std::string_view text)
{
    const auto isPlain = [](char letter) {
        return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
    };
    if (std::ranges::all_of(text, isPlain))
        json.append(1, '"').append(text).append(1, '"');
    else
        json += jsonText(text);
}

void appendPairs(std::string& json, const NamedTexts& texts)
{
    for (const char* separator = ""; const auto& [key, value] : texts) {
        appendQuoted(json.append(std::exchange(separator, ",")).append(R"({"key":)"), key);
        appendQuoted(json.append(R"(,"value":)"), value);
        json += '}';
    }
}

Json datasetInput(const api::MlflowDataset& dataset)
{
    Json fields = {{"name", dataset.name},
                   {"digest", dataset.digest},
                   {"source_type", dataset.sourceType},
                   {"source", dataset.source}};
    if (!dataset.schema.empty())
        fields["schema"] = dataset.schema;
    if (!dataset.profile.empty())
        fields["profile"] = dataset.profile;
    return {{"dataset", fields}, {"tags", mlflowPairs(dataset.tags)}};
}

} // namespace

std::string_view mlflowStatusOf(State state)
{
    if (!hasEnded(state))
        return state == State::Running ? "RUNNING" : "SCHEDULED";
    return hasOutputs(state)                                    ? "FINISHED"
           : state == State::Failed || state == State::Rejected ? "FAILED"
                                                                : "KILLED";
}

std::optional<State> stateOfMlflowStatus(std::string_view status)
{
    for (const State state : {State::Running, State::Succeeded, State::Cancelled, State::Failed}) {
        if (mlflowStatusOf(state) == status)
            return state;
    }
    return std::nullopt;
}

std::string artifactUriOf(const std::string& owner)
{
    return "mlflow-artifacts:/" + owner + "/artifacts";
}

const std::string* findText(const NamedTexts& texts, std::string_view name)
{
    const auto found = std::ranges::find(texts, name, &NamedTexts::value_type::first);
    return found == texts.end() ? nullptr : &found->second;
}

std::string_view userOf(const MlflowRunRow& row)
{
    const std::string* user = findText(row.tags, "mlflow.user");
    return user ? std::string_view(*user) : "unknown";
}

void appendRunInfo(std::string& json, const MlflowRunRow& row)
{
    appendQuoted(json.append(R"({"run_id":)"), row.id);
    appendQuoted(json.append(R"(,"run_uuid":)"), row.id);
    appendQuoted(json.append(R"(,"run_name":)"), row.name);
    appendQuoted(json.append(R"(,"experiment_id":)"), row.experiment);
    appendQuoted(json.append(R"(,"user_id":)"), userOf(row));
    appendQuoted(json.append(R"(,"status":)"), mlflowStatusOf(row.state));
    appendQuoted(json.append(R"(,"artifact_uri":)"), artifactUriOf(row.id));
    appendQuoted(json.append(R"(,"lifecycle_stage":)"), row.deleted ? "deleted" : "active");
    json.append(R"(,"start_time":)").append(toText(mlflowTime(row.started)));
    if (row.ended > 0)
        json.append(R"(,"end_time":)").append(toText(mlflowTime(row.ended)));
    json += '}';
}

void appendRun(std::string& json, const MlflowRunRow& row)
{
    appendRunInfo(json.append(R"({"info":)"), row);
    json += R"(,"data":{"metrics":[)";
    for (const char* separator = ""; const auto& [name, value, step] : row.metrics) {
        appendQuoted(json.append(std::exchange(separator, ",")).append(R"({"key":)"), name);
        json.append(R"(,"value":)")
            .append(std::isfinite(value) ? numberText(value) : jsonText(encodeNumber(value)));
        json.append(R"(,"step":)").append(toText(step)).append(1, '}');
    }
    appendPairs(json.append(R"(],"params":[)"), row.params);
    appendPairs(json.append(R"(],"tags":[)"), row.tags);
    json += R"(]},"inputs":{"dataset_inputs":[)";
    for (const char* separator = ""; const auto& dataset : row.datasets)
        json.append(std::exchange(separator, ",")).append(jsonText(datasetInput(dataset)));
    json += R"(]},"outputs":{"model_outputs":[)";
    for (const char* separator = ""; const auto& [number, name, importedId] : row.models) {
        appendQuoted(json.append(std::exchange(separator, ",")).append(R"({"model_id":)"),
                     importedId.empty() ? LoggedModel{row.id, name, number}.id() : importedId);
        json += '}';
    }
    json += "]}}";
}

} // namespace trainyard
