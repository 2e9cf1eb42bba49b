#pragma once

#include "base/text.h"

// What a translated Kubeflow pipeline and the worker that runs its steps agree on.
namespace trainyard::kfp {

// An artifact's port holds its content as it is. Its type, name and metadata travel on this hidden port.
inline std::string companionOf(const std::string& port)
{
    return "_" + port;
}

// Such an output is an evaluation here.
inline bool isMetrics(const std::string& schema)
{
    return contains(
        Strings{"system.Metrics", "system.ClassificationMetrics", "system.SlicedClassificationMetrics"},
        schema);
}

// Empty for the address of something remote, such as gs://bucket/name.
inline std::string localPathOf(const std::string& uri)
{
    if (uri.starts_with("file://"))
        return uri.substr(7);
    return uri.find("://") == std::string::npos ? uri : "";
}

// Inputs that the compiler adds, for constants to mention.
constexpr std::string_view kChannelPrefix = "pipelinechannel--";
// The member that marks a value as {state, reason} of a step, which the worker puts in Kubeflow's words.
constexpr auto kOutcomeMember = "trainyard_outcome";

} // namespace trainyard::kfp
