#include "workers/runtimes/torch_errors.h"

#include <c10/util/Exception.h>

#include <algorithm>

namespace trainyard {
namespace {

bool saysAnyOf(const std::exception& exception, std::initializer_list<std::string_view> signs)
{
    return std::ranges::any_of(signs, [text = std::string_view(exception.what())](std::string_view sign) {
        return text.find(sign) != std::string_view::npos;
    });
}

} // namespace

bool isOutOfMemory(const std::exception& exception)
{
    // The CPU's allocator, TorchScript, cuBLAS and cuDNN report it as an error like any other.
    return dynamic_cast<const c10::OutOfMemoryError*>(&exception) ||
           dynamic_cast<const std::bad_alloc*>(&exception) ||
           saysAnyOf(exception, {"can't allocate memory", "out of memory", "STATUS_ALLOC_FAILED",
                                 "ALLOCATION_FAILED", "unable to find an engine"});
}

bool isTooLarge(const std::exception& exception)
{
    return isOutOfMemory(exception) ||
           saysAnyOf(exception, {"canUse32BitIndexMath", "32-bit index", "integer out of range",
                                 "CUDNN_STATUS_NOT_SUPPORTED", "invalid configuration argument"});
}

Error errorForUser(const std::exception& exception)
{
    if (const auto* own = dynamic_cast<const Error*>(&exception))
        return *own;
    if (isOutOfMemory(exception))
        return badInput("Out of memory outside a training step. Choose a smaller network or smaller images.");
    const auto* error = dynamic_cast<const c10::Error*>(&exception);
    return {ErrorCode::Internal, error ? error->what_without_backtrace() : exception.what()};
}

} // namespace trainyard
