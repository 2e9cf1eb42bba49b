#include "base/process.h"
#include "cli/endpoint_text.h"
#include "cli/grammar.h"
#include "cli/terminal.h"
#include "pipeline/endpoint_options.h"

#include <cmath>

#include <fcntl.h>

namespace trainyard {
namespace {

std::string flagOfSetting(const Option& option)
{
    return "--" + replaced(option.name, "_", "-");
}

Json askEndpoint(const Invocation& call, const char* method, const char* part, const Json& body = {})
{
    ApiCall request{method, {"endpoints", call.arguments.text("ENDPOINT")}, {}, body};
    if (part)
        request.path.emplace_back(part);
    return call.client.call(request);
}

Json wholeNumberIn(const std::string& text, const char* what)
{
    const auto number = parseInteger(trimmed(replaced(text, "%", "")));
    if (!number)
        throw badInput(phrase("%1 is a whole number, not '%2'.", what, shortened(text)));
    return *number;
}

Exit showEndpoint(const Invocation& call, const Json& endpoint)
{
    return call.show(endpoint, [&] { return describeEndpoint(endpoint); });
}

Exit listEndpointsCommand(const Invocation& call)
{
    const Json endpoints = call.client.call({.path = {"endpoints"}});
    return call.show(endpoints, [&] {
        std::vector<Strings> rows{{"NAME", "STATE", "SERVES", "URL"}};
        for (const auto& endpoint : endpoints) {
            Strings models;
            for (const auto& share : endpoint.at("traffic"))
                models.push_back(share.at("model"));
            rows.push_back({endpoint.at("name"), endpoint.at("state"), join(models), endpoint.at("url")});
        }
        return endpoints.empty() ? "There are none. Make one with: trainyard endpoints deploy NAME MODEL"
                                 : alignedRows(rows);
    });
}

Exit deployCommand(const Invocation& call)
{
    Json change = {{"settings", Json::object()}};
    if (call.arguments.has("MODEL"))
        change["model"] = call.arguments.text("MODEL");
    if (call.arguments.has("--percent"))
        change["percent"] = wholeNumberIn(call.arguments.text("--percent"), "--percent");
    for (const auto& option : endpointOptions()) {
        if (!call.arguments.has(flagOfSetting(option)))
            continue;
        const std::string typed = call.arguments.text(flagOfSetting(option));
        change["settings"][option.name] = option.kind == OptionKind::Texts ? commandIn(typed) : Json(typed);
    }
    for (const auto& rule : rolloutOptions()) {
        if (call.arguments.has(flagOfSetting(rule)))
            change["rules"][rule.name] = call.arguments.text(flagOfSetting(rule));
    }
    for (const auto& [flag, field] : {std::pair("--shadow", "shadow"), {"--new-contract", "new_contract"}}) {
        if (call.arguments.has(flag))
            change[field] = true;
    }
    if (!call.client.isRemote() && call.arguments.has("--command"))
        change["path"] = environmentValue("PATH");
    return showEndpoint(call, askEndpoint(call, "PUT", nullptr, change));
}

Exit trafficCommand(const Invocation& call)
{
    Json traffic;
    for (const auto& [model, percent] : assignments(call.arguments.all("SHARES")))
        traffic.push_back({{"model", model}, {"percent", wholeNumberIn(percent, "A share")}});
    return showEndpoint(call, askEndpoint(call, "PUT", nullptr, {{"traffic", traffic}}));
}

Exit replayCommand(const Invocation& call)
{
    Json body = {{"model", call.arguments.text("MODEL")}};
    if (call.arguments.has("--count"))
        body["count"] = wholeNumberIn(call.arguments.text("--count"), "--count");
    const Json report = askEndpoint(call, "POST", "replay", body);
    return call.show(report, [&] {
        std::vector<Strings> rows{{"", "P50", "P99"}};
        for (const auto& [side, times] : report.at("latency").items())
            rows.push_back({side, millisecondsText(times.at("p50")), millisecondsText(times.at("p99"))});
        std::string text = phrase("%1 changes %2 of %3 answers, and fails %4 of %5 requests.\n\n%6",
                                  plainText(report.at("model")), plainText(report.at("changed")),
                                  plainText(report.at("rows")), plainText(report.at("errors")),
                                  plainText(report.at("requests")), alignedRows(rows));
        for (const auto& change : report.at("changes"))
            text += phrase("\n%1, row %2: %3 → %4", jsonText(change.at("id")), plainText(change.at("row")),
                           jsonText(change.at("before")), jsonText(change.at("after")));
        for (const auto& failure : report.at("failures"))
            text += phrase("\n%1: %2", jsonText(failure.at("id")), plainText(failure.at("error")));
        return text;
    });
}

Exit monitorCommand(const Invocation& call)
{
    const Json report = askEndpoint(call, "GET", "monitoring");
    return call.show(report, [&] { return describeMonitoring(report); });
}

Exit labelCommand(const Invocation& call)
{
    const fs::path file = call.arguments.text("FILE");
    openFile(file, O_RDONLY);
    const Json taken = call.client.call({"POST",
                                         {"endpoints", call.arguments.text("ENDPOINT"), "labels"},
                                         {{"name", file.filename()}},
                                         {},
                                         file});
    const std::int64_t unknown = taken.at("unknown");
    const auto faulty = taken.at("ambiguous").get<std::int64_t>() + taken.at("invalid").get<std::int64_t>();
    call.show(taken, [&] {
        std::string text = phrase("Took %1 labels.", plainText(taken.at("labels")));
        if (unknown + faulty > 0)
            text += phrase(" Refused %1: %2 unknown, %3 ambiguous and %4 invalid.", unknown + faulty, unknown,
                           plainText(taken.at("ambiguous")), plainText(taken.at("invalid")));
        for (const auto& example : taken.at("examples"))
            text += "\n  " + plainText(example);
        return text;
    });
    // A sampled log lacks most requests.
    return faulty > 0 || (unknown > 0 && taken.at("sampled") == false) ? Exit::Failed : Exit::Success;
}

Exit labelledCommand(const Invocation& call)
{
    const fs::path file = call.arguments.text("--output");
    const std::string rows = call.client.fetch(
        {.path = {"endpoints", call.arguments.text("ENDPOINT"), "labels"},
         .query = {{"format", lowered(file.extension().native()) == ".parquet" ? "parquet" : "csv"},
                   {"details", call.arguments.has("--details") ? "true" : ""}}});
    replaceFile(file, rows);
    return call.show({{"file", file}}, [&] { return phrase("Wrote %1.", file); });
}

Exit loadTestCommand(const Invocation& call)
{
    Json body = Json::object();
    if (call.arguments.has("--seconds"))
        body["seconds"] = parseNumber(call.arguments.text("--seconds")).value_or(0);
    if (call.arguments.has("--request"))
        body["request"] =
            parseJson(readFile(call.arguments.text("--request")), call.arguments.text("--request"));
    const Json levels = askEndpoint(call, "POST", "load-test", body);
    return call.show(levels, [&] {
        std::vector<Strings> rows{{"CLIENTS", "PER SECOND", "P50", "P99", "ERRORS"}};
        for (const auto& level : levels)
            rows.push_back({plainText(level.at("clients")),
                            toText(std::llround(level.at("per_second").get<double>())),
                            millisecondsText(level.at("p50")), millisecondsText(level.at("p99")),
                            plainText(level.at("errors"))});
        return alignedRows(rows);
    });
}

Exit exportEndpointCommand(const Invocation& call)
{
    Json body = {{"storage", call.arguments.text("--storage")}};
    if (call.arguments.has("--image"))
        body["image"] = call.arguments.text("--image");
    const Json list = askEndpoint(call, "POST", "manifests", body);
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
    endpoints.command("list", "List them", listEndpointsCommand);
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
    named("show", "Show its address, versions and figures",
          [](const Invocation& call) { return showEndpoint(call, askEndpoint(call, "GET", nullptr)); });
    named("token", "Print its token", [](const Invocation& call) {
        const Json access = askEndpoint(call, "GET", "access");
        return call.show(access, [&] { return plainText(access.at("token")); });
    });
    named("traffic", "Set all its shares", trafficCommand).takesMany("SHARES", "MODEL=PERCENT");
    named("replay", "Send logged requests through another version, and compare", replayCommand)
        .takes("MODEL", kModelHelp)
        .takes("--count", "The newest this many; 1000 by default");
    named("requests", "Print the newest logged requests", [](const Invocation& call) {
        const Json entries = askEndpoint(call, "GET", "requests");
        return call.show(entries, [&] { return jsonText(entries, 1); });
    });
    named("monitor", "Show skew, drift and live scores", monitorCommand);
    named("label", "Give the true answers to earlier requests", labelCommand)
        .takes("FILE", "A table of id and label, and perhaps row and time");
    named("labelled", "Save the labelled requests as a table to train on", labelledCommand)
        .takes("-o,--output", "A CSV or Parquet file", Grammar::Need::Required)
        .flag("--details", "Add each request's id, time and answer");
    named("load-test", "Measure throughput and latency with 1 to 32 clients", loadTestCommand)
        .takes("--seconds", "For each level; 1 by default")
        .takes("--request", "A file with the body to send; by default one typical row");
    named("export", "Print Kubernetes manifests", exportEndpointCommand)
        .takes("--image", "The workers' image")
        .takes("--storage", "A bucket to copy the models to, unless they fit in a ConfigMap");
    named("delete", "Delete it, with its logs", [](const Invocation& call) {
        return call.show(askEndpoint(call, "DELETE", nullptr), [] { return "Deleted."; });
    });
}

} // namespace trainyard
