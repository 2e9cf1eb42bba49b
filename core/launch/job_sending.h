#pragma once

#include "launch/job_description.h"

namespace trainyard {

// Puts what the job needs into the depot, and completes the request with it. `beforeEach` comes before a
// transfer; if it returns false, so does this.
bool sendJobFiles(const RemoteWork& work, Depot& depot, JobRequest& request,
                  const std::function<bool()>& beforeEach);
void sendNodePlans(const RemoteWork& work, Depot& depot, const JobRequest& request);

} // namespace trainyard
