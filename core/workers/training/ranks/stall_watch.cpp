#include "workers/training/ranks/stall_watch.h"

#include "base/process.h"
#include "protocol/worker_job.h"

#include <condition_variable>
#include <mutex>

namespace trainyard {

std::chrono::seconds StallWatch::limit()
{
    return std::chrono::seconds(parseInteger(environmentValue("TRAINYARD_COLLECTIVE_TIMEOUT")).value_or(540));
}

StallWatch::StallWatch()
    : m_thread([this, most = limit().count()](const std::stop_token& leaving) {
          std::mutex mutex;
          std::unique_lock held(mutex);
          std::condition_variable_any pause;
          // It counts ticks, so the time for which a step is paused does not count.
          while (!pause.wait_for(held, leaving, std::chrono::seconds(1),
                                 [&] { return leaving.stop_requested(); })) {
              int seconds = m_secondsArmed;
              if (seconds >= 0 && m_secondsArmed.compare_exchange_strong(seconds, seconds + 1) &&
                  seconds >= most)
                  std::_Exit(reportFailure(badInput(phrase(
                      "An exchange between the GPUs has not ended after %1. A rank has stalled, or the "
                      "GPUs cannot reach each other. Run `trainyard doctor` or `trainyard targets "
                      "test`, and try NCCL_P2P_DISABLE=1 and NCCL_DEBUG=INFO.",
                      durationText(static_cast<double>(most))))));
          }
      })
{
}

} // namespace trainyard
