#pragma once

#include "contract/mlflow_imports.h"
#include "features/tracking/outside_runs.h"
#include "routing/route.h"
#include "store/mlflow_import_log.h"

// The engine's side of importing an MLflow store, which the client reads.
namespace trainyard {

// Keeps secrets out of what is imported, as RunSecrets does for what is logged. Any thread may use it.
class ImportMask {
public:
    explicit ImportMask(const Workspace& workspace) : m_mask(secretsAround(workspace)) {}

    void apply(std::string& text) const { text = m_mask.applyTo(text); }
    void apply(api::Texts& texts) const;
    void apply(api::MlflowDataset& dataset) const;

private:
    SecretMask m_mask;
};

// Checks the paths, and that the files have been uploaded. Not for the main thread.
FileTree uploadedTree(const ArtifactStore& artifacts, const api::Texts& digestsByPath);

// In the import log, tags stand beside other fields under this prefix.
api::Texts withTagFields(api::Texts fields, const api::Texts& tags);
// The changes to those fields, by the tags' own names.
MlflowImportLog::Changes tagChangesIn(const MlflowImportLog::Changes& changes);
void applyTagChanges(api::Texts& tags, const MlflowImportLog::Changes& changes);

api::MlflowAdded importRegisteredModel(Storage& storage, EventHub& events,
                                       const api::ImportMlflowModel& asked, const Request& request);
std::vector<api::MlflowAdded> importRunBatch(Storage& storage, EventHub& events, OutsideRuns& outside,
                                             const api::ImportMlflowRuns& asked, const Request& request);

Routes mlflowImportRoutes(Storage& storage, EventHub& events, OutsideRuns& outside);

} // namespace trainyard
