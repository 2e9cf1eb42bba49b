#include "models/rank_group.h"

#include "base/process.h"

// Gloo's headers are older than the copy inside libtorch, so no other file includes them.
#ifdef USE_C10D_GLOO
#include <torch/csrc/distributed/c10d/FileStore.hpp>
#include <torch/csrc/distributed/c10d/ProcessGroupGloo.hpp>
#endif

namespace trainyard {
namespace {

std::function<void(const at::Tensor&)> connectRanks([[maybe_unused]] int rank, [[maybe_unused]] int size)
{
#ifdef USE_C10D_GLOO
    // The ranks share their scratch folder. Meeting in a file there keeps a port off the network.
    const auto store = c10::make_intrusive<c10d::FileStore>("rendezvous", size);
    auto options = c10d::ProcessGroupGloo::Options::create();
    options->devices.push_back(c10d::ProcessGroupGloo::createDeviceForHostname("127.0.0.1"));
    options->threads = 1;
    const c10::intrusive_ptr<c10d::Backend> group =
        c10::make_intrusive<c10d::ProcessGroupGloo>(store, rank, size, options);
    return [group](const at::Tensor& values) {
        std::vector<at::Tensor> tensors{values};
        group->allreduce(tensors)->wait();
    };
#else
    throw badInput("This build has no Gloo, so train.network runs on one worker only.");
#endif
}

} // namespace

RankGroup::RankGroup()
    : m_rank(static_cast<int>(parseInteger(environmentValue("RANK")).value_or(0))),
      m_size(static_cast<int>(parseInteger(environmentValue("WORLD_SIZE")).value_or(1)))
{
    if (m_size > 1)
        m_allReduce = connectRanks(m_rank, m_size);
}

void RankGroup::sum(const at::Tensor& values) const
{
    if (m_allReduce)
        m_allReduce(values);
}

} // namespace trainyard
