#pragma once

#include "base/text.h"
#include "client/engine_client.h"

namespace trainyard {

// The settings of the template "Retrain on new files".
struct RetrainingSetup {
    fs::path folder;
    std::string target;
    std::string endpoint; // also names the model and the trigger
    fs::path file;        // the pipeline file; by default retrain-ENDPOINT.yaml beside the folder
    Strings ignore;
    std::string webhook;
};

struct RetrainingResult {
    std::string file;
    std::string trigger;
    std::optional<std::string> run; // the first run, if the folder had files
};

// Writes the pipeline, adds its trigger and its channel, and starts a first run if the folder has files.
// It overwrites nothing.
RetrainingResult setUpRetraining(EngineClient& client, RetrainingSetup setup);

} // namespace trainyard
