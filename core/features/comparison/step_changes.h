#pragma once

#include "contract/differences.h"
#include "features/comparison/provenance.h"

#include <functional>
#include <optional>

namespace trainyard {

// The content of a stored file, if it is text of a size that is worth showing.
using TextOfDigest = std::function<std::optional<std::string>(const std::string&)>;

// A digest as a change shows it. Null stays null.
Json shortDigest(const Json& digest);

// The change of a code file from one digest to another. A side that lacks the file is null.
api::StepChange codeChange(const std::string& path, const Json& before, const Json& after,
                           const TextOfDigest& textOf);

// What was changed between two steps, leaving out what only came in through their inputs.
std::vector<api::StepChange> stepChanges(const ProvenanceStep& before, const ProvenanceStep& after,
                                         const TextOfDigest& textOf);

} // namespace trainyard
