#pragma once

#include "pipeline/importers/kfp/task.h"

// What the placeholders for the job stand for. The texts may hold native placeholders.
namespace trainyard::kfp {

std::string jobResourceName(const Translation& translation);
// Holds only what `mentions` asks for, since it is in the step's cache key.
Json contextFor(const std::string& mentions, const Task& task, const Translation& translation);

} // namespace trainyard::kfp
