#include "base/process.h"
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

std::string millisecondsText(const Json& seconds)
{
    return seconds.is_null() ? "-" : roundedText(seconds.get<double>() * 1000, 3) + " ms";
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
    return call.show(endpoint, [&] {
        std::vector<Strings> facts;
        for (const char* field : {"url", "token", "state", "problem"}) {
            if (endpoint.contains(field) && !plainText(endpoint.at(field)).empty())
                facts.push_back({field, endpoint.at(field)});
        }
        for (const auto& share : endpoint.at("traffic"))
            facts.push_back({"traffic", phrase("%1% to %2", plainText(share.at("percent")),
                                               plainText(share.at("model")))});
        for (const auto& alert : endpoint.at("alerting"))
            facts.push_back({"alert", alert});
        std::vector<Strings> rows{{"VERSION", "REPLICAS", "REQUESTS", "ERRORS", "WAITING", "P50", "P99"}};
        for (const auto& version : endpoint.at("versions"))
            rows.push_back({version.at("model"), plainText(version.at("replicas")),
                            plainText(version.at("requests")), plainText(version.at("errors")),
                            plainText(version.at("waiting")), millisecondsText(version.at("p50")),
                            millisecondsText(version.at("p99"))});
        return alignedRows(facts) + "\n" + alignedRows(rows);
    });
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
    return call.show(report, [&] {
        const auto judged = [](const Json& finding) {
            return plainText(finding.at("state")) +
                   (finding.contains("distance") ? " " + roundedText(finding.at("distance"), 2) : "");
        };
        std::vector<Strings> rows{{"FEATURE", "ROWS", "MISSING", "UNSEEN", "SKEW", "DRIFT"}};
        for (const auto& feature : report.at("features")) {
            const Json& live = feature.at("live");
            rows.push_back({feature.at("name"), plainText(live.at("rows")), plainText(live.at("missing")),
                            plainText(live.at("unseen")), judged(feature.at("skew")),
                            judged(feature.at("drift"))});
        }
        std::string text = alignedRows(rows);
        for (const auto& score : report.at("scores"))
            text += phrase("\n%1 on %2 labelled rows: %3", plainText(score.at("model")),
                           plainText(score.at("rows")), metricsText(score.at("metrics")));
        return text;
    });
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
    return call.show(taken, [&] { return phrase("Took %1 labels.", plainText(taken.at("labels"))); });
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
            .takes("--percent", "Its share of the traffic; the other versions keep the rest");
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
        .takes("FILE", "A table of id, label and perhaps row");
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
