#pragma once

#include "protocol/worker_job.h"
#include "workers/kfp/task_folder.h"

namespace trainyard::kfp {

// A subfolder of a task's folder.
constexpr auto kOutputsFolder = "outputs";

// What is on an artifact's companion port.
struct ArtifactRecord {
    std::string schema;
    std::string name; // the last part of its path
    Json metadata = Json::object();
    std::string uri; // set only if the content is stored elsewhere
    // Maps the name of each file or folder of the artifact to its path inside the content; an empty path is
    // the whole content. Components often add an extension to the path that they are given, so the names may
    // differ from `name`.
    std::map<std::string, std::string> parts;

    void write(const WorkerJob& job, const std::string& port) const;
    static ArtifactRecord read(const fs::path& file);
};

// Copies an input's artifact, or all those of a list, into the task's folder, and describes them for the
// executor input.
Json stageArtifacts(const WorkerJob& job, const std::string& port, const TaskFolder& task);

// Maps a path that the component sees outside its task's folder to a path that this host can read.
using OutsideReader = std::function<fs::path(const fs::path&)>;

// Moves the artifacts to the step's outputs. `reported` is what the component said about them. Returns the
// records by port.
std::map<std::string, ArtifactRecord> collectArtifacts(const WorkerJob& job, const Json& reported,
                                                       const TaskFolder& task, const OutsideReader& outside);

} // namespace trainyard::kfp
