#include "features/registry/feature.h"
#include "features/registry/registry_views.h"

#include <cmath>

namespace trainyard {
namespace {

std::vector<api::RegisteredModel> listModels(const Workspace& workspace, const api::NoParams& /*asked*/)
{
    return Reader(workspace).registry.models();
}

api::RegisteredModel getModel(const Workspace& workspace, const api::ModelName& asked)
{
    return Reader(workspace).registry.model(asked.name);
}

std::vector<api::HistoryEntry> listModelHistory(const Workspace& workspace, const api::ListHistory& asked)
{
    Reader reader(workspace);
    std::vector<api::HistoryEntry> entries;
    for (const auto& entry : reader.registry.history(asked.name, asked.alias, asked.limit.value_or(INT64_MAX),
                                                     asked.before.value_or(INT64_MAX)))
        entries.push_back(historyView(entry));
    return entries;
}

api::AliasState getAlias(const Workspace& workspace, const api::AliasAt& asked)
{
    const double time = asked.at.value_or(HUGE_VAL);
    if (std::isnan(time))
        throw badInput("`at` is a time in seconds since 1970.");
    Reader reader(workspace);
    // A misspelt name must not read as "no version had it".
    if (!reader.registry.aliasAt(asked.name, asked.alias, HUGE_VAL)) {
        throw Error(ErrorCode::NotFound,
                    phrase("Model '%1' has never had an alias '%2'.%3", asked.name, shortened(asked.alias),
                           suggestion(asked.alias, keysOf(reader.registry.model(asked.name).aliases))));
    }
    api::AliasState state{asked.name, asked.alias};
    if (const auto entry = reader.registry.aliasAt(asked.name, asked.alias, time)) {
        state.change = historyView(*entry);
        state.version = state.change->version;
        state.deleted = state.version && !reader.versions.at(asked.name, *state.version);
    }
    if (const auto earlier = asked.at ? std::nullopt : reader.registry.fallbackOf(asked.name, asked.alias))
        state.fallback = earlier->version;
    return state;
}

Strings listModelMetrics(const Workspace& workspace, const api::ModelName& asked)
{
    Reader reader(workspace);
    return reader.versions.metricNames(reader.registry.model(asked.name).name);
}

std::vector<api::VersionScore> scoresOf(const Workspace& workspace, const api::MetricOfModel& asked)
{
    Reader reader(workspace);
    return reader.versions.metricSeries(reader.registry.model(asked.name).name, asked.metric);
}

std::vector<api::VersionValue> listVersionValues(const Workspace& workspace, const api::MetricOfModel& asked)
{
    std::vector<api::VersionValue> values;
    for (const auto& [version, value, table] : scoresOf(workspace, asked))
        values.emplace_back(version, value);
    return values;
}

// Without a metric, `tables` has no effect.
Response listVersionScores(const Workspace& workspace, const api::MetricOfModel& asked)
{
    return asked.metric.empty() ? api::encode(listModelMetrics(workspace, {asked.name}))
                                : api::encode(scoresOf(workspace, asked));
}

api::RegisteredModel describeModel(Registry& registry, EventHub& events, const api::DescribeModel& asked)
{
    registry.describeModel(asked.name, asked.body);
    events.modelsChanged();
    return registry.model(asked.name);
}

api::ModelDeleted deleteModel(Registry& registry, EventHub& events, const api::DeleteModel& asked,
                              const Request& request)
{
    registry.removeModel(asked.name, causeIn(request, asked.body));
    events.modelsChanged();
    return {asked.name};
}

api::RegisteredModel removeAlias(Registry& registry, EventHub& events, const api::RemoveAlias& asked,
                                 const Request& request)
{
    registry.removeAlias(asked.name, asked.alias, causeIn(request, asked.body));
    events.modelsChanged();
    return registry.model(asked.name);
}

} // namespace

Routes registeredModelRoutes(Storage& storage, EventHub& events)
{
    return {
        serve(api::listModels, listModels, storage.workspace),
        serve(api::getModel, getModel, storage.workspace),
        serveOnMainThread(api::describeModel, describeModel, storage.registry, events),
        serveOnMainThread(api::deleteModel, deleteModel, storage.registry, events),
        serve(api::listModelHistory, listModelHistory, storage.workspace),
        serve(api::listModelMetrics, listModelMetrics, storage.workspace),
        // A request that meets the conditions of both goes to the later one.
        serve(api::listVersionValues, listVersionValues, storage.workspace),
        serve(api::listVersionScores, listVersionScores, storage.workspace),
        serve(api::getAlias, getAlias, storage.workspace),
        serveOnMainThread(api::removeAlias, removeAlias, storage.registry, events),
    };
}

} // namespace trainyard
