#pragma once

#include "pipeline/submission.h"
#include "scheduler/job.h"

#include <mutex>

namespace trainyard {

// Computes what a command's image or a Kubeflow component's program adds to the cache key: {digest,
// packages}. The result also tells the worker how to run the component. Each program is inspected once per
// job. Any thread may use this class.
class ProgramIdentities {
public:
    ProgramIdentities(const Job& job, FileHasher hasher)
        : m_hasher(std::move(hasher)), m_mutex(job.memoMutex), m_known(job.memo)
    {
    }

    // Returns null for a command without an image, because its programs are observed while it runs.
    Json of(const Step& step, const Submission& submission);

private:
    using Question = std::pair<std::string, std::string>;

    Json ofImage(const Step& step, const Submission& submission);
    Json ofComponent(const Step& step, const Submission& submission);
    // Call it with the mutex held.
    Json once(const Question& question, const std::function<Json()>& answer);
    Json identify(const std::string& name, const std::string& searchPath, const Environment& caller,
                  int depth) const;

    FileHasher m_hasher;
    std::mutex& m_mutex;
    std::map<Question, Json>& m_known;
};

} // namespace trainyard
