#pragma once

#include "engine/attempt.h"
#include "engine/process_follower.h"

#include <QTimer>

namespace trainyard {

// An attempt that is a group of processes. When one of them fails, the others are stopped.
class ProcessAttempt : public Attempt {
public:
    ProcessAttempt(AttemptContext context, Reports reports, QObject* parent);

private:
    struct Rank {
        ProcessSpec process;
        ProcessFollower metrics;
        ProcessStatus status;
    };

    void launch() override;
    void cancelled() override { check(); }
    void check();
    // Returns whether more is waiting.
    bool followMetrics();
    void conclude();
    AttemptResult failureOf(const Rank& rank) const;

    std::vector<Rank> m_ranks;
    std::map<std::string, std::string> m_inputStamps;
    std::string m_launchError;
    QTimer m_poll;
};

} // namespace trainyard
