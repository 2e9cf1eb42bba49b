#pragma once

#include "engine/attempt.h"
#include "engine/process_follower.h"

#include <QTimer>

namespace trainyard {

// An attempt that is a group of processes. When one of them fails or hangs, the others are stopped.
class ProcessAttempt : public Attempt {
public:
    ProcessAttempt(AttemptContext context, Reports reports, QObject* parent);

private:
    struct Rank {
        ProcessSpec process;
        ProcessFollower metrics;
        ProcessStatus status;
        bool decisive = true; // the step is done when all of these have succeeded
        bool toldToStop = false;
        bool lostPeer = false;
        double suspendedSince = 0;
    };

    void launch() override;
    void cancelled() override { check(); }
    void check();
    void watchForHangs();
    // When the last decisive rank succeeded.
    std::optional<double> doneAt() const;
    // The rank whose failure is the attempt's.
    const Rank* culprit() const;
    bool mustStop() const;
    // Returns whether more is waiting.
    bool followMetrics();
    void conclude();
    void succeed();
    int numberOf(const Rank& rank) const { return static_cast<int>(&rank - m_ranks.data()); }

    std::vector<Rank> m_ranks;
    std::map<std::string, std::string> m_inputStamps;
    std::optional<AttemptResult> m_verdict; // a failure that no exit tells of
    QTimer m_poll;
};

} // namespace trainyard
