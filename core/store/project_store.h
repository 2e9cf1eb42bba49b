#pragma once

#include "contract/projects.h"
#include "store/database.h"

namespace trainyard {

// A subquery with a row (project, model) for each model of which a project's run made a version.
constexpr auto kProjectModels = R"(
    SELECT DISTINCT runs.project, made.model FROM model_versions made JOIN runs
    ON runs.id = coalesce((SELECT run FROM steps WHERE id = made.step), made.origin ->> 'run_id'))";

std::vector<api::ProjectSummary> storedProjects(Database& database);

} // namespace trainyard
