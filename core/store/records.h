#pragma once

#include "base/json.h"
#include "contract/states.h"

#include <cmath>
#include <map>

namespace trainyard {

// What is on a port.
struct Artifact {
    std::string type;
    std::string digest;
    std::uint64_t size = 0;
    Json value;       // for a value port: the file's content
    std::string name; // the name of the user's file, if it came from one
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Artifact, type, digest, size, value, name)

using Artifacts = std::map<std::string, Artifact>; // by port

struct RunRecord {
    std::string id;
    std::string pipeline;
    std::string file;
    Json params;
    std::string retryOf;
    State state = State::Running;
    std::string reason;
    bool cancelling = false;
    double started = 0;
    double ended = 0;
    std::string source = "pipeline"; // or "mlflow", or "tensorboard"
    std::string name;
    std::string note;
    Json tags = Json::object(); // values by name; a plain tag has an empty value
    std::string project;
    bool pausing = false;
    double waited = 0;       // seconds in which it was queued or paused, before `waitingSince`
    double waitingSince = 0; // 0 while a step is at work
    Json forkOf;             // {run, step, at}, or null

    const std::string& title() const { return name.empty() ? pipeline : name; }
    // How long it has been at work by that time.
    double seconds(double time) const
    {
        return (waitingSince > 0 ? waitingSince : ended > 0 ? ended : time) - started - waited;
    }
};

// One instance of a step in one run.
struct StepRecord {
    std::int64_t id = 0;
    std::string run;
    std::string name;
    int position = 0;
    std::string uses;
    int workers = 1; // the number of processes, of all roles
    Json links;      // by input port: "STEP.PORT"
    State state = State::Pending;
    std::string reason;
    int attempts = 0;
    std::int64_t origin = 0; // for a cached step, the id of the step that did the work
    double progress = NAN;
    double started = 0;
    double ended = 0;
    Json keyParts;
    Artifacts outputs;
    Json details; // {kept}; {warnings} after a success, {exit_code or signal, rank, log_tail} after a failure
    Json roles;   // by rank; empty when all are workers
};

struct AttemptRecord {
    std::int64_t step = 0;
    int number = 0;
    int rendezvousPort = 0;
    State state = State::Running;
    std::string reason;
    double started = 0;
    double ended = 0;
    // For a local attempt, {gpus, visible_gpus, ports}: the UUIDs that it was granted, those that it may see
    // without a grant, and the ports that its processes listen on. On a target, {target, runs_images,
    // candidate, nodes: [{host, gpus, visible_gpus}], displaced, requeued}. After a pause, `resumes` is the
    // first attempt whose outputs it may take over. `finishes` marks one that only makes a model from a
    // checkpoint.
    Json placement;

    std::vector<std::string> gpus() const
    {
        return placement.contains("gpus") ? placement.at("gpus").get<std::vector<std::string>>()
                                          : std::vector<std::string>();
    }
};

} // namespace trainyard
