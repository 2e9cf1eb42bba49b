#include "client/run_requests.h"

#include "base/clock.h"
#include "client/project_requests.h"
#include "client/upload_requests.h"
#include "pipeline/importers/importers.h"

namespace trainyard {
namespace {

api::Submit requestFor(const EngineClient& client, const Submission& submission)
{
    api::Submit request{submission.toApi()};
    // It means nothing on another machine, and may hold keys.
    if (!client.isRemote())
        request.body.environment = submission.environment;
    return request;
}

template <typename Steps>
Strings namesInOrder(const Steps& steps)
{
    std::map<std::vector<int>, std::string> byPosition;
    for (const auto& [name, step] : steps) {
        std::vector<int> positions;
        for (auto end = name.find_first_of("/["); end != std::string::npos;
             end = name.find_first_of("/[", end + 1)) {
            if (const auto holder = steps.find(name.substr(0, end)); holder != steps.end())
                positions.push_back(holder->second.position);
        }
        positions.push_back(step.position);
        byPosition[positions] = name;
    }
    Strings names;
    for (const auto& entry : byPosition)
        names.push_back(entry.second);
    return names;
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
    const api::Run earlier = client.call(api::getRun, {run});
    const std::string& id = earlier.id;
    if (earlier.state == State::Paused)
        throw badInput(phrase("Run %1 is paused. Resume it, or cancel it first.", id));
    if (!earlier.ended)
        throw badInput(phrase("Run %1 is still going.", id));
    const Submission before = Submission::fromApi(client.call(api::getSubmission, {id}));
    if (before.project) {
        if (!changes.empty())
            throw badInput("A command's flags cannot be changed in a retry. Run it anew.");
        Submission again = prepareCommandAgain(client, before);
        again.retryOf = id;
        again.projectName = earlier.project;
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
    again.projectName = earlier.project;
    return again;
}

api::Plan requestPlan(EngineClient& client, const Submission& submission)
{
    return client.call(api::planRun, requestFor(client, submission));
}

api::Run startRun(EngineClient& client, const Submission& submission)
{
    // Chosen here, so that repeating the request cannot start a second run.
    const std::string id = randomHex(10);
    uploadTrees(client, submission.localTrees(), id);
    api::Submit request = requestFor(client, submission);
    request.body.id = id;
    return client.call(api::startRun, request);
}

void applyRunEvent(api::Run& run, const api::Event& event)
{
    if (const auto* step = std::get_if<api::StepEvent>(&event)) {
        run.steps[step->name] = step->step;
    } else if (const auto* hello = std::get_if<api::HelloEvent>(&event); hello && hello->run) {
        run = *hello->run;
    } else if (const auto* changed = std::get_if<api::RunEvent>(&event)) {
        auto steps = std::move(run.steps);
        run = changed->run;
        run.steps = std::move(steps);
    }
}

std::string runOf(const api::Event& event)
{
    return std::visit(
        [](const auto& known) -> std::string {
            if constexpr (requires { known.run.id; })
                return known.run.id;
            else if constexpr (requires { known.run->id; })
                return known.run ? known.run->id : "";
            else if constexpr (requires { known.run; })
                return known.run;
            else
                return {};
        },
        event);
}

std::optional<double> elapsedSeconds(const api::Step& step)
{
    return api::secondsAtWork(step, now());
}

double elapsedSeconds(const api::Run& run)
{
    return api::secondsAtWork(run, now());
}

Strings stepsInOrder(const api::Run& run)
{
    return namesInOrder(run.steps);
}

Strings stepsInOrder(const api::Plan& plan)
{
    return namesInOrder(plan.steps);
}

} // namespace trainyard
