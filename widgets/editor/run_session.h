#pragma once

#include "editor/pipeline_document.h"
#include "graph/run_watch.h"

namespace trainyard {

// An open pipeline's plan, which is fetched again after every edit, and its latest run.
// Steps are named as in the group that the document shows.
class RunSession : public QObject {
    Q_OBJECT

public:
    RunSession(PipelineDocument& document, EngineLink& engine);

    RunWatch& run() { return m_run; }
    bool isPaused() const;
    bool isBusy() const { return m_starting || (m_run.isActive() && !isPaused()); }
    bool awaitsPlan() const { return !m_planIsCurrent && !m_runIsCurrent; }
    // The problems in the text. Those in the files that it names are added a moment after each edit.
    const Problems& problems() const { return m_problems; }
    const std::map<std::string, api::PlannedStep>& plan() const { return m_plan; }
    NodeStatus statusOf(const std::string& step) const;
    // Returns that output of the pipeline as it stands, or null if it has yet to be made. The pointer is good
    // until the run or the plan changes.
    const api::Output* outputAt(const PortRef& port) const;

    const Overrides& overrides() const { return m_overrides; }
    void setOverrides(Overrides overrides);

    // With `until`, steps that it does not need may have problems. `force` runs that step even if it is
    // cached.
    void start(const std::string& until = {}, bool force = false)
    {
        if (!isBusy())
            submit(until.empty() ? "" : wholeName(until), force);
    }
    // Starts a run even while another is going, and shows the new one from then on.
    void startWith(Overrides overrides);
    // Runs again, up to the same step as the last run.
    void retry();
    void resume();
    void cancel();
    void replan() { m_pause.start(); }

signals:
    void changed();
    void failedToStart(const QString& cause);

private:
    struct Outlook {
        Problems problems;
        api::Plan plan;
        std::string planError;
    };

    std::string wholeName(const std::string& step) const { return m_document.groupPath().prefix() + step; }
    void documentChanged(bool inMeaning);
    void submit(const std::string& until, bool force, const std::string& retryOf = {});
    void fetchOutlook();
    void setProblems(Problems problems);
    void adoptIfOurs(const api::Run& run);
    bool showsRunOf(const std::string& name, const Step* declared) const;

    PipelineDocument& m_document;
    RunWatch m_run;
    Overrides m_overrides;
    Problems m_problems;
    std::map<std::string, std::size_t> m_firstProblems; // by step
    std::map<std::string, api::PlannedStep> m_plan;     // by whole name
    bool m_planIsCurrent = false;
    bool m_runIsCurrent = false; // the pipeline has not been edited since the run began
    bool m_starting = false;
    QTimer m_pause;
    // Not a LatestCall: hashing large files cannot be aborted, so each edit would take another thread.
    Refresher m_outlook{[this] { fetchOutlook(); }};
};

} // namespace trainyard
