#include "base/clock.h"
#include "base/text.h"
#include "workers/runtimes/cuda.h"
#include "workers/runtimes/gpu.h"
#include "workers/runtimes/torch_errors.h"
#include "workers/training/ranks/peer_watch.h"
#include "workers/training/ranks/rank_group.h"
#include "workers/training/steps.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/ones.h>

namespace trainyard {
namespace {

// Small whole numbers, whose sums are exact in any order.
at::Tensor testPattern(std::int64_t count, at::Device device)
{
    return at::arange(count, at::TensorOptions(device).dtype(at::kLong)).remainder(251);
}

// These load the libraries that libtorch opens only when it needs them.
bool computesRightly(at::Device device)
{
    const at::Tensor whole = testPattern(4096, at::kCPU).view({64, 64});
    const at::Tensor matrix = whole.to(device, at::kFloat);
    const at::Tensor filters = at::ones({8, 8, 3, 3}, device).requires_grad_();
    const at::Tensor filtered = at::conv2d(at::ones({2, 8, 16, 16}, device), filters);
    filtered.sum().backward();
    const auto isAll = [](const at::Tensor& values, double expected) {
        return values.sub(expected).abs().max().item<float>() < 0.01;
    };
    return matrix.mm(matrix).to(at::kCPU, at::kLong).equal(whole.mm(whole)) && isAll(filtered, 8 * 3 * 3) &&
           isAll(filters.grad(), 2 * 14 * 14);
}

Json timedSum(RankGroup& workers, at::Device device, std::int64_t bytes)
{
    constexpr int kRepeats = 10;
    const at::Tensor pattern = testPattern(bytes / 4, device).to(at::kFloat);
    const at::Tensor values = pattern.mul(workers.rank() + 1);
    workers.sum(values);
    if (!values.equal(pattern.mul(workers.size() * (workers.size() + 1) / 2)))
        throw badInput("All-reduce gave wrong sums. Try NCCL_P2P_DISABLE=1, and check the IOMMU's settings.");
    const double start = now();
    for (int repeat = 0; repeat < kRepeats; ++repeat)
        workers.sum(values);
    if (!device.is_cpu())
        awaitGpu();
    const double seconds = (now() - start) / kRepeats;
    return {
        {"bytes", bytes},
        {"seconds", seconds},
        {"bus_gigabytes_per_second", ringBytes(static_cast<double>(bytes), workers.size()) / seconds / 1e9}};
}

} // namespace

void checkCompute(const WorkerJob& job)
try {
    const auto layout = ProcessLayout::fromEnvironment();
    PeerWatch peers(layout);
    const at::Device device = hasGpuGrant() ? claimGpu(true) : at::kCPU;
    if (!computesRightly(device))
        throw badInput(phrase("The %1 computes wrongly.", device.is_cpu() ? "CPU" : cuda::card().name));

    RankGroup workers(layout, device);
    Json sizes = Json::array();
    for (const auto& bytes : job.option("sums"))
        workers.watching([&] { sizes.push_back(timedSum(workers, device, bytes)); });
    if (workers.isLeader() && job.outputs.contains("json"))
        writeFile(job.outputs.at("json"), jsonText({{"correct", true}, {"sizes", sizes}}));
    peers.finishTogether();
} catch (const c10::Error& error) {
    throw errorForUser(error);
}

} // namespace trainyard
