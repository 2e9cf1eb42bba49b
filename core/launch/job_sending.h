#pragma once

#include "launch/job_description.h"

namespace trainyard {

// Uploads what the job needs to the depot, and fills in the request's `needs`, `script` and `bytes`. Calls
// `beforeEach` before each transfer, and stops and returns false if that returns false.
bool sendJobFiles(const RemoteWork& work, Depot& depot, JobRequest& request,
                  const std::function<bool()>& beforeEach);
void sendNodeSpecs(const RemoteWork& work, Depot& depot, const JobRequest& request);

} // namespace trainyard
