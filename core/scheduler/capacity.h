#pragma once

// How much of this machine steps may reserve.
namespace trainyard {

// $TRAINYARD_CPUS, else what the affinity mask and the container's quota allow.
int availableCpus();
// In bytes: $TRAINYARD_MEMORY, else the machine's memory or the container's limit.
double availableMemory();

} // namespace trainyard
