#include "base/clock.h"
#include "base/text.h"
#include "models/gpu.h"
#include "models/ranks/link.h"
#include "models/ranks/peer_watch.h"
#include "models/steps.h"

#include <ATen/ops/arange.h>

namespace trainyard {

void checkNccl(const WorkerJob& job)
{
    constexpr int kRepeats = 20;
    const auto layout = ProcessLayout::fromEnvironment();
    PeerWatch peers(layout);
    const at::Device gpu = claimGpu();
    const RankLink link("gpus", layout.rank, layout.workers, gpu);

    Json report = {{"correct", true}};
    for (const std::int64_t bytes : {4 << 10, 1 << 20, 16 << 20, 256 << 20}) {
        // Small whole numbers, whose sums are exact in any order.
        const at::Tensor pattern =
            at::arange(bytes / 4, at::TensorOptions(gpu).dtype(at::kLong)).remainder(251).to(at::kFloat);
        const at::Tensor values = pattern.mul(layout.rank + 1);
        link.startSum(values)();
        const at::Tensor wrong = values.ne(pattern.mul(layout.workers * (layout.workers + 1) / 2))
                                     .any()
                                     .to(at::kFloat)
                                     .reshape({1});
        link.startSum(wrong)();
        if (wrong.item<float>() != 0)
            report["correct"] = false;

        const double start = now();
        for (int repeat = 0; repeat < kRepeats; ++repeat)
            link.startSum(values)();
        awaitGpu();
        const double seconds = (now() - start) / kRepeats;
        report["sizes"].push_back({{"bytes", bytes},
                                   {"seconds", seconds},
                                   {"bus_gigabytes_per_second",
                                    ringBytes(static_cast<double>(bytes), layout.workers) / seconds / 1e9}});
    }
    if (layout.rank == 0)
        writeFile(job.outputs.at("json"), jsonText(report));
    peers.finishTogether();
}

} // namespace trainyard
