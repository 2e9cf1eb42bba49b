#include "workers/training/strategies/strategy.h"

#include "workers/training/optimiser.h"
#include "workers/training/strategies/gradient_buckets.h"
#include "workers/training/strategies/shard_servers.h"

namespace trainyard {
namespace {

// Every worker gets the summed gradients, and takes the same step with an optimiser of its own.
class LocalUpdate : public Strategy {
public:
    explicit LocalUpdate(const StrategyContext& context)
        : m_context(context), m_optimiser(context.weights.flat(), context.settings)
    {
    }

    void setRate(float rate) override { m_optimiser.setRate(rate); }

    void update() override
    {
        const at::Tensor& gradients = m_context.totals.gradients;
        const at::Tensor overflowed = m_context.scaler ? m_context.scaler->unscale(gradients) : at::Tensor();
        clipGradients(gradients, m_context.settings.clipNorm);
        m_optimiser.step(gradients, overflowed);
    }

    void start(const at::Tensor& optimiserState, std::int64_t steps) override
    {
        m_optimiser.restore(optimiserState, steps);
    }
    at::Tensor optimiserState() override { return m_optimiser.state().to(at::kCPU, at::kFloat, false, true); }

protected:
    const StrategyContext& context() const { return m_context; }

private:
    StrategyContext m_context;
    Optimiser m_optimiser;
};

class AllReduce : public LocalUpdate {
public:
    explicit AllReduce(const StrategyContext& context) : LocalUpdate(context)
    {
        if (const RankLink* link = context.workers.gradientLink();
            link && GradientBuckets::areWorthwhile(context.totals))
            m_buckets = std::make_unique<GradientBuckets>(*link, context.weights, context.totals);
    }

    void backward(const at::Tensor& loss, bool isLast) override
    {
        if (m_buckets && isLast)
            m_buckets->backwardAndStartSums(loss);
        else
            loss.backward();
    }

    bool overlapsBackward() const override { return m_buckets != nullptr; }

    void exchange() override
    {
        if (m_buckets)
            m_buckets->finishSums();
        else
            context().workers.sum(context().totals.all);
    }

    // A worker writes its gradients to shared memory once.
    double sentBytesPerStep() const override
    {
        const auto bytes = static_cast<double>(context().totals.all.nbytes());
        return context().workers.gradientLink() ? ringBytes(bytes, context().workers.size()) : bytes;
    }

private:
    std::unique_ptr<GradientBuckets> m_buckets;
};

class ReductionServer : public LocalUpdate {
public:
    explicit ReductionServer(const StrategyContext& context) : LocalUpdate(context), m_reducers(context) {}

    void exchange() override { m_reducers.push(0, context().totals.gradients); }
    void dismissServers() override { m_reducers.dismiss(); }
    double sentBytesPerStep() const override { return m_reducers.bytesPerPush(); }

private:
    ShardServers m_reducers;
};

class ParameterServer : public Strategy {
public:
    explicit ParameterServer(const StrategyContext& context) : m_context(context), m_servers(context) {}

    void setRate(float rate) override { m_rate = rate; }

    void exchange() override
    {
        // Asynchronous servers never hold the same step's gradients at one time.
        if (m_context.layout.asynchronous)
            clipGradients(m_context.totals.gradients, m_context.settings.clipNorm);
        m_servers.push(m_rate, m_context.weights.flat());
    }

    void update() override {}
    bool updatesLocally() const override { return false; }

    void start(const at::Tensor& optimiserState, std::int64_t steps) override
    {
        if (m_context.workers.isLeader())
            m_servers.load(optimiserState, steps);
        m_context.workers.waitForAll();
    }

    at::Tensor optimiserState() override { return m_servers.optimiserState(); }
    void dismissServers() override { m_servers.dismiss(); }

    void catchUp() override
    {
        if (m_context.layout.asynchronous)
            m_servers.pull();
    }

    double sentBytesPerStep() const override { return m_servers.bytesPerPush(); }

private:
    StrategyContext m_context;
    ShardServers m_servers;
    float m_rate = 0;
};

} // namespace

std::unique_ptr<Strategy> makeStrategy(const StrategyContext& context)
{
    if (context.layout.strategy == StrategyKind::ParameterServer)
        return std::make_unique<ParameterServer>(context);
    if (context.layout.strategy == StrategyKind::ReductionServer)
        return std::make_unique<ReductionServer>(context);
    return std::make_unique<AllReduce>(context);
}

} // namespace trainyard
