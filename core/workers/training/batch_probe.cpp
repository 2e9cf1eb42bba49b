#include "workers/training/batch_probe.h"

#include "workers/runtimes/cuda.h"
#include "workers/runtimes/torch_errors.h"

#include <ATen/Context.h>
#include <ATen/ops/zeros.h>
#include <c10/util/ScopeExit.h>

namespace trainyard {

std::int64_t largestPass(const Network& network, const Objective& objective, std::int64_t limit)
{
    const at::Device device = network.weights().flat().device();
    // Each size would start a search of its own.
    const bool searched = at::globalContext().benchmarkCuDNN();
    at::globalContext().setBenchmarkCuDNN(false);
    const auto searchAgain = c10::make_scope_exit([&] { at::globalContext().setBenchmarkCuDNN(searched); });
    const auto fits = [&](std::int64_t rows) {
        if (!device.is_cpu())
            cuda::releaseCachedMemory();
        try {
            objective.trainingLoss(Batch{network.emptyInputs(rows).zero_(), at::zeros({rows})}.on(device))
                .backward();
            return true;
        } catch (const std::exception& exception) {
            if (!isTooLarge(exception))
                throw;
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
