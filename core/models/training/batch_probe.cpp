#include "models/training/batch_probe.h"

#include "models/gpu.h"

#include <ATen/ops/zeros.h>

namespace trainyard {

bool isOutOfMemory(const std::exception& exception)
{
    // The CPU's allocator and TorchScript both report it as an error like any other.
    const std::string_view text = exception.what();
    return dynamic_cast<const c10::OutOfMemoryError*>(&exception) ||
           dynamic_cast<const std::bad_alloc*>(&exception) ||
           text.find("can't allocate memory") != std::string_view::npos ||
           text.find("out of memory") != std::string_view::npos;
}

std::int64_t largestPass(const Network& network, const Objective& objective, std::int64_t limit)
{
    const at::Device device = network.weights().flat().device();
    const auto fits = [&](std::int64_t rows) {
        if (!device.is_cpu())
            releaseUnusedGpuMemory();
        try {
            objective.trainingLoss(Batch{network.emptyInputs(rows).zero_(), at::zeros({rows})}.on(device))
                .backward();
            return true;
        } catch (const std::exception&) {
            // Libraries refuse a size in words of their own.
            return false;
        }
    };
    std::int64_t fitting = 0;
    std::int64_t tooMany = limit + 1;
    while (tooMany - fitting > 1 + (tooMany > limit ? 0 : fitting / 10)) {
        const std::int64_t rows =
            tooMany > limit ? std::clamp<std::int64_t>(2 * fitting, 1, limit) : (fitting + tooMany) / 2;
        (fits(rows) ? fitting : tooMany) = rows;
    }
    return fitting;
}

Error outOfMemoryError(std::int64_t fitting, std::int64_t batchSize, int workers)
{
    if (fitting == 0)
        return badInput(
            "Out of memory, even for one row at a time. Choose a smaller network or smaller images.");
    // Memory fragments over many steps.
    const std::int64_t rows = fitting - fitting / 5;
    return badInput(
        phrase("Out of memory: about %1 rows fit in a worker at once. Try `accumulation: %2`, which keeps "
               "the batch, or `batch_size: %3`.",
               fitting, (Share::of(batchSize, 0, workers).count + rows - 1) / rows, rows * workers));
}

} // namespace trainyard
