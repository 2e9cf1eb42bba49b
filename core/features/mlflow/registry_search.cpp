#include "features/mlflow/registry_search.h"

#include "features/mlflow/mlflow_files.h"
#include "features/mlflow/mlflow_search.h"
#include "store/mlflow_records.h"

#include <deque>

namespace trainyard {
namespace {

std::string stageOf(const ModelVersion& version)
{
    return version.labels.value(kStageLabel, "None");
}

// The client adds a condition to leave its prompts out, which MLflow lets pass where the tag is missing.
MlflowSearch searchOfRegistry(const Request& request, const SearchGrammar& grammar, std::int64_t usualSize,
                              std::int64_t greatestSize)
{
    const Json call = request.query;
    MlflowSearch search(call, grammar, {call, usualSize, greatestSize});
    std::erase_if(search.conditions, [](const SearchCondition& condition) {
        return condition.field == SearchField{SearchField::Kind::Tag, "mlflow.prompt.is_prompt"} &&
               condition.holdsFor(std::string_view("false"));
    });
    return search;
}

double lastChangeOf(Storage& storage, const RegisteredModel& model)
{
    const auto newest = storage.registry.find(model.name + "@latest");
    return newest ? newest->created : model.created;
}

} // namespace

Json versionInMlflow(const ModelVersion& version)
{
    Json tags = version.labels;
    tags.erase(kStageLabel);
    return {{"name", version.name},
            {"version", toText(version.version)},
            {"creation_timestamp", mlflowTime(version.created)},
            {"last_updated_timestamp", mlflowTime(version.created)},
            {"user_id", version.author},
            {"current_stage", stageOf(version)},
            {"description", version.description},
            {"source", mlflowLocationOf(version)},
            {"run_id", std::string(version.origin.runId)},
            {"status", "READY"},
            {"tags", mlflowPairs(tags)},
            {"aliases", version.aliases}};
}

Json newestOfStages(Storage& storage, const std::string& name, const Strings& stages)
{
    Json newest = Json::array();
    for (const std::int64_t number :
         MlflowRecords(storage.database).newestVersionsByLabel(name, kStageLabel)) {
        const auto version = storage.versions.at(name, number);
        if (!version)
            continue;
        const std::string stage = lowered(stageOf(*version));
        if (stages.empty() ||
            std::ranges::any_of(stages, [&](const auto& one) { return lowered(one) == stage; }))
            newest.push_back(versionInMlflow(*version));
    }
    return newest;
}

Json modelInMlflow(Storage& storage, const RegisteredModel& model)
{
    Json aliases = Json::array();
    for (const auto& [alias, version] : model.aliases)
        aliases.push_back({{"alias", alias}, {"version", toText(version)}});
    return {{"name", model.name},
            {"creation_timestamp", mlflowTime(model.created)},
            {"last_updated_timestamp", mlflowTime(lastChangeOf(storage, model))},
            {"description", model.description},
            {"tags", mlflowPairs(model.labels)},
            {"aliases", aliases},
            {"latest_versions", newestOfStages(storage, model.name)}};
}

Response searchRegisteredModels(const Workspace& workspace, const Request& request)
{
    static const SearchGrammar grammar{{SearchField::Kind::Tag},
                                       {"name"},
                                       {"creation_timestamp", "last_updated_timestamp"},
                                       {{"timestamp", "last_updated_timestamp"}}};
    const MlflowSearch search = searchOfRegistry(request, grammar, 100, 1000);
    Reader reader(workspace);
    const auto models = reader.registry.models();
    const auto found = search.run(
        models.size(), [](std::size_t) { return true; },
        [&](std::size_t item, const SearchField& field) -> SearchValue {
            const RegisteredModel& model = models[item];
            if (field.kind == SearchField::Kind::Tag)
                return textValue(model.labels, field.key);
            if (field.key == "name")
                return std::string_view(model.name);
            return timeValue(field.key == "creation_timestamp" ? model.created : lastChangeOf(reader, model));
        });
    return search.answer("registered_models", found,
                         [&](std::size_t item) { return modelInMlflow(reader, models[item]); });
}

Response searchModelVersions(const Workspace& workspace, const Request& request)
{
    static const SearchGrammar grammar{{SearchField::Kind::Tag},
                                       {"name", "run_id", "source_path"},
                                       {"version_number", "creation_timestamp", "last_updated_timestamp"}};
    MlflowSearch search = searchOfRegistry(request, grammar, 10'000, 200'000);
    if (search.order.empty())
        search.thenBy("last_updated_timestamp", false);
    Reader reader(workspace);
    const auto versions = reader.versions.page({.name = search.requiredText("name")});
    std::deque<std::string> sources;
    const auto found = search.run(
        versions.size(), [](std::size_t) { return true; },
        [&](std::size_t item, const SearchField& field) -> SearchValue {
            const ModelVersion& version = versions[item];
            if (field.kind == SearchField::Kind::Tag)
                return textValue(version.labels, field.key);
            if (field.key == "name")
                return std::string_view(version.name);
            if (field.key == "run_id")
                return version.origin.runId.empty() ? SearchValue()
                                                    : SearchValue(std::string_view(version.origin.runId));
            if (field.key == "source_path")
                return std::string_view(sources.emplace_back(mlflowLocationOf(version)));
            return field.key == "version_number" ? static_cast<double>(version.version)
                                                 : timeValue(version.created);
        });
    return search.answer("model_versions", found,
                         [&](std::size_t item) { return versionInMlflow(versions[item]); });
}

} // namespace trainyard
