#include "contract/model_reference.h"
#include "features/registry/feature.h"
#include "features/registry/lineage.h"
#include "features/registry/lineage_graph.h"
#include "features/registry/registration.h"
#include "features/registry/registry_views.h"
#include "features/registry/thresholds.h"
#include "qt/background.h"

namespace trainyard {
namespace {

template <typename Query>
VersionSearch searchIn(const Query& asked)
{
    std::vector<VersionTerm> terms = parseVersionTerms(asked.search);
    if (!asked.project.empty())
        terms.push_back({"project", asked.project});
    return {.name = asked.name,
            .terms = std::move(terms),
            .sort = asked.sort,
            .descending = asked.descending,
            .offset = asked.offset.value_or(0),
            .limit = asked.limit.value_or(INT64_MAX)};
}

std::vector<api::ModelVersion> pageOf(Reader& reader, const VersionSearch& search)
{
    std::vector<api::ModelVersion> versions;
    for (const auto& version : reader.versions.page(search))
        versions.push_back(versionSummary(reader.artifacts, version));
    return versions;
}

std::vector<api::ModelVersion> listVersions(const Workspace& workspace, const api::ListVersions& asked)
{
    Reader reader(workspace);
    return pageOf(reader, searchIn(asked));
}

api::VersionPage pageVersions(const Workspace& workspace, const api::PageVersions& asked)
{
    const VersionSearch search = searchIn(asked);
    Reader reader(workspace);
    return {pageOf(reader, search), reader.versions.count(search),
            reader.versions.positions(search, asked.body.locate)};
}

api::VersionDetails getVersion(const Workspace& workspace, const api::VersionRef& asked)
{
    Reader reader(workspace);
    return versionDetails(reader.artifacts, reader.registry, reader.registry.resolve(asked.model));
}

api::ModelVersion describeVersion(Storage& storage, EventHub& events, const api::DescribeVersion& asked)
{
    const ModelVersion version = storage.registry.resolve(asked.model);
    storage.registry.describe(version, asked.body);
    events.modelsChanged();
    return versionSummary(storage.artifacts, storage.registry.resolve(version.reference()));
}

api::ModelDeleted deleteVersion(Registry& registry, EventHub& events, const api::VersionWithCause& asked,
                                const Request& request)
{
    // By an alias, a repeated request would delete a second version.
    if (!ModelReference(asked.model).number())
        throw badInput("Name the version to delete by its number, as in NAME@3.");
    const ModelVersion version = registry.resolve(asked.model);
    registry.remove(version, causeIn(request, asked.body));
    events.modelsChanged();
    return {version.reference()};
}

api::VersionAllowed allowVersion(Registry& registry, EventHub& events, const api::VersionWithCause& asked,
                                 const Request& request)
{
    const ModelVersion version = registry.resolve(asked.model);
    const bool wasBlocked = registry.allow(version, causeIn(request, asked.body));
    events.modelsChanged();
    return {version.name, version.version, wasBlocked};
}

api::ModelVersion setAlias(Storage& storage, EventHub& events, const api::SetAlias& asked,
                           const Request& request)
{
    const ModelVersion version = storage.registry.resolve(asked.model);
    const auto holder = storage.registry.find(phrase("%1@%2", version.name, asked.alias));
    const auto present = holder ? std::optional(holder->version) : std::nullopt;
    if (asked.body.from && *asked.body.from != present && present != version.version)
        throw Error(ErrorCode::Conflict,
                    phrase("%1@%2 has moved in the meantime, so it was left where it is.", version.name,
                           asked.alias));
    return versionSummary(storage.artifacts, moveAlias(storage, events, version.reference(), asked.alias,
                                                       causeIn(request, asked.body.cause)));
}

api::ModelVersion storeThreshold(Storage& storage, EventHub& events, const ModelVersion& version,
                                 const std::optional<api::DecisionThreshold>& threshold,
                                 const ChangeCause& cause)
{
    storage.registry.setThreshold(version, threshold, cause);
    events.modelsChanged();
    return versionSummary(storage.artifacts, storage.registry.resolve(version.reference()));
}

api::ModelVersion setThreshold(Storage& storage, EventHub& events, const api::SetThreshold& asked,
                               const Request& request)
{
    if (!asked.body.threshold)
        throw badInput("`threshold` is missing.");
    const ModelVersion version = callOnMainThread([&] { return storage.registry.resolve(asked.model); });
    const std::string positive = !asked.body.positive.empty() ? asked.body.positive
                                 : version.threshold          ? version.threshold->positive
                                                              : positiveClassOf(storage.artifacts, version);
    const auto threshold = thresholdFor(storage, version.digest, positive, *asked.body.threshold);
    return callOnMainThread([&] {
        return storeThreshold(storage, events, version, threshold, causeIn(request, asked.body.cause));
    });
}

api::ModelVersion clearThreshold(Storage& storage, EventHub& events, const api::VersionWithCause& asked,
                                 const Request& request)
{
    return storeThreshold(storage, events, storage.registry.resolve(asked.model), std::nullopt,
                          causeIn(request, asked.body));
}

api::Lineage getArtifactLineage(Storage& storage, const api::LineageOfArtifact& asked)
{
    return lineageView(lineageOf(storage, asked.digest));
}

api::Lineage getVersionLineage(const Workspace& workspace, const api::VersionRef& asked)
{
    Reader reader(workspace);
    return lineageView(lineageWithPaths(reader, reader.registry.resolve(asked.model)));
}

api::LineageGraph getVersionGraph(const Workspace& workspace, const api::VersionRef& asked)
{
    Reader reader(workspace);
    return graphOfVersion(reader, reader.registry.resolve(asked.model));
}

api::LineageGraph getArtifactGraph(const Workspace& workspace, const api::GraphOfArtifact& asked)
{
    Reader reader(workspace);
    reader.artifacts.path(asked.digest); // refuses a malformed digest
    return graphOfContent(reader, asked.digest, asked.name);
}

} // namespace

ChangeCause causeIn(const Request& request, const api::Cause& given)
{
    return {.author = request.caller.name.empty() ? given.author : request.caller.name,
            .note = given.note,
            .evidence = given.evidence,
            .mayPromote = request.caller.mayPromote,
            .automatic = request.caller.kind == Caller::Kind::Step};
}

Routes modelRoutes(Storage& storage, EventHub& events)
{
    return {
        serve(api::listVersions, listVersions, storage.workspace),
        serve(api::pageVersions, pageVersions, storage.workspace),
        serve(api::getVersion, getVersion, storage.workspace),
        serveOnMainThread(api::describeVersion, describeVersion, storage, events),
        serveOnMainThread(api::deleteVersion, deleteVersion, storage.registry, events),
        serveOnMainThread(api::allowVersion, allowVersion, storage.registry, events),
        serveOnMainThread(api::setAlias, setAlias, storage, events),
        serve(api::setThreshold, setThreshold, storage, events),
        serveOnMainThread(api::clearThreshold, clearThreshold, storage, events),
        serveOnMainThread(api::getArtifactLineage, getArtifactLineage, storage),
        serve(api::getVersionLineage, getVersionLineage, storage.workspace),
        serve(api::getVersionGraph, getVersionGraph, storage.workspace),
        serve(api::getArtifactGraph, getArtifactGraph, storage.workspace),
    };
}

} // namespace trainyard
