#pragma once

#include "gpu/simulated/machine.h"

#include <ATen/core/Tensor.h>

namespace trainyard::simulated {

// The device that this process has chosen. All of them are one machine.
inline c10::Device chosenDevice(c10::kCUDA, 0);

// The same memory, as a tensor on the CPU.
at::Tensor onHost(const at::Tensor& tensor);
Region regionOf(const at::Tensor& tensor, bool writes);

c10::Allocator* pinnedAllocator();
bool isPinned(const void* address);

} // namespace trainyard::simulated
