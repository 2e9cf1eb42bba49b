#pragma once

#include "scheduler/attempt.h"

// What became of a step's process, in words.
namespace trainyard {

Strings lastLines(const fs::path& log);
// Whether those lines tell of another process's death rather than of a fault of this one.
bool tellsOfLostPeer(const Strings& tail);

// "rank 2 (server) exited with code 1", or `what` alone when the step has one process.
std::string aboutRank(const Step& step, int rank, const std::string& what);
std::string describeEnd(const Step& step, const ProcessStatus& status);
AttemptResult failureOf(const AttemptContext& context, int rank, const ProcessStatus& status);
// A built-in step's warnings belong beside its result, where they are seen.
Strings warningsOf(const AttemptContext& context);

} // namespace trainyard
