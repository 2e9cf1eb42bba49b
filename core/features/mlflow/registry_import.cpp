#include "contract/model_reference.h"
#include "features/mlflow/mlflow_imports.h"
#include "features/mlflow/registry_search.h"
#include "features/registry/feature.h"
#include "features/registry/lineage.h"
#include "features/registry/model_metrics.h"
#include "features/registry/registration.h"
#include "features/tracking/media_ingest.h"
#include "pipeline/model_name.h"
#include "store/durability.h"
#include "store/mlflow_records.h"
#include "store/upkeep/artifact_use.h"

namespace trainyard {
namespace {

api::Annotations annotationsOf(const MlflowImportLog::Changes& changes)
{
    api::Annotations annotations;
    if (const auto description = changes.find("description"); description != changes.end())
        annotations.description = description->second.value_or("");
    for (const auto& [name, value] : tagChangesIn(changes))
        annotations.labels[name] = value ? Json(*value) : Json();
    return annotations;
}

// Call its functions on a thread of the server.
class ModelImporter {
public:
    ModelImporter(Storage& storage, EventHub& events, api::MlflowModel model, ChangeCause cause)
        : m_storage(storage),
          m_events(events),
          m_log(storage.database),
          m_model(std::move(model)),
          m_name(m_model.name),
          m_cause(std::move(cause))
    {
    }

    api::MlflowAdded import()
    {
        if (const auto fault = modelNameFault(m_name))
            return {.faults = {*fault}};
        // A model that has been deleted here comes back only for a new version.
        const auto isNew = [](const api::MlflowVersion& version) { return !version.files.empty(); };
        if (std::ranges::none_of(m_model.versions, isNew) && callOnMainThread([&] { return wasDeleted(); }))
            return {.faults = {"it has been deleted here, and is left out"}};
        change([&] {
            m_added.new_ = m_storage.registry.createModel(m_name);
            if (m_added.new_)
                m_log.backdate(m_name, 0, m_model.created);
        });
        change([&] {
            const auto fields = withTagFields({{"description", m_model.description}}, m_model.tags);
            describe(subject("model"), {}, fields,
                     [&](const auto& changes) { m_storage.registry.describeModel(m_name, changes); });
        });
        for (const auto& version : m_model.versions)
            importVersion(version);
        importAliases();
        m_events.modelsChanged();
        return m_added;
    }

private:
    std::string subject(const std::string& kind) const
    {
        return phrase("%1 %2 %3", kind, m_name, m_model.created);
    }

    bool wasDeleted()
    {
        const auto models = m_storage.registry.models();
        return m_log.stampOf(subject("model")) &&
               std::ranges::find(models, m_name, &RegisteredModel::name) == models.end();
    }

    // What the registry refuses becomes a note, and is tried again by the next import.
    void change(const std::function<void()>& changes)
    {
        try {
            callOnMainThread([&] { m_storage.database.transaction(changes); });
        } catch (const Error& error) {
            if (error.code() == ErrorCode::Internal)
                throw;
            m_added.faults.emplace_back(error.what());
        }
    }

    void describe(const std::string& what, const std::string& stamp, api::Texts fields,
                  const std::function<void(const api::Annotations&)>& apply)
    {
        // An empty description does not replace one that the registry has.
        if (fields["description"].empty())
            fields.erase("description");
        apply(annotationsOf(m_log.record(what, stamp, fields)));
    }

    // Returns nothing unless the version has been imported, and is still there.
    std::optional<ModelVersion> imported(const api::MlflowVersion& version)
    {
        const auto number = m_log.stampOf("version " + api::mlflowVersionKey(m_name, version));
        return number ? m_storage.versions.at(m_name, parseInteger(*number).value_or(0)) : std::nullopt;
    }

    void importVersion(const api::MlflowVersion& version)
    {
        const std::string key = "version " + api::mlflowVersionKey(m_name, version);
        if (!version.files.empty() && !callOnMainThread([&] { return m_log.stampOf(key); })) {
            const std::string digest = storeFiles(version);
            change([&] { m_log.record(key, toText(add(version, digest)), {}); });
        }
        change([&] {
            const auto stored = imported(version);
            if (!stored)
                return;
            api::Texts tags = version.tags;
            if (!version.stage.empty() && version.stage != "None")
                tags[kStageLabel] = version.stage;
            describe(key, toText(stored->version),
                     withTagFields({{"description", version.description}}, tags),
                     [&](const auto& changes) { m_storage.registry.describe(*stored, changes); });
        });
    }

    std::string storeFiles(const api::MlflowVersion& version)
    {
        api::Texts files = version.files;
        FileTree tree = uploadedTree(m_storage.artifacts, files);
        // Here the same files are one version, and in MLflow any number. The file that MLflow adds to a
        // download tells them apart.
        if (callOnMainThread([&] { return m_storage.registry.findByDigest(m_name, tree.digest()); })) {
            const std::string text =
                phrase("model_name: %1\nmodel_version: '%2'\n", jsonText(m_name), version.number);
            files["registered_model_meta"] = keepBytes(m_storage.artifacts, text);
            tree = uploadedTree(m_storage.artifacts, files);
        }
        m_storage.artifacts.assemble(tree);
        syncNotedFiles();
        return tree.digest();
    }

    std::int64_t add(const api::MlflowVersion& version, const std::string& digest)
    {
        Registration registration{{.name = m_name, .digest = digest}, m_cause};
        ModelVersion& candidate = registration.candidate;
        candidate.origin = {.kind = api::OriginKind::Folder, .from = m_model.store, .runId = version.run};
        if (m_log.stampOf("run " + version.run) && m_storage.runs.findRun(version.run)) {
            const StepRecord step = m_storage.runs.step(version.run, OutsideRuns::kStep);
            candidate.origin = {.kind = api::OriginKind::Mlflow, .runId = version.run};
            candidate.step = step.id;
            candidate.metrics = lastMetricsOf(m_storage, step);
            registration.lineage = lineageOf(m_storage, step);
            if (auto record = MlflowRecords(m_storage.database).importedModel(version.loggedModel)) {
                candidate.metrics = metricsOfLoggedModel(m_storage, *record);
                candidate.origin.loggedModel = record->id;
                record->registered = true;
                LoggedModels(m_storage.database).save(*record);
            }
        }
        std::int64_t number = 0;
        m_log.withVersionNumber(m_name, version.number,
                                [&] { number = registerVersion(m_storage, m_events, registration).version; });
        m_log.backdate(m_name, number, version.created);
        ++m_added.count;
        if (number != version.number)
            m_added.faults.push_back(phrase("version %1 is %2@%3 here, because its number was taken",
                                            version.number, m_name, number));
        return number;
    }

    // A stage becomes an alias of its newest version, which is what models:/NAME/STAGE means.
    void importAliases()
    {
        std::map<std::string, std::int64_t> aliases = m_model.aliases;
        for (const auto& version : m_model.versions) {
            if ((version.stage == "Staging" || version.stage == "Production") &&
                !m_model.aliases.contains(version.stage))
                aliases[version.stage] = std::max(aliases[version.stage], version.number);
        }
        const std::string prefix = subject("alias") + " ";
        const auto known = callOnMainThread([&] { return m_storage.registry.model(m_name).aliases; });
        for (const auto& [alias, holder] : known)
            aliases.try_emplace(alias, 0);
        for (const auto& entry : aliases)
            change([&] { importAlias(prefix + entry.first, entry.first, entry.second); });
    }

    // `number` is the version in the store, or 0 if the alias is not there.
    void importAlias(const std::string& key, const std::string& alias, std::int64_t number)
    {
        const auto source = std::ranges::find(m_model.versions, number, &api::MlflowVersion::number);
        const auto version = source == m_model.versions.end() ? std::nullopt : imported(*source);
        const std::int64_t wanted = version ? version->version : 0;
        const std::int64_t last = parseInteger(m_log.stampOf(key).value_or("0")).value_or(0);
        if (number != 0 && !version)
            throw badInput(phrase("the alias '%1' is left out, since its version %2 is not here",
                                  shortened(alias), number));
        if (wanted == last)
            return;
        const std::int64_t holder = m_storage.registry.model(m_name).holderOf(alias).value_or(0);
        // A model's first version gets `default` by itself.
        const bool isFree = holder == last || holder == wanted || (alias == kDefaultAlias && m_added.new_);
        if (!isFree && version)
            throw badInput(
                phrase("the alias '%1' is left as it was set here. In MLflow, it is on what is %2 here",
                       alias, version->reference()));
        if (version)
            moveAlias(m_storage, m_events, version->reference(), alias, m_cause);
        else if (isFree && alias != kDefaultAlias)
            m_storage.registry.removeAlias(m_name, alias, m_cause);
        m_log.record(key, toText(wanted), {});
    }

    Storage& m_storage;
    EventHub& m_events;
    MlflowImportLog m_log;
    api::MlflowModel m_model;
    std::string m_name;
    ChangeCause m_cause;
    api::MlflowAdded m_added;
};

} // namespace

api::MlflowAdded importRegisteredModel(Storage& storage, EventHub& events,
                                       const api::ImportMlflowModel& asked, const Request& request)
{
    api::MlflowModel model = asked.body;
    const HoldRelease release(model.hold);
    const ImportMask mask(storage.workspace);
    mask.apply(model.description);
    mask.apply(model.tags);
    for (auto& version : model.versions) {
        mask.apply(version.description);
        mask.apply(version.tags);
    }
    ChangeCause cause = causeIn(request, {.note = "Imported from " + model.store});
    // Only a person's own choice may lift the block on a version that was rolled back.
    cause.automatic = true;
    return ModelImporter(storage, events, std::move(model), std::move(cause)).import();
}

} // namespace trainyard
