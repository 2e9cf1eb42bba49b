#pragma once

#include "contract/models.h"
#include "store/artifact_store.h"
#include "store/storage.h"
#include "store/version_search.h"

// The registry as docs/api/registry.md describes it. Any thread may use these.
namespace trainyard {

// A stored evaluation's evaluation.json; null if there is none.
Json evaluationReport(const ArtifactStore& artifacts, const std::string& digest);
// Empty unless the report has two classes.
std::string positiveClassIn(const Json& report);
std::string positiveClassOf(const ArtifactStore& artifacts, const ModelVersion& version);

api::ModelVersion versionSummary(const ArtifactStore& artifacts, const ModelVersion& version);
// With its evaluations, its schema and what uses it. This reads the model's files.
api::VersionDetails versionDetails(const ArtifactStore& artifacts, Registry& registry,
                                   const ModelVersion& version);
api::HistoryEntry historyView(const HistoryEntry& entry);

// Reads the folder's MLmodel or model.json.
api::ModelSchema schemaOf(const fs::path& folder);

// What a user types to narrow the versions, such as: churn label:team=growth roc_auc>0.9 "second try"
std::vector<VersionTerm> parseVersionTerms(const std::string& text);

} // namespace trainyard
