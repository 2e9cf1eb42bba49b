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

// The prefix of the inputs that Kubeflow's compiler adds so that constants can refer to them.
constexpr std::string_view kChannelPrefix = "pipelinechannel--";
// The JSON member that marks a value as a step's {state, reason}. The worker converts such a value to
// Kubeflow's format.
constexpr auto kOutcomeMember = "trainyard_outcome";

} // namespace trainyard::kfp
