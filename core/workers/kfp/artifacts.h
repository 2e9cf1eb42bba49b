#pragma once

#include "protocol/worker_job.h"
#include "workers/kfp/task_folder.h"

namespace trainyard::kfp {

// Inside a task's folder.
constexpr auto kOutputsFolder = "outputs";

// What is on an artifact's companion port.
struct ArtifactRecord {
    std::string schema;
    std::string name; // the last part of its path
    Json metadata = Json::object();
    std::string uri; // only where the content is not here
    // The files or folders that it consists of, by name, each with its path inside the content; empty for all
    // of that. Components often add an ending to the path that they are given, so there may be others than
    // `name`.
    std::map<std::string, std::string> parts;

    void write(const WorkerJob& job, const std::string& port) const;
    static ArtifactRecord read(const fs::path& file);
};

// Copies an input's artifact, or all those of a list, into the task's folder, and describes them for the
// executor input.
Json stageArtifacts(const WorkerJob& job, const std::string& port, const TaskFolder& task);

// Where this host can read what the component has at a path outside its task's folder.
using OutsideReader = std::function<fs::path(const fs::path&)>;

// Moves the artifacts to the step's outputs. `reported` is what the component said about them. Gives the
// records by port.
std::map<std::string, ArtifactRecord> collectArtifacts(const WorkerJob& job, const Json& reported,
                                                       const TaskFolder& task, const OutsideReader& outside);

} // namespace trainyard::kfp
