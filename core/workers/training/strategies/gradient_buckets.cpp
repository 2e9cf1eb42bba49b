#include "workers/training/strategies/gradient_buckets.h"

#include <c10/util/ScopeExit.h>
#include <torch/csrc/autograd/function_hook.h>
#include <torch/csrc/autograd/variable.h>

namespace trainyard {
namespace {

// On a GPU, DDP's 25 MB. Below two of those, replaying a graph gains more than summing early.
std::int64_t bucketValues(const StepTotals& totals)
{
    return totals.all.is_cpu() ? 1 << 20 : 25 << 18;
}

class GradientHook : public torch::autograd::PostAccumulateGradHook {
public:
    explicit GradientHook(std::function<void()> action) : m_action(std::move(action)) {}
    void operator()(const at::Tensor&) override { m_action(); }

private:
    std::function<void()> m_action;
};

} // namespace

bool GradientBuckets::areWorthwhile(const StepTotals& totals)
{
    return totals.all.numel() > 2 * bucketValues(totals);
}

GradientBuckets::GradientBuckets(const RankLink& link, const Weights& weights, const StepTotals& totals)
    : m_link(link)
{
    std::int64_t end = totals.all.numel();
    int tensors = 0;
    for (auto tensor = weights.learned().rbegin(); tensor != weights.learned().rend(); ++tensor) {
        torch::autograd::impl::set_post_acc_grad_hooks(
            *tensor,
            std::make_unique<GradientHook>([this, bucket = m_buckets.size()] { noteFilled(bucket); }));
        ++tensors;
        const std::int64_t start = tensor->storage_offset();
        if (end - start >= bucketValues(totals) || std::next(tensor) == weights.learned().rend())
            m_buckets.push_back(
                {totals.all.slice(0, start, std::exchange(end, start)), std::exchange(tensors, 0)});
    }
}

void GradientBuckets::backwardAndStartSums(const at::Tensor& loss)
{
    m_listening = true;
    const auto stopListening = c10::make_scope_exit([this] { m_listening = false; });
    loss.backward();
}

void GradientBuckets::noteFilled(std::size_t bucket)
{
    if (!m_listening)
        return;
    ++m_buckets[bucket].filled;
    for (auto next = m_started.size();
         next < m_buckets.size() && m_buckets[next].filled == m_buckets[next].tensors; ++next)
        m_started.push_back(m_link.startSum(m_buckets[next].values));
}

void GradientBuckets::finishSums()
{
    for (auto next = m_started.size(); next < m_buckets.size(); ++next)
        m_started.push_back(m_link.startSum(m_buckets[next].values));
    for (const auto& wait : std::exchange(m_started, {}))
        wait();
    for (auto& bucket : m_buckets)
        bucket.filled = 0;
}

} // namespace trainyard
