#pragma once

#include "base/files.h"
#include "base/json.h"

#include <map>
#include <string>

namespace trainyard {

// The files inside a model folder and an evaluation folder.
constexpr auto kModelManifestFile = "model.json";
constexpr auto kModelWeightsFile = "weights.safetensors";
constexpr auto kModelModuleFile = "module.pt";
constexpr auto kModelTreesFile = "trees.json";
constexpr auto kEvaluationFile = "evaluation.json";
constexpr auto kPredictionsFile = "predictions.parquet";

// With fewer rows there is no confidence interval, and a gate does not accept a table's remaining rows as
// evidence.
constexpr std::size_t kLeastRowsToCompare = 30;

struct JobInput {
    std::string path;
    std::string digest;
    std::string label; // what to call it in a message
};

// What a built-in step is asked to do. A worker is started as `WORKER JOB_FILE` in a scratch folder.
struct WorkerJob {
    std::string uses;
    Json with = Json::object();
    std::map<std::string, JobInput> inputs; // by port
    std::map<std::string, JobInput> files;  // by the parameter that names them
    std::map<std::string, std::string> outputs;
    int threads = 1;
    double memory = 0; // in bytes; 0 for no limit

    Json toJson() const;
    static WorkerJob fromJson(const Json& json);

    const Json& option(std::string_view name) const { return member(with, name); }
    // Empty when the option is not set.
    std::string text(std::string_view name) const;
    std::vector<std::string> texts(std::string_view name) const;
};

// Writes a line to the step's log.
void logLine(std::string_view text);
void logWarning(std::string_view text);
// Logs why the worker failed, and returns its exit code.
int reportFailure(const Error& error);

// A worker's log ends with this prefix and a message when it fails.
constexpr std::string_view kWorkerErrorPrefix = "error: ";
constexpr std::string_view kWorkerWarningPrefix = "warning: ";
constexpr int kWorkerBadInputExit = 2;

using WorkerStep = void (*)(const WorkerJob&);
int workerMain(int argc, char** argv, const std::map<std::string, WorkerStep>& steps);

} // namespace trainyard
