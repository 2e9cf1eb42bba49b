#pragma once

#include "editor/pipeline_document.h"
#include "graph/run_watch.h"

namespace trainyard {

// What the engine has to say about an open pipeline: its plan, which follows every edit, and its latest run.
// Steps are named as in the group that the document shows.
class RunSession : public QObject {
    Q_OBJECT

public:
    RunSession(PipelineDocument& document, EngineLink& engine);

    RunWatch& run() { return m_run; }
    bool isBusy() const { return m_starting || m_run.isActive(); }
    // The text's problems and, a moment later, its files' too.
    const Problems& problems() const { return m_problems; }
    const Json& plan() const { return m_plan; }
    NodeStatus statusOf(const std::string& step) const;
    // What is on that output for the pipeline as it stands; null if it has yet to be made.
    const Json& outputAt(const PortRef& port) const;

    const Overrides& overrides() const { return m_overrides; }
    void setOverrides(Overrides overrides);

    // With `until`, steps that it does not need may have problems. `force` runs that step even if it is
    // cached.
    void start(const std::string& until = {}, bool force = false)
    {
        submit(until.empty() ? "" : wholeName(until), force, true);
    }
    // Goes no further than the last run was meant to.
    void retry();
    // Runs a reader for the sake of its columns; that is not shown as the pipeline's result.
    void startUnasked(const std::string& reader) { submit(wholeName(reader), false, false); }
    bool wasAsked() const { return m_asked; }
    void cancel();
    void replan() { m_pause.start(); }

signals:
    void changed();
    void failedToStart(const QString& cause);

private:
    struct Outlook {
        Problems problems;
        Json plan;
        std::string planError;
    };

    std::string wholeName(const std::string& step) const { return m_document.groupPath().prefix() + step; }
    void documentChanged(bool inMeaning);
    void submit(const std::string& until, bool force, bool asked, const std::string& retryOf = {});
    void fetchOutlook();
    void setProblems(Problems problems);
    void adoptIfOurs(const Json& run);
    bool showsRunOf(const std::string& name, const Step* declared) const;

    PipelineDocument& m_document;
    RunWatch m_run;
    Overrides m_overrides;
    Problems m_problems;
    std::map<std::string, std::size_t> m_firstProblems; // by step
    Json m_plan;
    bool m_planIsCurrent = false;
    bool m_runIsCurrent = false; // the pipeline has not been edited since the run began
    bool m_starting = false;
    bool m_asked = true;
    QTimer m_pause;
    Refresher m_outlook{[this] { fetchOutlook(); }};
};

} // namespace trainyard
