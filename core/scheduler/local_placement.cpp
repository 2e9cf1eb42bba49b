#include "scheduler/local_placement.h"

#include "launch/local_launcher.h"
#include "protocol/gpu_selection.h"
#include "protocol/worker_programs.h"
#include "scheduler/capacity.h"
#include "scheduler/engine_steps.h"
#include "scheduler/process_attempt.h"

#include <limits>

namespace trainyard {
namespace {

Demand demandOf(const Job& job, const Step& step)
{
    constexpr auto kVisible = "CUDA_VISIBLE_DEVICES";
    const Compute& compute = step.compute;
    Demand demand{compute.takesAllCpus ? availableCpus() : compute.total(&Pool::cpus),
                  compute.total(&Pool::memory),
                  GpuDemand::of(step),
                  compute.priority,
                  compute.cpusFollowGpus,
                  &job};
    // The step that waits for this run may hold the last CPU, and the rest of the queue may wait for that
    // step.
    if (job.pipeline.vertex && !job.pipeline.vertex->parent.empty())
        demand = {.gpus = demand.gpus, .priority = std::numeric_limits<int>::max(), .run = &job};
    if (step.env.contains(kVisible))
        demand.gpus.selection = templateSource(step.env.at(kVisible));
    else
        demand.gpus.selection = gpuSelectionIn(job.submission.environment);
    return demand;
}

class LocalAttempt : public ProcessAttempt {
public:
    LocalAttempt(Launcher& launcher, AttemptContext context, Reports reports, QObject* parent)
        : ProcessAttempt(std::move(context), std::move(reports), parent), m_local(launcher)
    {
    }

private:
    Launcher& launcherFor(const std::vector<ProcessSpec>& /*processes*/) override { return m_local; }

    Launcher& m_local;
};

class LocalPlacement : public Placement {
public:
    explicit LocalPlacement(ResourceQueue& queue) : m_queue(queue) {}

    void requireFit(const Step& step) const override
    {
        // Without a GPU, that is what the user has to hear.
        if (step.needsCudaWorker() && !hasCudaWorker() && m_queue.hasGpus())
            throw badInput(kNoCudaWorker);
    }

    void noteGpuUse(const Step& /*step*/, const Lease& lease, const Strings& gpus) override
    {
        m_queue.adopt(*std::static_pointer_cast<Ticket>(lease), gpus);
    }

    Lease request(const Job& job, const Step& step, Answers answers, Lease earlier) override
    {

        const Ticket place = earlier ? std::exchange(*std::static_pointer_cast<Ticket>(earlier), 0) : 0;
        return leaseOf(
            m_queue.request(demandOf(job, step), {answers.granted, answers.waiting, answers.refused}, place));
    }

    Lease claim(const Job& job, const Step& step, const AttemptRecord& attempt) override
    {
        return leaseOf(m_queue.claim(demandOf(job, step), attempt.gpus()));
    }

    Attempt* createAttempt(AttemptContext context, Attempt::Reports reports, QObject* parent) override
    {
        return new LocalAttempt(m_launcher, std::move(context), std::move(reports), parent);
    }

private:
    using Ticket = ResourceQueue::Ticket;

    Lease leaseOf(Ticket ticket) const
    {
        return std::shared_ptr<Ticket>(new Ticket(ticket), [&queue = m_queue](const Ticket* held) {
            queue.release(*held);
            delete held;
        });
    }

    ResourceQueue& m_queue;
    LocalLauncher m_launcher{siblingProgram("trainyard-agent")};
};

// The engine's own steps are safe to repeat, so resuming one is doing it again.
class EngineAttempt : public Attempt {
public:
    EngineAttempt(AttemptContext context, Reports reports, QObject* parent)
        : Attempt(std::move(context), std::move(reports), parent)
    {
    }

private:
    void launch() override
    {
        const StepHandler& handler = context().extensions->handlerOf(*context().step);
        finishWith(std::bind_front(runEngineStep, handler.run), handler.lane);
    }
};

class EnginePlacement : public Placement {
public:
    Lease request(const Job& /*job*/, const Step& /*step*/, Answers answers, Lease /*earlier*/) override
    {
        auto lease = std::make_shared<QObject>();
        QTimer::singleShot(0, lease.get(), [granted = answers.granted] { granted(Json::object()); });
        return lease;
    }

    Lease claim(const Job& /*job*/, const Step& /*step*/, const AttemptRecord& /*attempt*/) override
    {
        return {};
    }

    Attempt* createAttempt(AttemptContext context, Attempt::Reports reports, QObject* parent) override
    {
        if (const auto& create = context.extensions->handlerOf(*context.step).createAttempt)
            return create(std::move(context), std::move(reports), parent);
        return new EngineAttempt(std::move(context), std::move(reports), parent);
    }
};

} // namespace

std::shared_ptr<Placement> localPlacement(ResourceQueue& queue)
{
    return std::make_shared<LocalPlacement>(queue);
}

std::shared_ptr<Placement> enginePlacement()
{
    return std::make_shared<EnginePlacement>();
}

} // namespace trainyard
