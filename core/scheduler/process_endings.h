#pragma once

#include "scheduler/attempt.h"

// These functions describe how a step's process ended.
namespace trainyard {

Strings lastLines(const fs::path& log);
// Whether the end of a log shows that another process died, rather than that this one failed.
bool tellsOfLostPeer(const Strings& tail);

// "rank 2 (server) exited with code 1", or `what` alone when the step has one process.
std::string aboutRank(const Step& step, int rank, const std::string& what);
std::string describeEnd(const Step& step, const ProcessStatus& status);
AttemptResult failureOf(const AttemptContext& context, int rank, const ProcessStatus& status);
// Returns a built-in step's warnings. They are stored with its result, where users see them.
Strings warningsOf(const AttemptContext& context);

} // namespace trainyard
