#include "workers/training/ranks/link.h"

#include "base/process.h"
#include "base/text.h"
#include "workers/runtimes/cuda.h"
#include "workers/training/ranks/meeting.h"
#include "workers/training/ranks/peer_watch.h"
#include "workers/training/ranks/stall_watch.h"

#include <torch/csrc/distributed/c10d/Backend.hpp>
#include <torch/csrc/distributed/c10d/Store.hpp>
// Gloo's headers are older than the copy inside libtorch, so no other file includes them.
#ifdef USE_C10D_GLOO
#include <torch/csrc/distributed/c10d/ProcessGroupGloo.hpp>
#endif

namespace trainyard {
namespace {

using Group = c10::intrusive_ptr<c10d::Backend>;
using Store = c10::intrusive_ptr<c10d::Store>;

// A server may wait for as long as the data takes to prepare. Dead and hung ranks are found in other ways.
[[maybe_unused]] constexpr std::chrono::hours kPatience(24 * 7);

Group connectGloo([[maybe_unused]] const Store& store, [[maybe_unused]] int rank, [[maybe_unused]] int size)
{
#ifdef USE_C10D_GLOO
    auto options = c10d::ProcessGroupGloo::Options::create(kPatience);
    options->devices.push_back(c10d::ProcessGroupGloo::createDeviceForHostname(
        spansNodes() ? environmentValue("TRAINYARD_ADDRESS") : "127.0.0.1"));
    options->threads = 1;
    return c10::make_intrusive<c10d::ProcessGroupGloo>(store, rank, size, options);
#else
    throw badInput(
        "This build has no Gloo, so its only strategy is all-reduce through shared memory or NCCL.");
#endif
}

template <typename Action>
auto blamingPeers(const Action& action)
{
    try {
        return action();
    } catch (const std::exception& exception) {
        const auto* error = dynamic_cast<const c10::Error*>(&exception);
        const std::string_view cause = error ? error->what_without_backtrace() : exception.what();
        // A GPU reports its own failure at whichever call comes next.
        if (cause.starts_with("CUDA "))
            throw;
        PeerWatch::blameBrokenLink(cause);
    }
}

RankLink::Pending
start(const at::Tensor& values,
      const std::function<c10::intrusive_ptr<c10d::Work>(std::vector<at::Tensor>&)>& operation)
{
    std::vector<at::Tensor> tensors{values};
    return [work = blamingPeers([&] { return operation(tensors); })] { blamingPeers([&] { work->wait(); }); };
}

} // namespace

RankLink::RankLink(const std::string& name, int rank, int size, at::Device device)
{
    const Store store = meetingPlace(name, size);
    Group group = device.is_cpu()
                      ? connectGloo(store, rank, size)
                      : cuda::connect(store, rank, size, StallWatch::limit() + std::chrono::minutes(1));
    m_group = {group.get(), [group, device](c10d::Backend*) mutable {
                   // After a failure the other members may never answer, and even an abort can wait for them.
                   if (!device.is_cpu() && std::uncaught_exceptions() > 0)
                       group.release();
                   else if (!device.is_cpu())
                       group->shutdown();
               }};
}

RankLink::Pending RankLink::startSum(const at::Tensor& values) const
{
    return start(values, [&](auto& tensors) { return m_group->allreduce(tensors); });
}

RankLink::Pending RankLink::startSend(const at::Tensor& values, int to) const
{
    return start(values, [&](auto& tensors) { return m_group->send(tensors, to, 0); });
}

RankLink::Pending RankLink::startReceive(const at::Tensor& values, int from) const
{
    return start(values, [&](auto& tensors) { return m_group->recv(tensors, from, 0); });
}

int RankLink::receiveFromAny(const at::Tensor& values) const
{
    return blamingPeers([&] {
        std::vector<at::Tensor> tensors{values};
        const auto work = m_group->recvAnysource(tensors, 0);
        work->wait();
        return work->sourceRank();
    });
}

} // namespace trainyard
