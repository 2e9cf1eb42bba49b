#pragma once

#include <functional>
#include <string>

// Between finding an artifact and storing a row that names it, only this record protects it from collection.
// It covers the last day of this process, and any thread may use it.
namespace trainyard {

void noteArtifactUse(const std::string& digest);
// Calls `action` unless the artifact was used at that time or later. No use begins meanwhile.
void unlessUsedSince(const std::string& digest, double time, const std::function<void()>& action);

} // namespace trainyard
