#include "features/targets/target_placement.h"

#include "features/targets/remote_attempt.h"
#include "features/targets/targets.h"
#include "protocol/worker_programs.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

class TargetPlacement : public Placement {
public:
    explicit TargetPlacement(Targets& targets) : m_targets(targets) {}

    // These choose the software that a command finds there.
    Json identity(const Step& step) const override
    {
        const Json& settings = m_targets.find(step.compute.target)->settings();
        return {{"setup", member(settings, "setup")}, {"image", member(settings, "image")}};
    }

    void requireFit(const Step& step) const override
    {
        if (step.needsCudaWorker() && !hasCudaWorker() &&
            !m_targets.find(step.compute.target)->settings().contains("programs"))
            throw badInput(Tr::tr("%1 This machine needs no GPU for that.", kNoCudaWorker));
    }

    void noteGpuUse(const Step& step, const Lease& lease, const Strings& gpus) override
    {
        m_targets.find(step.compute.target)->adopt(lease, gpus);
    }

    Lease request(const Job& /*job*/, const Step& step, Answers answers, Lease earlier) override
    {
        earlier.reset();
        return m_targets.find(step.compute.target)->request(step, std::move(answers));
    }

    Lease claim(const Job& /*job*/, const Step& step, const AttemptRecord& attempt) override
    {
        return m_targets.find(step.compute.target)->claim(step, attempt.placement);
    }

    Attempt* createAttempt(AttemptContext context, Attempt::Reports reports, QObject* parent) override
    {
        return new RemoteAttempt(m_targets, std::move(context), std::move(reports), parent);
    }

private:
    Targets& m_targets;
};

} // namespace

std::shared_ptr<Placement> targetPlacement(Targets& targets)
{
    return std::make_shared<TargetPlacement>(targets);
}

} // namespace trainyard
