#pragma once

#include "store/mlflow_run_table.h"

// A run in MLflow's JSON. A search answers with up to 50,000, so this writes text without building a tree.
namespace trainyard {

std::string_view mlflowStatusOf(State state);
// Returns nothing for a status that no run can be given.
std::optional<State> stateOfMlflowStatus(std::string_view status);
std::string artifactUriOf(const std::string& owner);
// Returns null if there is no such name.
const std::string* findText(const NamedTexts& texts, std::string_view name);
std::string_view userOf(const MlflowRunRow& row);

void appendRunInfo(std::string& json, const MlflowRunRow& row);
void appendRun(std::string& json, const MlflowRunRow& row);

} // namespace trainyard
