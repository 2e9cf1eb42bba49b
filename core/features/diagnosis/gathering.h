#pragma once

#include "features/diagnosis/evidence.h"
#include "store/storage.h"

// Collects evidence from the store and the agents' files. Not for the main thread.
namespace trainyard {

StepEvidence gatherEvidence(Storage& storage, const StepRecord& step);

// Adds the GPUs of one reading of a host or a process. A GPU that several ranks report is kept once.
void addGpuReadings(std::vector<GpuTrack>& tracks, const Json& reading);
api::GpuStatus statusOf(const GpuTrack& gpu);
// For a step that no longer runs.
std::vector<api::GpuStatus> pastGpusOf(Storage& storage, const StepRecord& step);

} // namespace trainyard
