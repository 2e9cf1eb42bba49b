#include "features/vertex/pipeline_jobs.h"

#include "containers/kfp_conventions.h"
#include "features/vertex/objects.h"

namespace trainyard::vertex {
namespace {

std::string taskState(State state)
{
    switch (state) {
    case State::Succeeded:
        return "SUCCEEDED";
    case State::Cached:
        return "SKIPPED";
    case State::Skipped:
        return "NOT_TRIGGERED";
    case State::Failed:
    case State::Rejected:
        return "FAILED";
    case State::Cancelled:
        return "CANCELLED";
    case State::Running:
        return "RUNNING";
    default:
        return "PENDING";
    }
}

// One for an artifact, and one for each of a list.
void addArtifacts(const fs::path& companion, const std::string& address, const std::string& port,
                  Json& artifacts)
{
    for (int index = 0; fs::is_directory(companion) && fs::exists(companion / toText(index)); ++index)
        addArtifacts(companion / toText(index), phrase("%1/%2", address, index), port, artifacts);
    const Json record =
        fs::is_regular_file(companion) ? Json::parse(readFile(companion), nullptr, false) : Json();
    if (record.is_object())
        artifacts.push_back({{"displayName", port},
                             {"uri", textAt(record, "uri").empty() ? address : textAt(record, "uri")},
                             {"schemaTitle", member(record, "type")},
                             {"state", "LIVE"},
                             {"metadata", member(record, "metadata")}});
}

Json artifactsOf(const api::Step& step)
{
    Json lists = Json::object();
    for (const auto& [port, output] : step.outputs) {
        if (const auto companion = step.outputs.find(kfp::companionOf(port)); companion != step.outputs.end())
            addArtifacts(std::string(companion->second.path),
                         phrase("gs://%1/%2", kArtifactsBucket, output.digest), port,
                         lists[port]["artifacts"] = Json::array());
    }
    return lists;
}

Json taskDetail(const api::Run& run, const StepRecord& record, const std::map<std::string, std::int64_t>& ids)
{
    const api::Step& step = run.steps.at(record.name);
    Json metadata = Json::object();
    for (const auto& [name, value] : member(record.keyParts, "with").items())
        metadata["input:" + name] = value;
    for (const auto& [port, output] : step.outputs) {
        if (output.value)
            metadata["output:" + port] = *output.value;
    }
    const auto parent = ids.find(
        record.name.substr(0, record.name.ends_with(']') ? record.name.rfind('[') : record.name.rfind('/')));
    const std::string name = lastPart(record.name);
    Json detail = {
        {"taskId", toText(record.id)},
        {"parentTaskId", parent == ids.end() || parent->second == record.id ? "-1" : toText(parent->second)},
        {"taskName", name},
        {"state", taskState(step.state)},
        {"createTime", timestamp(step.started.value_or(run.started))},
        {"execution", {{"displayName", name}, {"metadata", metadata}}},
        {"outputs", artifactsOf(step)}};
    for (const auto& [port, link] : record.links.items()) {
        const std::string source = plainText(link);
        const std::string group = record.name.substr(0, record.name.rfind('/') + 1);
        const auto maker = run.steps.find(group + source.substr(0, source.rfind('.')));
        if (const Json made = maker == run.steps.end() ? Json() : artifactsOf(maker->second);
            made.contains(split(source, '.').back()))
            detail["inputs"][port] = made.at(split(source, '.').back());
    }
    for (const auto& [field, time] : {std::pair("startTime", step.started), {"endTime", step.ended}}) {
        if (time)
            detail[field] = timestamp(*time);
    }
    if (Json error = errorOf(step); !error.is_null())
        detail["error"] = std::move(error);
    return detail;
}

} // namespace

NewRun runForPipeline(const Call& call, const Json& job, const std::string& id)
{
    if (!at(job, "runtimeConfig.inputArtifacts").empty())
        throw Unsupported("Pass the artifact's address as a parameter, and bring it in with dsl.importer.");
    if (!member(job, "pipelineSpec").is_object() || !at(job, "runtimeConfig.parameters").empty())
        throw Unsupported("Compile the pipeline with kfp 2, and give its file as template_path.");
    NewRun run{.pipeline = {{"pipelineSpec", job.at("pipelineSpec")},
                            {"runtimeConfig", picked(member(job, "runtimeConfig"), {"parameterValues"})}},
               .settings = settingsFor(call),
               .name = textAt(job, "displayName"),
               .labels = member(job, "labels")};
    for (const auto& [name, value] : at(job, "runtimeConfig.parameterValues").items()) {
        const Json& declared = at(job, "pipelineSpec.root.inputDefinitions.parameters");
        if (!declared.contains(name))
            throw badInput(phrase("The pipeline has no parameter '%1'.", shortened(name)));
    }
    run.settings.job = id;
    run.settings.root = textAt(job, "runtimeConfig.gcsOutputDirectory");
    run.settings.serviceAccount = textAt(job, "serviceAccount");
    run.settings.network = textAt(job, "network");
    return run;
}

Json withoutSpec(const Json& job)
{
    return picked(job,
                  {"displayName", "labels", "runtimeConfig", "serviceAccount", "network", "templateUri"});
}

void addPipelineDetails(const Call& call, const api::Run& run, Json& view)
{
    Reader reader(call.service.storage.workspace);
    view["pipelineSpec"] =
        member(Json::parse(textAt(reader.runs.submission(run.id), "text"), nullptr, false), "pipelineSpec");
    const std::string id = lastPart(textAt(view, "name"));
    Json& detail = view["jobDetail"];
    detail["pipelineRunContext"] = {{"name", call.nameOf("metadataStores/default/contexts", id)},
                                    {"displayName", id},
                                    {"schemaTitle", "system.PipelineRun"}};
    const auto records = reader.runs.steps(run.id);
    std::map<std::string, std::int64_t> ids;
    for (const auto& record : records)
        ids[record.name] = record.id;
    // Vertex AI lists the pipeline itself as a task too.
    Json root = {{"taskId", "-1"},
                 {"taskName", id},
                 {"state", taskState(run.state)},
                 {"execution", {{"displayName", id}}}};
    for (const auto& [name, value] : run.params.items())
        root["execution"]["metadata"]["input:" + name] = value;
    for (const auto& record : records) {
        if (run.steps.contains(record.name))
            detail["taskDetails"].push_back(taskDetail(run, record, ids));
    }
    detail["taskDetails"].push_back(std::move(root));
}

Json loggedMetrics(const api::Run& run)
{
    Json metrics = Json::object();
    for (const auto& [name, step] : run.steps) {
        for (const auto& list : artifactsOf(step)) {
            for (const auto& artifact : list.at("artifacts")) {
                if (artifact.at("schemaTitle") == "system.Metrics")
                    metrics.update(artifact.at("metadata"));
            }
        }
    }
    return metrics;
}

} // namespace trainyard::vertex
