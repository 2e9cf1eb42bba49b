#include "pipeline/importers/kfp/google_components.h"

#include "qt/tr.h"

namespace trainyard::kfp {

std::string googleComponentIn(const Json& container, const Translation& translation)
{
    static const Strings known = {"batch_prediction_job", "create_endpoint", "custom_job", "delete_endpoint",
                                  "delete_model",         "deploy_model",    "get_model",  "undeploy_model",
                                  "upload_model"};
    for (const auto* part : {"command", "args"}) {
        for (const auto& word : member(container, part)) {
            const std::string module = plainText(word);
            if (!module.starts_with("google_cloud_pipeline_components."))
                continue;
            const std::string name = split(replaced(module, ".launcher", ""), '.').back();
            if (!contains(known, name))
                throw badInput(
                    Tr::tr("It is a Google Cloud component (%1), which calls a service that is not "
                           "here. Write a component of your own in its place.",
                           module));
            if (!translation.file.vertex)
                throw badInput(
                    Tr::tr("It is a Google Cloud component (%1). Start the pipeline as a PipelineJob "
                           "under `trainyard vertex`.",
                           module));
            return name;
        }
    }
    return {};
}

void carryOutHere(const std::string& component, Json& step, const Translation& translation)
{
    const std::string python = translation.file.vertex.value_or(VertexSettings()).python;
    // Vertex AI fills this in after it has written the job as JSON, which is the program's to do here.
    Json& with = step["with"] = Json::parse(
        replaced(jsonText(step.at("with")), "{{$.json_escape[1]}}", "@trainyard-executor-input@"));
    with["command"] = {literal(python.empty() ? "python3" : python), "-m", "trainyard_vertex.components",
                       component};
    with["args"] = {"{{$}}"};
    step["compute"]["gpus"] = 0;
}

} // namespace trainyard::kfp
