#include "workers/training/strategies/scheduler.h"

#include "base/text.h"
#include "workers/training/ranks/stop_signal.h"
#include "workers/training/strategies/shard_servers.h"

#include <chrono>

namespace trainyard {
namespace {

enum class Request : std::uint8_t { Announce, OpenRound, Claim, Leave };

at::Tensor message(Request request, std::int64_t first = 0, std::int64_t second = 0)
{
    return at::tensor({static_cast<std::int64_t>(request), first, second}, at::kLong);
}

} // namespace

void Scheduler::announce(std::int64_t parameters) const
{
    m_link.send(message(Request::Announce, parameters), m_rank);
}

void Scheduler::openRound(std::int64_t firstStep, std::int64_t endStep) const
{
    m_link.send(message(Request::OpenRound, firstStep, endStep), m_rank);
}

void Scheduler::dismiss() const
{
    m_link.send(message(Request::Leave), m_rank);
}

std::optional<std::int64_t> Scheduler::claimStep() const
{
    const at::Tensor answer = numberMessage();
    const auto answered = m_link.startReceive(answer, m_rank);
    m_link.send(message(Request::Claim), m_rank);
    answered();
    const auto step = answer.item<std::int64_t>();
    return step < 0 ? std::nullopt : std::optional(step);
}

void runScheduler(const ProcessLayout& layout, const RankLink& everyone)
{
    using Clock = std::chrono::steady_clock;
    logLine(phrase("Scheduler of %1 workers and %2 servers", layout.workers, layout.servers));
    const at::Tensor received = message(Request::Leave);
    const auto* const fields = received.const_data_ptr<std::int64_t>();
    std::int64_t next = 0;
    std::int64_t end = 0;
    Clock::time_point closesAt;
    std::vector<std::int64_t> handedOut(static_cast<std::size_t>(layout.workers));
    while (true) {
        const int worker = everyone.receiveFromAny(received);
        switch (static_cast<Request>(fields[0])) {
        case Request::Announce:
            assignShards(layout, everyone, fields[1]);
            break;
        case Request::OpenRound:
            next = fields[1];
            end = fields[2];
            closesAt = Clock::now() + std::chrono::seconds(1);
            break;
        case Request::Claim:
            if (stopRequested() || Clock::now() > closesAt)
                end = next;
            handedOut[static_cast<std::size_t>(worker)] += next < end ? 1 : 0;
            everyone.send(numberMessage(next < end ? next++ : -1), worker);
            break;
        case Request::Leave:
            if (layout.asynchronous)
                logLine(phrase("Steps by worker: %1", jsonText(handedOut)));
            return;
        }
    }
}

} // namespace trainyard
