#pragma once

#include "pipeline/importers/kfp/task.h"

namespace trainyard::kfp {

// Resolves the task's inputs into `task.given`. `tasks` are all tasks of its DAG. Throws on a dangling
// reference.
void bindInputs(Task& task, const Json& tasks, const Scope& scope, const Translation& translation);

// Returns the scope for the tasks of a sub-DAG, and sets the `with`, `inputs`, `for_each` and `parallelism`
// of `group` that provide it.
Scope enterGroup(const Task& task, Json& group);

} // namespace trainyard::kfp
