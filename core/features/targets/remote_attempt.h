#pragma once

#include "features/targets/targets.h"
#include "launch/remote_job.h"
#include "scheduler/process_attempt.h"

namespace trainyard {

// A group of processes on a target. The engine follows local copies of their files, the same way as it
// follows a local attempt.
class RemoteAttempt : public ProcessAttempt, private Launcher {
public:
    RemoteAttempt(Targets& targets, AttemptContext context, Reports reports, QObject* parent)
        : ProcessAttempt(std::move(context), std::move(reports), parent), m_targets(targets)
    {
    }

private:
    std::function<void(const AttemptContext&)> preparation() const override;
    Launcher& launcherFor(const std::vector<ProcessSpec>& processes) override;
    bool isSettled() override;
    std::optional<AttemptResult> outsideVerdict() const override;
    std::string reasonToRun() const override;
    void cancelled() override;

    void submit(const ProcessSpec& /*process*/, std::function<void()> /*changed*/) override {}
    ProcessStatus status(const ProcessSpec& process) override;
    void stop(const ProcessSpec& /*process*/) override { m_job->stop(); }

    Targets& m_targets;
    std::shared_ptr<RemoteJob> m_job;
    RemoteJob::Progress m_progress;
};

} // namespace trainyard
