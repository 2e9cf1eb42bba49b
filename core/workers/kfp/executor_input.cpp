#include "workers/kfp/executor_input.h"

#include "base/process.h"
#include "containers/kfp_conventions.h"
#include "workers/kfp/artifacts.h"
#include "workers/kfp/placeholders.h"
#include "workers/kfp/values.h"

namespace trainyard::kfp {
namespace {

Json factsOf(const WorkerJob& job, const fs::path& shared)
{
    const Json& context = job.option("context");
    // Both platforms number their tasks.
    Json facts = {{"pipeline_task_uuid", toText(std::stoull(randomHex(15), nullptr, 16))},
                  {"pipeline_root", shared / "root"},
                  {"workspace_path", shared / "workspace"}};
    if (context.contains("facts"))
        facts.update(context.at("facts"));
    if (const std::string time = environmentValue(kScheduleTimeVariable); !time.empty())
        facts["pipeline_job_schedule_time_utc"] = time;
    return facts;
}

Json outputsOf(const WorkerJob& job, const TaskFolder& task)
{
    // The SDK's get_uri() names a place beside this file.
    Json outputs = {{"outputFile", task.seen / kOutputsFolder / ".executor_output.json"}};
    fs::create_directories(task.real / kOutputsFolder);
    fs::create_directories(task.real / "values");
    for (const auto& [key, result] : job.option("results").items()) {
        const std::string port = result.at("port");
        if (result.contains("schema"))
            outputs["artifacts"][key]["artifacts"].push_back(
                {{"name", key},
                 {"type", {{"schemaTitle", result.at("schema")}, {"schemaVersion", "0.0.1"}}},
                 {"uri", task.seen / kOutputsFolder / port},
                 {"metadata", Json::object()}});
        else
            outputs["parameters"][key]["outputFile"] = task.seen / "values" / port;
    }
    return outputs;
}

Json checkedValue(const std::string& key, const Json& given, const Json& declared)
{
    Json value = typedValue(given.is_null() ? member(declared, "default") : given,
                            plainText(member(declared, "type")), phrase("The input '%1'", key));
    if (value.is_null() && member(declared, "required") == true)
        throw badInput(phrase("The input '%1' has no value.", key));
    if (const Json& allowed = member(declared, "literals");
        !value.is_null() && !allowed.empty() && !contains(allowed, value))
        throw badInput(phrase("The input '%1' must be one of %2, not %3.", key, jsonText(allowed),
                              shortened(jsonText(value))));
    return value;
}

void addParameters(const WorkerJob& job, ExecutorInput& input)
{
    const Json& declared = job.option("parameters");
    const Json& templates = job.option("templates");
    Json& values = input.message["inputs"]["parameterValues"] = Json::object();
    const auto set = [&](const std::string& key, const Json& given) {
        if (Json value = checkedValue(key, given, member(declared, key)); !value.is_null())
            values[key] = std::move(value);
    };
    for (const auto& [key, given] : job.option("arguments").items())
        set(key, given);
    for (const auto& [key, declaration] : declared.items()) {
        if (!values.contains(key) && !templates.contains(key))
            set(key, nullptr);
    }
    // The others mention these.
    const Placeholders placeholders(input.message, input.facts);
    for (const bool channels : {true, false}) {
        for (const auto& [key, given] : templates.items()) {
            if (key.starts_with(kChannelPrefix) == channels)
                set(key, placeholders.expandInside(given));
        }
    }
}

// With numbers that are not finite as Python reads them.
std::string messageText(Json message, const Json& declared)
{
    const std::string mark = randomHex(16);
    Strings words;
    for (const auto& [key, value] : message["inputs"]["parameterValues"].items()) {
        if (value.is_string() && member(member(declared, key), "type") == "NUMBER_DOUBLE")
            value = mark + words.emplace_back(plainText(value));
    }
    std::string text = jsonText(message);
    for (const auto& word : words)
        text = replaced(text, jsonText(mark + word), word);
    return text;
}

} // namespace

ExecutorInput prepareExecutorInput(const WorkerJob& job, const TaskFolder& task, const fs::path& shared)
{
    ExecutorInput input{{{"outputs", outputsOf(job, task)}}, factsOf(job, shared)};
    for (const auto& [key, port] : job.option("artifacts").items()) {
        // A step that runs after a failure may lack some.
        if (const std::string name = port;
            job.inputs.contains(name) && job.inputs.contains(companionOf(name)))
            input.message["inputs"]["artifacts"][key]["artifacts"] = stageArtifacts(job, name, task);
    }
    addParameters(job, input);
    input.facts["$"] = messageText(input.message, job.option("parameters"));
    return input;
}

fs::path sharedRunFolder()
{
    // A step's scratch folder lies inside its run's.
    fs::path run = fs::current_path();
    while (run.has_relative_path() && run.filename() != environmentValue("TRAINYARD_RUN"))
        run = run.parent_path();
    fs::path shared = (run.has_relative_path() ? run : fs::current_path()) / "shared";
    for (const auto* name : {"root", "workspace"})
        fs::create_directories(shared / name);
    return shared;
}

} // namespace trainyard::kfp
