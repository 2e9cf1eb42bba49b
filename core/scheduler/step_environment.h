#pragma once

#include "scheduler/attempt.h"

// A step's `requirements`, from the lock in its cache key to the variables by which its agent builds them.
namespace trainyard {

// Resolves them unless that has been done, which may take a while. A plan does not call it.
void lockRequirementsOf(const Storage& storage, const Job& job, const Step& step);
void addLockToKey(const Storage& storage, const Job& job, const Step& step, Json& keyParts);
void writeLock(const AttemptContext& context);
void addPythonVariables(const AttemptContext& context, Environment& variables);
// Returns the step's lock as a model keeps it; empty if it has none.
std::string publicLockIn(const Json& keyParts);

} // namespace trainyard
