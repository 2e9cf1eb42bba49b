#pragma once

#include "qt/background.h"
#include "scheduler/cache_probe.h"
#include "store/storage.h"

#include <QObject>

#include <atomic>

namespace trainyard {

// What one attempt at a step works from. It is a value, so background work can take a copy.
struct AttemptContext {
    Storage* storage = nullptr;
    const Extensions* extensions = nullptr;
    const EngineInfo* engine = nullptr;
    std::shared_ptr<const Job> job;
    std::shared_ptr<const Step> step;
    std::string run;
    AttemptRecord record;
    Artifacts inputs;
    Json keyParts;
    // The earlier attempts that this one may resume from, latest first. Each entry is the step's record as it
    // was after that attempt.
    std::vector<StepRecord> formers;
    // A cached result that may still be valid, which only the step's target can confirm.
    std::optional<StepRecord> candidate;

    // Whether the command sees the whole of the user's project, not only its code.
    bool runsInProject() const { return job->submission.project && job->submission.project->inPlace; }

    fs::path folder() const { return storage->workspace.attempt(run, step->id, record.number); }
    // The working folder. In a project it lies one level deeper, between links to the project's neighbours.
    fs::path scratchFolder() const
    {
        return runsInProject() ? folder() / "scratch" / "project" : folder() / "scratch";
    }
    fs::path outputFolder() const { return folder() / "outputs"; }
    fs::path output(const std::string& port) const { return outputFolder() / port; }
    fs::path input(const std::string& port) const { return storage->artifacts.path(inputs.at(port).digest); }
    ProcessFiles processFiles(int rank) const
    {
        return storage->workspace.processFiles(run, step->id, record.number, rank);
    }
};

// Returns the name of the attempt's job on its target, which is a valid DNS label.
std::string jobIdOf(const AttemptContext& context);

struct AttemptResult {
    State state = State::Succeeded;
    std::string reason;
    Json details;
    Artifacts outputs;
    bool displaced = false; // it lost its nodes, which does not count against its retries
    bool requeued = false;  // it never started, and gave its nodes up for others
    Json packages;          // the versions that a command's Python found
};

// Carries out one attempt. It only reports what happens; the step's driver stores the state.
class Attempt : public QObject {
public:
    struct Reports {
        // Must store the attempt as running before it returns. Nothing is launched until then.
        std::function<void()> starting;
        std::function<void(std::optional<double>)> progressed;
        std::function<void(const AttemptResult&)> ended;
        // Receives the reason why the attempt is waiting on its target, and an empty text once it no longer
        // is.
        std::function<void(const std::string&)> delayed;
        std::function<void(const Strings&)> usesGpus;
    };

    void start();
    // Picks up an attempt that an earlier engine stored as running.
    void resume() { launch(); }
    void cancel();
    // Asks its processes to stop. It then ends as Paused, or with `keepsResult` as Succeeded, unless it ends
    // in another way first. An attempt without processes runs to its end.
    void interrupt(bool keepsResult);
    // Removes the files that are no longer needed. Call it once the result is stored and the step is in
    // `state`.
    void tidyUp(State state) const;

    const AttemptContext& context() const { return m_context; }

protected:
    Attempt(AttemptContext context, Reports reports, QObject* parent);

    // Further work to do in the background, once the attempt's folder is laid out.
    virtual std::function<void(const AttemptContext&)> preparation() const { return {}; }
    virtual void launch() = 0;
    virtual void cancelled() {}
    virtual void interrupted() {}
    bool isCancelled() const { return *m_cancelled; }
    bool isInterrupted() const { return m_interrupted; }
    bool keepsResult() const { return m_keepsResult; }
    const Reports& reports() const { return m_reports; }
    // Runs `work` in the background and ends the attempt with its result, or as failed with its error.
    // Hashing and copying there stop when the attempt is cancelled, or take longer than the step's timeout.
    void finishWith(std::function<AttemptResult(const AttemptContext&)> work, Lane lane = Lane::Quick);

private:
    AttemptContext m_context;
    Reports m_reports;
    bool m_interrupted = false;
    bool m_keepsResult = false;
    std::shared_ptr<std::atomic<bool>> m_cancelled = std::make_shared<std::atomic<bool>>();
};

} // namespace trainyard
