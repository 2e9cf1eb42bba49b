#pragma once

#include "base/text.h"

// What a translated Kubeflow pipeline and the worker that runs its steps agree on.
namespace trainyard::kfp {

// Returns the hidden port that carries an artifact's type, name and metadata. The artifact's own port holds
// only its content.
inline std::string companionOf(const std::string& port)
{
    return "_" + port;
}

// Trainyard treats an output with a metrics schema as an evaluation.
inline bool isMetrics(const std::string& schema)
{
    return contains(
        Strings{"system.Metrics", "system.ClassificationMetrics", "system.SlicedClassificationMetrics"},
        schema);
}

// Returns an empty text for a remote URI, such as gs://bucket/name.
inline std::string localPathOf(const std::string& uri)
{
    if (uri.starts_with("file://"))
        return uri.substr(7);
    return uri.find("://") == std::string::npos ? uri : "";
}

// Set for a step whose run a schedule has started.
constexpr auto kScheduleTimeVariable = "TRAINYARD_SCHEDULE_TIME";
// A task's folder is linked at this path, with 16 hexadecimal digits after it.
constexpr std::string_view kTaskLinkPrefix = "/tmp/trainyard-";
// In the command of a step with an image, this word stands for the image's entry point.
constexpr auto kEntryPointWord = "ENTRYPOINT";

// The prefix of the inputs that Kubeflow's compiler adds so that constants can refer to them.
constexpr std::string_view kChannelPrefix = "pipelinechannel--";
// The JSON member that marks a value as a step's {state, reason}. The worker converts such a value to
// Kubeflow's format.
constexpr auto kOutcomeMember = "trainyard_outcome";

} // namespace trainyard::kfp
