#pragma once

#include <atomic>
#include <chrono>
#include <thread>

namespace trainyard {

// Ends the process when an exchange between GPUs does not end. NCCL's own watchdog does not cover connecting,
// and its abort may itself wait for the others.
class StallWatch {
public:
    // $TRAINYARD_COLLECTIVE_TIMEOUT, or nine minutes.
    static std::chrono::seconds limit();

    StallWatch();

    // Call these before and after work that may wait for the other GPUs.
    void arm() { m_secondsArmed = 0; }
    void disarm() { m_secondsArmed = -1; }

private:
    std::atomic<int> m_secondsArmed = -1;
    std::jthread m_thread;
};

} // namespace trainyard
