#pragma once

#include "launch/launcher.h"
#include "scheduler/extensions.h"

#include <QTimer>

namespace trainyard {

// An attempt that is a group of processes. When one of them fails or hangs, the others are stopped.
class ProcessAttempt : public Attempt {
public:
    ProcessAttempt(AttemptContext context, Reports reports, QObject* parent);

protected:
    // Called once, before any process is submitted.
    virtual Launcher& launcherFor(const std::vector<ProcessSpec>& processes) = 0;
    // Whether the local files are complete, after the processes have ended.
    virtual bool isSettled() { return true; }
    // Returns a result that comes from the target rather than from the processes: the target's own failure,
    // or its confirmation that a cached result is still valid.
    virtual std::optional<AttemptResult> outsideVerdict() const { return std::nullopt; }
    // Returns why the cached result could not be used, if only the target could tell.
    virtual std::string reasonToRun() const { return {}; }
    void cancelled() override { check(); }
    void interrupted() override;
    void check();

private:
    struct Rank {
        ProcessSpec process;
        std::vector<std::unique_ptr<AttemptObserver>> observers;
        ProcessStatus status;
        bool decisive = true; // the step is done when all decisive ranks have succeeded
        bool toldToStop = false;
        bool lostPeer = false;
        double suspendedSince = 0;
    };

    void launch() override;
    void watchForHangs();
    // When the last decisive rank succeeded.
    std::optional<double> doneAt() const;
    // Returns the rank that is blamed for the attempt's failure.
    const Rank* culprit() const;
    bool mustStop() const;
    // Returns whether an observer has more to read.
    bool tellObservers(bool settled);
    void conclude();
    AttemptResult success() const;
    AttemptResult interruptedResult() const;
    int numberOf(const Rank& rank) const { return static_cast<int>(&rank - m_ranks.data()); }

    Launcher* m_launcher = nullptr;
    std::vector<Rank> m_ranks;
    std::optional<AttemptResult> m_verdict; // a failure that no exit status shows
    bool m_stopsOnRequest = false;          // it was interrupted while all was well
    QTimer m_poll;
};

} // namespace trainyard
