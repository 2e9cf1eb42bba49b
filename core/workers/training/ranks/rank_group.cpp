#include "workers/training/ranks/rank_group.h"

#include "base/process.h"
#include "protocol/worker_job.h"
#include "workers/runtimes/gpu.h"
#include "workers/runtimes/torch_errors.h"
#include "workers/training/ranks/meeting.h"

#include <ATen/ops/zeros.h>

namespace trainyard {

RankGroup::RankGroup(const ProcessLayout& layout, at::Device device)
    : m_rank(layout.rank), m_size(layout.workers)
{
    const std::string transport = environmentValue("TRAINYARD_TRANSPORT");
    if (!transport.empty() && transport != "gloo" && transport != "shared-memory")
        throw badInput(phrase("TRAINYARD_TRANSPORT must be gloo or shared-memory, not '%1'.", transport));
    if (m_size == 1)
        return;
    if (transport == "gloo" || spansNodes())
        m_gloo.emplace("workers", m_rank, m_size);
    else
        m_memory.emplace(m_rank, m_size);
    if (device.is_cpu() || layout.strategy != StrategyKind::AllReduce)
        return;
    m_watch.emplace();
    // NCCL connects at the first sum, which must not come when the memory is full.
    watching([&] {
        m_nccl.emplace("gpus", m_rank, m_size, device);
        sum(at::zeros({1}, device));
        awaitGpu();
    });
}

void RankGroup::leaveIfOnGpus(const std::exception& cause) const
{
    if (m_watch)
        std::_Exit(reportFailure(errorForUser(cause)));
}

void RankGroup::sum(const at::Tensor& values)
{
    const auto count = static_cast<std::size_t>(values.numel());
    if (m_nccl && !values.is_cpu())
        m_nccl->startSum(values)();
    else if (m_gloo)
        m_gloo->startSum(values)();
    else if (m_memory && values.scalar_type() == at::kFloat)
        m_memory->sum(std::span(values.mutable_data_ptr<float>(), count));
    else if (m_memory)
        m_memory->sum(std::span(values.mutable_data_ptr<double>(), count));
}

void RankGroup::waitForAll()
{
    sum(at::zeros({1}));
}

void RankGroup::adoptLeaders(const std::vector<at::Tensor>& tensors)
{
    if (m_size == 1)
        return;
    for (const auto& tensor : tensors) {
        const at::Tensor values = at::zeros(tensor.sizes(), at::kDouble);
        if (isLeader())
            values.copy_(tensor);
        sum(values);
        if (!isLeader())
            tensor.copy_(values);
    }
}

const RankLink* RankGroup::gradientLink() const
{
    return m_nccl ? &*m_nccl : m_gloo ? &*m_gloo : nullptr;
}

} // namespace trainyard
