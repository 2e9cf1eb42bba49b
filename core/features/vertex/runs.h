#pragma once

#include "contract/runs.h"
#include "features/vertex/call.h"

// Every job of a foreign client is a run. Its resource only adds what the client said about it.
namespace trainyard::vertex {

struct NewRun {
    std::string id = newNumericId();
    Json pipeline; // the content of a pipeline file, without `vertex`
    VertexSettings settings;
    std::string name;
    Json labels;
};

// The call's settings, with what this machine has.
VertexSettings settingsFor(const Call& call);
// What the call's jobs inherit, with the script's Python first on the PATH.
Environment environmentOf(const Call& call);
std::string projectOf(const Call& call);
std::string pipelineText(Json pipeline, const VertexSettings& settings);
// Also gives the call its link and its notes.
api::Run start(Call& call, const NewRun& run);

// For an enum whose names start with `prefix`, such as JOB_STATE_.
std::string stateOf(const api::Run& run, const std::string& prefix);
// A google.rpc.Status, or null unless it has failed or was cancelled.
Json errorOf(const api::Run& run);
Json errorOf(const api::Step& step);
// The resource's body with its name, and its run's state, times and error.
Json jobView(const Call& call, const CloudResource& job, const api::Run& run);

} // namespace trainyard::vertex
