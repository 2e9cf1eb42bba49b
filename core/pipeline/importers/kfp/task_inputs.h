#pragma once

#include "pipeline/importers/kfp/task.h"

namespace trainyard::kfp {

// Fills in what the task is given. `tasks` are those of its DAG. Throws on a reference that leads nowhere.
void bindInputs(Task& task, const Json& tasks, const Scope& scope, const Translation& translation);

// What the tasks of a sub-DAG see, and the group's `with`, `inputs`, `for_each` and `parallelism` that give
// it them.
Scope enterGroup(const Task& task, Json& group);

} // namespace trainyard::kfp
