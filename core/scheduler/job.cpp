#include "scheduler/job.h"

#include "pipeline/importers/importers.h"

namespace trainyard {

Job::Job(Submission submitted, std::optional<api::Fork> forked)
    : submission(std::move(submitted)),
      pipeline(requireValid(readPipeline(submission.source), submission.source.file)),
      fork(std::move(forked))
{
}

} // namespace trainyard
