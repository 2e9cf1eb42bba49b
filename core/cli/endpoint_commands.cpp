#include "base/process.h"
#include "cli/board_commands.h"
#include "cli/endpoint_text.h"
#include "cli/grammar.h"
#include "cli/terminal.h"
#include "pipeline/endpoint_options.h"

#include <cmath>

#include <algorithm>
#include <fcntl.h>
#include <future>

namespace trainyard {

struct SavedLabelledRequests {
    std::string file;
};

namespace {

std::string flagOfSetting(const Option& option)
{
    return "--" + replaced(option.name, "_", "-");
}

std::string endpointArgument(const Invocation& call)
{
    return call.arguments.text("ENDPOINT");
}

int wholeNumberIn(const std::string& text, const char* what)
{
    const auto number = parseInteger(trimmed(replaced(text, "%", "")));
    if (!number)
        throw badInput(phrase("%1 is a whole number, not '%2'.", what, shortened(text)));
    return static_cast<int>(std::clamp<std::int64_t>(*number, INT32_MIN, INT32_MAX));
}

Exit showEndpoint(const Invocation& call, const api::Endpoint& endpoint)
{
    return call.show(endpoint, [&] { return describeEndpoint(endpoint); });
}

Exit listEndpointsCommand(const Invocation& call)
{
    auto endpoints = call.client.call(api::listEndpoints);
    if (const auto project = chosenProject(call))
        std::erase_if(endpoints, [&own = project->endpoints](const auto& endpoint) {
            return !contains(own, endpoint.name);
        });
    return call.show(endpoints, [&] { return describeEndpoints(endpoints); });
}

// Meanwhile it tells what a language model's first start is doing, which may take minutes.
api::Endpoint deployWithProgress(EngineClient& client, const api::DeployEndpoint& change)
{
    auto deployed = std::async(std::launch::async, [&] { return client.call(api::deployEndpoint, change); });
    for (std::string told; deployed.wait_for(std::chrono::seconds(1)) != std::future_status::ready;) {
        try {
            if (const std::string progress = client.call(api::getEndpoint, {change.endpoint}).progress;
                std::exchange(told, progress) != progress)
                printLine(progress, stderr);
        } catch (const Error&) {
            // The deployment's own answer will say what is wrong.
            continue;
        }
    }
    return deployed.get();
}

Exit deployCommand(const Invocation& call)
{
    api::DeployRequest change{.newContract = call.arguments.has("--new-contract")};
    if (call.arguments.has("MODEL"))
        change.model = call.arguments.text("MODEL");
    if (call.arguments.has("--percent"))
        change.percent = wholeNumberIn(call.arguments.text("--percent"), "--percent");
    if (call.arguments.has("--shadow"))
        change.shadow = true;
    for (const auto& option : endpointOptions()) {
        if (!call.arguments.has(flagOfSetting(option)))
            continue;
        const std::string typed = call.arguments.text(flagOfSetting(option));
        change.settings[option.name] = option.kind == OptionKind::Texts ? commandIn(typed) : Json(typed);
    }
    for (const auto& rule : rolloutOptions()) {
        if (call.arguments.has(flagOfSetting(rule)))
            change.rules[rule.name] = call.arguments.text(flagOfSetting(rule));
    }
    if (!call.client.isRemote() && call.arguments.has("--command"))
        change.path = environmentValue("PATH");
    return showEndpoint(call, deployWithProgress(call.client, {endpointArgument(call), change}));
}

Exit trafficCommand(const Invocation& call)
{
    std::vector<api::TrafficShare> traffic;
    for (const auto& [model, percent] : assignments(call.arguments.all("SHARES")))
        traffic.push_back({model, wholeNumberIn(percent, "A share")});
    return showEndpoint(
        call, call.client.call(api::deployEndpoint, {endpointArgument(call), {.traffic = traffic}}));
}

Exit replayCommand(const Invocation& call)
{
    api::ReplayOptions options{call.arguments.text("MODEL")};
    if (call.arguments.has("--count"))
        options.count = wholeNumberIn(call.arguments.text("--count"), "--count");
    const auto report = call.client.call(api::replayRequests, {endpointArgument(call), options});
    return call.show(report, [&] { return describeReplay(report); });
}

Exit monitorCommand(const Invocation& call)
{
    const auto report = call.client.call(api::getMonitoring, {endpointArgument(call)});
    return call.show(report, [&] { return describeMonitoring(report); });
}

Exit labelCommand(const Invocation& call)
{
    const fs::path file = call.arguments.text("FILE");
    openFile(file, O_RDONLY);
    const auto taken =
        call.client.call(api::uploadLabels, {endpointArgument(call), file.filename().string(), {file}});
    const std::int64_t faulty = taken.ambiguous + taken.invalid;
    call.show(taken, [&] {
        std::string text = phrase("Took %1 labels.", taken.labels);
        if (taken.unknown + faulty > 0)
            text += phrase(" Refused %1: %2 unknown, %3 ambiguous and %4 invalid.", taken.unknown + faulty,
                           taken.unknown, taken.ambiguous, taken.invalid);
        for (const auto& example : taken.examples)
            text += "\n  " + example;
        return text;
    });
    // A sampled log lacks most requests.
    return faulty > 0 || (taken.unknown > 0 && !taken.sampled) ? Exit::Failed : Exit::Success;
}

Exit labelledCommand(const Invocation& call)
{
    const fs::path file = call.arguments.text("--output");
    const api::GetLabelledRequests wanted{endpointArgument(call), call.arguments.has("--details")};
    const bool asParquet = lowered(file.extension().native()) == ".parquet";
    replaceFile(file, call.client.fetch(asParquet ? callOf(api::getLabelledParquet, wanted)
                                                  : callOf(api::getLabelledCsv, wanted)));
    return call.show(SavedLabelledRequests{file}, [&] { return phrase("Wrote %1.", file); });
}

Exit loadTestCommand(const Invocation& call)
{
    api::LoadTestOptions options;
    if (call.arguments.has("--seconds"))
        options.seconds = parseNumber(call.arguments.text("--seconds")).value_or(0);
    // JSON would carry NaN as null, which means the default. The engine refuses 0.
    if (!std::isfinite(options.seconds))
        options.seconds = 0;
    if (call.arguments.has("--request"))
        options.request.emplace(
            parseJson(readFile(call.arguments.text("--request")), call.arguments.text("--request")));
    const auto levels = call.client.call(api::testLoad, {endpointArgument(call), options});
    return call.show(levels, [&] { return describeLoad(levels); });
}

Exit exportEndpointCommand(const Invocation& call)
{
    api::KubernetesOptions options{.storage = call.arguments.text("--storage")};
    if (call.arguments.has("--image"))
        options.image = call.arguments.text("--image");
    const Json list = call.client.call(api::exportEndpoint, {endpointArgument(call), options});
    return call.show(list, [&] { return jsonText(list, 2); });
}

} // namespace

void addEndpointCommands(const Grammar& root)
{
    constexpr auto kModelHelp = "NAME@VERSION, or NAME@ALIAS";
    const Grammar endpoints = root.group("endpoints", "Serve models, split traffic and watch for drift");
    const auto named = [&](const char* name, const char* help, const Action& action) {
        return endpoints.command(name, help, action).takes("ENDPOINT", "Its name");
    };
    endpoints.command("list", "List them", listEndpointsCommand).takes("--project", kProjectHelp);
    const Grammar deploy =
        named("deploy", "Serve a model there, or change the settings that are given", deployCommand)
            .takes("MODEL", kModelHelp, Grammar::Need::Optional)
            .takes("--percent", "Start a rollout in which it has this share of the traffic")
            .flag("--shadow", "Start a rollout in which it only gets copies of the requests")
            .flag("--new-contract", "Let it change the fields or classes that callers rely on");
    for (const auto& rule : rolloutOptions())
        deploy.takes(flagOfSetting(rule), rule.help);
    for (const auto& option : endpointOptions())
        deploy.takes(flagOfSetting(option),
                     option.help + (option.kind == OptionKind::Boolean ? " true or false" : ""));
    named("show", "Show its address, versions and figures", [](const Invocation& call) {
        return showEndpoint(call, call.client.call(api::getEndpoint, {endpointArgument(call)}));
    });
    named("token", "Print its token", [](const Invocation& call) {
        const auto access = call.client.call(api::getEndpointAccess, {endpointArgument(call)});
        return call.show(access, [&] { return access.token; });
    });
    named("traffic", "Set all its shares", trafficCommand).takesMany("SHARES", "MODEL=PERCENT");
    named("replay", "Send logged requests through another version, and compare", replayCommand)
        .takes("MODEL", kModelHelp)
        .takes("--count", "The newest this many; 1000 by default");
    named("requests", "Print the newest logged requests", [](const Invocation& call) {
        const auto entries = call.client.call(api::listLoggedRequests, {endpointArgument(call)});
        return call.show(entries, [&] { return jsonText(api::encode(entries), 1); });
    });
    named("monitor", "Show skew, drift and live scores", monitorCommand);
    named("label", "Give the true answers to earlier requests", labelCommand)
        .takes("FILE", "A table of id and label, and perhaps row and time");
    named("labelled", "Save the labelled requests as a table to train on", labelledCommand)
        .takes("-o,--output", "A CSV or Parquet file", Grammar::Need::Required)
        .flag("--details", "Add each request's id, time and answer");
    named("load-test", "Measure throughput and latency with 1 to 32 clients", loadTestCommand)
        .takes("--seconds", "For each level; 1 by default")
        .takes("--request", "A file with the body to send; by default one typical row, or a short chat");
    named("export", "Print Kubernetes manifests", exportEndpointCommand)
        .takes("--image", "The workers' image")
        .takes("--storage", "A bucket to copy the models to, unless they fit in a ConfigMap");
    named("delete", "Delete it, with its logs", [](const Invocation& call) {
        return call.show(call.client.call(api::deleteEndpoint, {endpointArgument(call)}),
                         [] { return "Deleted."; });
    });
}

} // namespace trainyard
