#include "workers/training/strategies/shard_servers.h"

#include "base/text.h"
#include "workers/training/optimiser.h"
#include "workers/training/strategies/scheduler.h"

namespace trainyard {
namespace {

using enum ShardMessage::Request;

// Gloo cannot send an empty tensor, which is the state of SGD without momentum.
void sendState(const RankLink& link, const at::Tensor& state, int to)
{
    if (state.numel() > 0)
        link.send(state.contiguous(), to);
}

at::Tensor receiveState(const RankLink& link, std::int64_t size, const TrainingSettings& settings, int from)
{
    at::Tensor state = Optimiser::emptyState(size, settings);
    if (state.numel() > 0)
        link.receive(state, from);
    return state;
}

class ShardServer {
public:
    ShardServer(const ProcessLayout& layout, const RankLink& everyone, const TrainingSettings& settings,
                std::int64_t size)
        : m_layout(layout),
          m_link(everyone),
          m_settings(settings),
          m_size(size),
          m_message(size),
          m_addend(size)
    {
        if (!layout.hasScheduler())
            return;
        m_parameters = at::zeros({size});
        m_optimiser = std::make_unique<Optimiser>(m_parameters, settings);
        if (settings.clipNorm > 0 && layout.servers > 1 && !layout.asynchronous)
            m_servers = std::make_unique<RankLink>("servers", layout.rank - layout.workers, layout.servers);
    }

    // False once it is dismissed.
    bool serve()
    {
        // In step, the leader speaks first.
        int worker = 0;
        if (m_layout.asynchronous)
            worker = m_link.receiveFromAny(m_message.all);
        else
            m_link.receive(m_message.all, worker);

        switch (m_message.request()) {
        case Push:
            if (!m_layout.asynchronous) {
                stepTogether();
                break;
            }
            descend();
            [[fallthrough]];
        case Pull:
            m_message.values.copy_(m_parameters);
            m_link.send(m_message.all, worker);
            break;
        case Load:
            load(worker);
            break;
        case SendState:
            sendState(m_link, m_optimiser->state(), worker);
            break;
        case Leave:
            return false;
        }
        return true;
    }

private:
    void descend()
    {
        m_optimiser->setRate(m_message.rate());
        m_optimiser->step(m_message.values);
    }

    void stepTogether()
    {
        // In the order of the ranks, so that a run can be repeated bit for bit.
        for (int worker = 1; worker < m_layout.workers; ++worker) {
            m_link.receive(m_addend.all, worker);
            m_message.summed.add_(m_addend.summed);
        }
        if (m_optimiser) {
            clipGradients(m_message.values, m_settings.clipNorm, [&](const at::Tensor& squaredNorm) {
                if (m_servers)
                    m_servers->startSum(squaredNorm)();
            });
            descend();
            m_message.values.copy_(m_parameters);
        }
        std::vector<RankLink::Pending> answers(static_cast<std::size_t>(m_layout.workers));
        for (int worker = 0; auto& answer : answers)
            answer = m_link.startSend(m_message.all, worker++);
        for (const auto& wait : answers)
            wait();
    }

    void load(int worker)
    {
        m_parameters.copy_(m_message.values);
        const at::Tensor state = receiveState(m_link, m_size, m_settings, worker);
        const at::Tensor steps = numberMessage();
        m_link.receive(steps, worker);
        m_optimiser->restore(state, steps.item<std::int64_t>());
    }

    const ProcessLayout& m_layout;
    const RankLink& m_link;
    const TrainingSettings& m_settings;
    std::int64_t m_size;
    ShardMessage m_message;
    ShardMessage m_addend;
    // A reducer has none of these.
    at::Tensor m_parameters;
    std::unique_ptr<Optimiser> m_optimiser;
    std::unique_ptr<RankLink> m_servers;
};

} // namespace

void assignShards(const ProcessLayout& layout, const RankLink& everyone, std::int64_t parameters)
{
    for (int server = 0; server < layout.servers; ++server)
        everyone.send(numberMessage(Share::of(parameters, server, layout.servers).count),
                      layout.workers + server);
}

void serveShard(const ProcessLayout& layout, const RankLink& everyone, const TrainingSettings& settings)
{
    const at::Tensor size = numberMessage();
    everyone.receive(size, layout.hasScheduler() ? layout.scheduler() : 0);
    logLine(phrase("%1 %2 of %3, with a shard of %4 values",
                   layout.hasScheduler() ? "Parameter server" : "Reducer", layout.rank - layout.workers,
                   layout.servers, size.item<std::int64_t>()));
    ShardServer server(layout, everyone, settings, size.item<std::int64_t>());
    while (server.serve()) {
    }
}

ShardServers::ShardServers(const StrategyContext& context) : m_context(context), m_link(*context.everyone)
{
    const ProcessLayout& layout = context.layout;
    const std::int64_t parameters = context.weights.flat().numel();
    const bool pinned = !context.weights.flat().is_cpu();
    for (int server = 0; server < layout.servers; ++server) {
        const Share range = Share::of(parameters, server, layout.servers);
        m_servers.push_back({layout.workers + server, range, ShardMessage(range.count, pinned),
                             ShardMessage(range.count, pinned)});
    }
    if (context.workers.isLeader() && layout.hasScheduler())
        Scheduler(layout, m_link).announce(parameters);
    else if (context.workers.isLeader())
        assignShards(layout, m_link, parameters);
}

void ShardServers::askAll(const at::Tensor& result)
{
    std::vector<RankLink::Pending> transfers;
    for (const Server& server : m_servers) {
        transfers.push_back(m_link.startReceive(server.answer.all, server.rank));
        transfers.push_back(m_link.startSend(server.question.all, server.rank));
    }
    for (const auto& wait : transfers)
        wait();
    for (const Server& server : m_servers)
        result.narrow(0, server.range.start, server.range.count).copy_(server.answer.values);
}

void ShardServers::push(float rate, const at::Tensor& result)
{
    const StepTotals& totals = m_context.totals;
    for (const Server& server : m_servers) {
        server.question.values.copy_(totals.gradients.narrow(0, server.range.start, server.range.count));
        server.question.set(Push, rate);
    }
    m_servers[0].question.tail.copy_(totals.tail);
    askAll(result);
    totals.tail.copy_(m_servers[0].answer.tail);
}

void ShardServers::pull()
{
    for (const Server& server : m_servers)
        server.question.set(Pull);
    askAll(m_context.weights.flat());
}

void ShardServers::load(const at::Tensor& optimiserState, std::int64_t steps)
{
    for (const Server& server : m_servers) {
        server.question.values.copy_(
            m_context.weights.flat().narrow(0, server.range.start, server.range.count));
        server.question.set(Load);
        m_link.send(server.question.all, server.rank);
        sendState(m_link, optimiserState.narrow(1, server.range.start, server.range.count), server.rank);
        m_link.send(numberMessage(steps), server.rank);
    }
}

at::Tensor ShardServers::optimiserState()
{
    at::Tensor state = Optimiser::emptyState(m_context.weights.flat().numel(), m_context.settings);
    for (const Server& server : m_servers) {
        server.question.set(SendState);
        m_link.send(server.question.all, server.rank);
        state.narrow(1, server.range.start, server.range.count)
            .copy_(receiveState(m_link, server.range.count, m_context.settings, server.rank));
    }
    return state;
}

void ShardServers::dismiss()
{
    for (const Server& server : m_servers) {
        server.question.set(Leave);
        m_link.send(server.question.all, server.rank);
    }
    if (m_context.layout.hasScheduler())
        Scheduler(m_context.layout, m_link).dismiss();
}

double ShardServers::bytesPerPush() const
{
    std::size_t bytes = 0;
    for (const Server& server : m_servers)
        bytes += server.question.all.nbytes();
    return static_cast<double>(bytes);
}

} // namespace trainyard
