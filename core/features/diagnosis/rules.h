#pragma once

#include "features/diagnosis/evidence.h"

// docs/diagnosis.md states each rule's thresholds.
namespace trainyard {

using Findings = std::vector<api::Finding>;

std::string gpuNameOf(const std::string& host, int index);
// The mean over the track's last seconds. Empty unless the driver gave the value for about that long.
std::optional<double> recentMean(const GpuTrack& gpu, std::optional<double> api::GpuReading::* field,
                                 double seconds);
// The worst that is wrong with the GPU. `group` are the GPUs that do the same work, and may include it.
std::optional<api::Finding> diagnoseGpu(const GpuTrack& gpu, const std::vector<const GpuTrack*>& group);

// Whether the rules for learning look at this metric.
bool tellsOfLearning(const std::string& metric);
Findings diagnoseLearning(const StepEvidence& evidence);

// The gravest comes first.
Findings diagnoseStep(const StepEvidence& evidence);

} // namespace trainyard
