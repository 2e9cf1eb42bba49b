#pragma once

#include "protocol/worker_job.h"
#include "scheduler/attempt.h"

// What the scheduler knows of step types, targets, studies and tracking. The features fill it in.
namespace trainyard {

class Expansion;
struct ExpansionContext;

// What a step type adds to the way all steps are run. Any member may be empty. Only `addVariables`,
// `createAttempt` and `nameOutputs` are called on the main thread.
struct StepHandler {
    // Asks other machines what `identity` needs to know. A run calls it first, and a plan does not.
    std::function<void(const Job&, const Step&)> lookUp;
    // For the cache key: what the step runs with, beyond the pipeline's text and files.
    std::function<Json(const Job&, const Step&)> identity;
    // Called once the attempt's folder is laid out.
    std::function<void(const AttemptContext&)> prepare;
    std::function<void(const AttemptContext&, WorkerJob&)> completeJob;
    std::function<void(const AttemptContext&, int rank, Environment&)> addVariables;
    // Does the work of a step that needs no process. It must be safe to repeat.
    std::function<AttemptResult(const AttemptContext&)> run;
    Lane lane = Lane::Long; // the lane that `run` runs in
    // An alternative to `run`, for a step that mostly waits and should not hold a thread meanwhile.
    std::function<Attempt*(AttemptContext, Attempt::Reports, QObject* parent)> createAttempt;
    // For a plan: fills in the digests of the outputs that are known without running.
    std::function<void(const Json& keyParts, Artifacts&)> foreseeOutputs;
    // Gives the outputs, cached ones too, the file names that a command will see them under.
    std::function<void(const Step&, Artifacts&)> nameOutputs;
    bool needsBucketCredentials = false;
    std::string imageOption; // the option that names the container image to run the step in
};

// Where steps wait for their turn, and run.
class Placement {
public:
    // These callbacks are called from the event loop.
    struct Answers {
        std::function<void(const Json& placement)> granted;
        std::function<void(const std::string& reason)> waiting;
        std::function<void(const std::string& reason)> refused;
    };
    // Holds a place in the queue, and later the granted resources, until it is destroyed.
    using Lease = std::shared_ptr<void>;

    virtual ~Placement() = default;

    // Returns what the placement adds to the cache key. Throws if the step cannot run here.
    virtual Json identity(const Step& /*step*/) const { return {}; }
    // Throws if the step cannot run here, as far as that is known without asking a machine.
    virtual void requireFit(const Step& /*step*/) const {}
    // Records that the step's processes have been seen using these GPUs.
    virtual void noteGpuUse(const Step& /*step*/, const Lease& /*lease*/, const Strings& /*gpus*/) {}
    // A retry passes its `earlier` lease, to keep its place in the queue.
    virtual Lease request(const Job& job, const Step& step, Answers answers, Lease earlier) = 0;
    // Reserves the resources of an attempt that is already running.
    virtual Lease claim(const Job& job, const Step& step, const AttemptRecord& attempt) = 0;
    virtual Attempt* createAttempt(AttemptContext context, Attempt::Reports reports, QObject* parent) = 0;
};

// Follows what one process of an attempt writes.
class AttemptObserver {
public:
    struct News {
        bool stored = false;
        bool more = false; // the attempt does not end while this is set
        std::optional<double> progress;
        Strings gpus; // the GPUs that the process uses
    };

    virtual ~AttemptObserver() = default;
    virtual News look(bool processEnded) = 0;
    // Called when the scheduler notices something about the process that the user should know.
    virtual void alert(const std::string& /*kind*/, const std::string& /*text*/) {}
};

struct Extensions {
    // Returns an empty handler if the step's type has none.
    const StepHandler& handlerOf(const Step& step) const
    {
        static const StepHandler none;
        const auto found = handlers.find(step.uses);
        return found == handlers.end() ? none : found->second;
    }

    Placement& placementOf(const Step& step) const
    {
        return step.type->runner == Runner::Engine ? *inEngine : step.compute.isRemote() ? *remote : *local;
    }

    std::map<std::string, StepHandler> handlers; // by `uses`
    std::shared_ptr<Placement> inEngine;
    std::shared_ptr<Placement> local;
    std::shared_ptr<Placement> remote;
    // Creates the study of a step that has `tune`.
    std::function<Expansion*(ExpansionContext, QObject* parent)> createStudy;
    std::vector<std::function<std::unique_ptr<AttemptObserver>(const AttemptContext&, int rank)>> observers;
};

// Call it before a run or a plan. Throws if an unconditional step cannot run where it is placed.
void requirePlaces(const Extensions& extensions, const Job& job);

} // namespace trainyard
