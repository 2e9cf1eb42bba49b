#pragma once

#include "contract/triggers.h"
#include "pipeline/pipeline_reader.h"
#include "pipeline/triggers/trigger_kinds.h"

namespace trainyard {

// A trigger's configuration: which events start which pipeline, and how.
struct Trigger {
    std::string name;
    std::string file;
    std::string kind;
    Json source = Json::object(); // the kind's settings
    Overrides params;
    std::map<std::string, std::string> pass; // maps a parameter to the name of the event value that it gets
    std::string overlap;
    std::string searchPath;
    std::string callerFolder; // where relative paths start

    api::TriggerDefinition toApi() const;
    // Fills in the defaults, and throws on a mistake. It touches no file.
    static Trigger fromApi(const api::TriggerDefinition& definition);
    // The same for the stored form.
    Json toJson() const;
    static Trigger fromJson(const Json& stored);

    // The parameters of the run for an event with these values.
    Overrides paramsFor(const Json& values) const;
    PipelineSource loadPipeline(Overrides overrides) const;
    // Throws if the pipeline could not start, as far as that can be checked without an event.
    void checkPipeline() const;
};

const Strings& overlapRules();

} // namespace trainyard
