#include "client/run_requests.h"

#include "base/clock.h"
#include "client/project_requests.h"
#include "client/upload_requests.h"
#include "pipeline/importers/importers.h"

namespace trainyard {
namespace {

Json bodyOf(const EngineClient& client, const Submission& submission)
{
    Json body = submission.toJson();
    // It means nothing on another machine, and may hold keys.
    if (!client.isRemote())
        body["environment"] = submission.environment;
    return body;
}

} // namespace

Submission prepareSubmission(const EngineClient& client, const PipelineSource& source,
                             const std::string& fileLabel)
{
    const Workspace& workspace = client.workspace();
    return makeSubmission(source, requireValid(readAndCheckFiles(source), fileLabel),
                          FileHasher(workspace.digestMemo()), workspace.root());
}

Submission prepareRetry(EngineClient& client, const std::string& run, const Overrides& changes)
{
    const Json earlier = client.call({.path = {"runs", run}});
    const std::string id = earlier.at("id");
    if (earlier.at("ended").is_null())
        throw badInput(phrase("Run %1 is still going.", id));
    const Submission before = Submission::fromJson(client.call({.path = {"runs", id, "submission"}}));
    if (before.project) {
        if (!changes.empty())
            throw badInput("A command's flags cannot be changed in a retry. Run it anew.");
        Submission again = prepareCommandAgain(client, before);
        again.retryOf = id;
        return again;
    }
    PipelineSource source = before.source;
    source.text = loadPipelineFile(source.file).text;
    for (const auto& [name, value] : changes)
        source.overrides[name] = value;
    Submission again = prepareSubmission(client, source, source.file);
    again.until = before.until;
    again.noContainers = before.noContainers;
    again.retryOf = id;
    return again;
}

Json requestPlan(EngineClient& client, const Submission& submission)
{
    return client.call({.method = "POST", .path = {"plans"}, .body = bodyOf(client, submission)});
}

Json startRun(EngineClient& client, const Submission& submission)
{
    // Chosen here, so that repeating the request cannot start a second run.
    const std::string id = randomHex(10);
    uploadTrees(client, submission.localTrees(), id);
    Json body = bodyOf(client, submission);
    body["id"] = id;
    return client.call({.method = "POST", .path = {"runs"}, .body = body});
}

void applyRunEvent(Json& run, const Json& event)
{
    const Json& type = member(event, "type");
    if (type == "step")
        run["steps"][event.at("name").get<std::string>()] = event.at("step");
    else if (type == "run" || type == "hello")
        run.update(event.at("run"));
}

State stateOf(const Json& runOrStep)
{
    return stateNamed(runOrStep.at("state").get<std::string>());
}

std::optional<double> elapsedSeconds(const Json& runOrStep)
{
    const Json& started = runOrStep.at("started");
    const Json& ended = runOrStep.at("ended");
    if (started.is_null())
        return std::nullopt;
    return (ended.is_null() ? now() : ended.get<double>()) - started.get<double>();
}

Strings stepsInOrder(const Json& run)
{
    const Json& steps = member(run, "steps");
    std::map<std::vector<int>, std::string> byPosition;
    for (const auto& [name, step] : steps.items()) {
        std::vector<int> positions;
        for (auto end = name.find_first_of("/["); end != std::string::npos;
             end = name.find_first_of("/[", end + 1)) {
            if (const Json& holder = member(steps, name.substr(0, end)); holder.is_object())
                positions.push_back(holder.at("position"));
        }
        positions.push_back(step.at("position"));
        byPosition[positions] = name;
    }
    Strings names;
    for (const auto& entry : byPosition)
        names.push_back(entry.second);
    return names;
}

} // namespace trainyard
