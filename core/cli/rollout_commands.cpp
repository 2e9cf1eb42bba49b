#include "cli/endpoint_text.h"
#include "cli/grammar.h"
#include "cli/model_commands.h"
#include "cli/terminal.h"
#include "client/retraining_requests.h"

namespace trainyard {
namespace {

Exit listRolloutsCommand(const Invocation& call)
{
    api::ListRollouts wanted{call.arguments.text("ENDPOINT")};
    // The engine refuses 0, and says what the range is.
    if (const std::string limit = call.arguments.text("--limit"); !limit.empty())
        wanted.limit = parseInteger(limit).value_or(0);
    const auto rollouts = call.client.call(api::listRollouts, wanted);
    return call.show(rollouts, [&] { return describeRollouts(rollouts); });
}

Action deciding(const api::Route<api::DecideRollout, api::Endpoint>& route)
{
    return [&route](const Invocation& call) {
        const std::string name = call.arguments.text("ENDPOINT");
        api::DecisionRequest decision{.cause = causeOf(call.arguments)};
        // So that a repeated call cannot decide on the next candidate.
        if (const auto rollout = call.client.call(api::getEndpoint, {name}).rollout)
            decision.candidate = rollout->candidate;
        const auto endpoint = call.client.call(route, {name, decision});
        return call.show(endpoint, [&] { return describeEndpoint(endpoint); });
    };
}

Exit retrainCommand(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    const RetrainingResult made = setUpRetraining(
        call.client, {arguments.text("FOLDER"), arguments.text("--target"), arguments.text("--endpoint"),
                      arguments.text("--output"), arguments.all("--ignore"), arguments.text("--webhook")});
    return call.show(made, [&] {
        return phrase("Wrote %1, and added the trigger %2.\n%3\nTo keep it going after a restart: trainyard "
                      "engine install",
                      made.file, made.trigger,
                      made.run ? "The first run is starting: trainyard triggers history " + made.trigger
                               : "The first file starts the first run.");
    });
}

} // namespace

void addRolloutCommands(const Grammar& root)
{
    const Grammar endpoints = root.group("endpoints");
    const auto named = [&](const char* name, const char* help, const Action& action) {
        return endpoints.command(name, help, action).takes("ENDPOINT", "Its name");
    };
    named("rollouts", "Judge the running rollout now, and show it with the earlier ones", listRolloutsCommand)
        .takes("--limit", "At most this many; else 20");
    withCause(named("promote", "Give the rollout's candidate all the traffic, and its aliases",
                    deciding(api::promoteRollout)));
    withCause(named("withdraw", "End the rollout, and keep steps from bringing its candidate back",
                    deciding(api::withdrawRollout)));

    root.command("retrain",
                 "Set up retraining on a folder's new files, with a gate, a rollout and an endpoint",
                 retrainCommand)
        .takes("FOLDER", "Where the files arrive")
        .takes("--target", "The column to predict", Grammar::Need::Required)
        .takes("--endpoint", "The name of the endpoint and of the model", Grammar::Need::Required)
        .takesMany("--ignore", "A column that requests will not have")
        .takes("--webhook", "An address in Slack's format, for notices")
        .takes("-o,--output", "The pipeline's file; else retrain-ENDPOINT.yaml beside the folder");
}

} // namespace trainyard
