#include "scheduler/job.h"

#include "pipeline/importers/importers.h"

namespace trainyard {

Job::Job(Submission submitted)
    : submission(std::move(submitted)),
      pipeline(requireValid(readPipeline(submission.source), submission.source.file))
{
}

} // namespace trainyard
