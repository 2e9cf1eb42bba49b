#include "features/mlflow/mlflow_imports.h"

#include "features/mlflow/mlflow_experiments.h"
#include "features/mlflow/mlflow_files.h"
#include "protocol/secrets.h"
#include "store/mlflow_records.h"

namespace trainyard {
namespace {

constexpr std::string_view kTagField = "tag ";

void importExperiment(Storage& storage, api::MlflowExperiment source)
{
    checkExperimentName(source.name);
    const auto changes = MlflowImportLog(storage.database)
                             .record(phrase("experiment %1 %2", source.name, source.created), {},
                                     withTagFields({}, std::exchange(source.tags, {})));
    MlflowRecords records(storage.database);
    api::MlflowExperiment stored = records.ensureExperiment(source);
    applyTagChanges(stored.tags, changes);
    stored.created = stored.created > 0 ? stored.created : source.created;
    stored.updated = std::max(stored.updated, source.updated);
    records.save(stored);
}

api::OpenedMlflowImport openStoreImport(Storage& storage, const api::OpenMlflowImport& asked)
{
    const ImportMask mask(storage.workspace);
    callOnMainThread([&] {
        storage.database.transaction([&] {
            for (api::MlflowExperiment experiment : asked.body.experiments) {
                mask.apply(experiment.tags);
                importExperiment(storage, std::move(experiment));
            }
        });
    });
    Reader reader(storage.workspace);
    MlflowImportLog log(reader.database);
    api::OpenedMlflowImport opened;
    for (const auto& id : asked.body.runs) {
        const auto stamp = log.stampOf("run " + id);
        if (stamp && reader.runs.findRun(id))
            opened.stamps[id] = *stamp;
        else if (stamp)
            opened.deleted.push_back(id);
    }
    std::ranges::copy_if(asked.body.versions, std::back_inserter(opened.versions),
                         [&](const std::string& key) { return log.stampOf("version " + key).has_value(); });
    return opened;
}

} // namespace

void ImportMask::apply(api::Texts& texts) const
{
    api::Texts masked;
    for (const auto& [name, value] : texts)
        masked.emplace(m_mask.applyTo(name), m_mask.applyTo(maskedByName(name, value)));
    texts = std::move(masked);
}

void ImportMask::apply(api::MlflowDataset& dataset) const
{
    for (std::string* text : {&dataset.name, &dataset.source, &dataset.schema, &dataset.profile})
        *text = m_mask.applyTo(maskedByName({}, *text));
    apply(dataset.tags);
}

FileTree uploadedTree(const ArtifactStore& artifacts, const api::Texts& digestsByPath)
{
    FileTree tree{.folder = true};
    for (const auto& [path, digest] : digestsByPath) {
        if (path.empty() || FileAddress("run/artifacts/" + path).path != path)
            throw badInput(phrase("'%1' is not a path among a run's artifacts.", shortened(path)));
        if (!artifacts.holds(digest) || !fs::is_regular_file(artifacts.path(digest)))
            throw badInput(phrase("The file %1 was not uploaded.", shortened(path)));
        tree.entries.push_back({path, digest, sizeOrZero(artifacts.path(digest))});
    }
    return tree;
}

api::Texts withTagFields(api::Texts fields, const api::Texts& tags)
{
    for (const auto& [name, value] : tags)
        fields[std::string(kTagField) + name] = value;
    return fields;
}

MlflowImportLog::Changes tagChangesIn(const MlflowImportLog::Changes& changes)
{
    MlflowImportLog::Changes tags;
    for (const auto& [name, value] : changes) {
        if (name.starts_with(kTagField))
            tags[name.substr(kTagField.size())] = value;
    }
    return tags;
}

void applyTagChanges(api::Texts& tags, const MlflowImportLog::Changes& changes)
{
    for (const auto& [name, value] : tagChangesIn(changes)) {
        if (value)
            tags[name] = *value;
        else
            tags.erase(name);
    }
}

Routes mlflowImportRoutes(Storage& storage, EventHub& events, OutsideRuns& outside)
{
    return {
        serve(api::openMlflowImport, openStoreImport, storage),
        serve(api::importMlflowRuns, importRunBatch, storage, events, outside),
        serve(api::importMlflowModel, importRegisteredModel, storage, events),
    };
}

} // namespace trainyard
