#include "pipeline/importers/kfp/run_facts.h"

#include "qt/tr.h"

namespace trainyard::kfp {
namespace {

constexpr auto kRunId = "${{ run.id }}";

std::string literalText(const std::string& text)
{
    return plainText(literal(text));
}

std::string numberedName(const Translation& translation)
{
    return phrase("%1-%2", literalText(translation.pipelineName()), kRunId);
}

std::string jobName(const Translation& translation)
{
    const auto& vertex = translation.file.vertex;
    return vertex && !vertex->job.empty() ? literalText(vertex->job) : numberedName(translation);
}

// Null where only Vertex AI has a value, and the pipeline does not run under `trainyard vertex`.
Json cloudFacts(const std::optional<VertexSettings>& vertex)
{
    const auto given = [&](const std::string& text) { return vertex ? Json(literalText(text)) : Json(); };
    const VertexSettings settings = vertex.value_or(VertexSettings());
    return {{"pipeline_google_cloud_project_id", given(settings.project)},
            {"pipeline_google_cloud_location", given(settings.location)},
            {"pipeline_service_account", given(settings.serviceAccount)},
            {"pipeline_network", given(settings.network)},
            {"pipeline_encryption_key_name", given("")},
            {"pipeline_persistent_resource_id", given("")}};
}

} // namespace

std::string jobResourceName(const Translation& translation)
{
    const auto& vertex = translation.file.vertex;
    if (!vertex || vertex->kubeflow)
        return numberedName(translation);
    return phrase("projects/%1/locations/%2/pipelineJobs/%3", literalText(vertex->project),
                  literalText(vertex->location), jobName(translation));
}

Json contextFor(const std::string& mentions, const Task& task, const Translation& translation)
{
    const auto& vertex = translation.file.vertex;
    const Json& taskName = memberAt(task.spec, {"taskInfo", "name"});
    Json facts = cloudFacts(vertex);
    facts.update({{"pipeline_job_name", jobName(translation)},
                  {"pipeline_job_resource_name", jobResourceName(translation)},
                  {"pipeline_job_uuid", vertex && !vertex->uuid.empty() ? literalText(vertex->uuid) : kRunId},
                  {"pipeline_job_create_time_utc", "${{ run.started }}"},
                  {"pipeline_job_schedule_time_utc", "${{ run.started }}"},
                  {"pipeline_task_name", literal(taskName.is_string() ? taskName : Json(task.key))}});
    if (vertex && vertex->root.starts_with("gs://"))
        facts["pipeline_root"] = literalText(vertex->root);

    const auto isMentioned = [&](const std::string& name) {
        return mentions.find("{{$." + name) != std::string::npos;
    };
    Json context;
    for (const auto& [name, value] : facts.items()) {
        if (!isMentioned(name))
            continue;
        if (value.is_null())
            throw badInput(Tr::tr("It uses %1, which only Vertex AI fills in. Give a value in its place, or "
                                  "start it as a PipelineJob under `trainyard vertex`.",
                                  phrase("{{$.%1}}", name)));
        context["facts"][name] = value;
    }
    if (isMentioned("workspace_path") || (isMentioned("pipeline_root") && !facts.contains("pipeline_root")))
        context["shared"] = kRunId;
    if (isMentioned("pipeline_job_") || isMentioned("pipeline_task_uuid"))
        context["run"] = kRunId;
    return context;
}

} // namespace trainyard::kfp
