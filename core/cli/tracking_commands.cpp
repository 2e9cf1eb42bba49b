#include "cli/commands.h"
#include "cli/terminal.h"
#include "client/imports.h"
#include "contract/run_labels.h"

namespace trainyard {
namespace {

Exit relabel(const Invocation& call, const Json& changes)
{
    const Json run = call.client.call({"PATCH", {"runs", call.arguments.run}, {}, changes});
    return call.show(run, [&] {
        return alignedRows({{"run", run.at("id")},
                            {"name", runTitle(run)},
                            {"tags", join(tagLabels(run.at("tags")))},
                            {"note", run.at("note")}});
    });
}

std::string cellText(const Json& value)
{
    return value.is_null()           ? "-"
           : value.is_number_float() ? roundedText(value)
                                     : shortened(plainText(value), 40);
}

std::string amountText(const Json& value, double unit, const std::string& suffix)
{
    return value.is_null() ? "unavailable" : roundedText(value.get<double>() / unit, 3) + suffix;
}

} // namespace

void warnOfUnknownDirections(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    const std::string asked =
        phrase("%1 %2 %3 ", join(arguments.items, " "), arguments.sort, arguments.filter);
    if (asked.find("best:") == std::string::npos)
        return;
    const Json choices = call.client.call({.path = {"run-table", "columns"}});
    for (const Json& metric : choices.at("metrics")) {
        const auto isAskedBefore = [&](char next) {
            return asked.find("best:" + plainText(metric) + next) != std::string::npos;
        };
        if (std::ranges::any_of(std::string(" <>=!"), isAskedBefore) &&
            !contains(choices.at("with_best"), metric))
            printLine(phrase("warning: It is not known whether less or more of %1 is better. Ask for min:%1 "
                             "or max:%1.",
                             plainText(metric)),
                      stderr);
    }
}

Exit tableCommand(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    Json query = {{"filter", arguments.filter}, {"columns", arguments.items}};
    if (!arguments.sort.empty())
        query.update({{"sort", arguments.sort}, {"descending", arguments.descending}});
    if (arguments.query.contains("limit"))
        query["limit"] = std::max<std::int64_t>(0, parseInteger(arguments.query.at("limit")).value_or(0));
    warnOfUnknownDirections(call);
    if (!arguments.output.empty()) {
        replaceFile(arguments.output, call.client.fetch({"POST", {"run-table"}, {{"format", "csv"}}, query}));
        return call.show({{"file", arguments.output}}, [] { return ""; });
    }
    const Json table = call.client.call({"POST", {"run-table"}, {}, query});
    return call.show(table, [&] {
        std::vector<Strings> rows{{"RUN", "NAME", "STATE", "STARTED", "TAGS"}};
        rows[0].insert(rows[0].end(), arguments.items.begin(), arguments.items.end());
        for (const auto& run : table.at("rows")) {
            rows.push_back({plainText(run.at("id")).substr(0, 10), shortened(runTitle(run), 40),
                            stateLabel(run.at("state")), timeText(run.at("started")),
                            shortened(join(tagLabels(run.at("tags"))), 40)});
            for (const auto& value : run.at("values"))
                rows.back().push_back(cellText(value));
        }
        return rows.size() == 1 ? "No run matches." : alignedRows(rows);
    });
}

Exit renameCommand(const Invocation& call)
{
    return relabel(call, {{"name", call.arguments.name}});
}

Exit noteCommand(const Invocation& call)
{
    return relabel(call, {{"note", call.arguments.name}});
}

Exit tagCommand(const Invocation& call)
{
    return relabel(call, {{"tags", tagsFromLabels(call.arguments.items)}});
}

Exit untagCommand(const Invocation& call)
{
    Json tags = tagsFromLabels(call.arguments.items);
    for (auto& value : tags)
        value = nullptr;
    return relabel(call, {{"tags", tags}});
}

Exit deleteCommand(const Invocation& call)
{
    // By its full id, since a repeated `latest` would be another run.
    const std::string id = call.client.call({.path = {"runs", call.arguments.run}}).at("id");
    return call.show(call.client.call({"DELETE", {"runs", id}}),
                     [&] { return phrase("Deleted run %1.", id); });
}

Exit importCommand(const Invocation& call)
{
    const Json runs = importTensorBoard(call.client, call.arguments.file, [&](const Json& run) {
        for (const auto& fault : run.at("faults"))
            printLine("warning: " + plainText(fault), stderr);
        if (!call.arguments.json)
            printLine(phrase(run.at("new") == true ? "%1  %2: %3 points" : "%1  %2: %3 new points",
                             plainText(run.at("id")), plainText(run.at("name")),
                             plainText(run.at("points"))));
    });
    return call.show(runs, [] { return ""; });
}

Exit trackingEnvironmentCommand(const Invocation& call)
{
    call.client.call({"POST", {"engine", "stay"}});
    const Json variables = call.client.call({.path = {"engine", "tracking"}});
    return call.show(variables, [&] {
        Strings lines;
        for (const auto& [name, value] : variables.items())
            lines.push_back(phrase("export %1=%2", name, plainText(value)));
        return join(lines, "\n");
    });
}

Exit settingsCommand(const Invocation& call)
{
    Json changes = Json::object();
    for (const auto& [name, text] : assignments(call.arguments.items)) {
        const auto number = name == "currency" ? std::nullopt : parseNumber(text);
        changes[name] = text.empty() ? Json() : number ? Json(*number) : Json(text);
    }
    const Json settings = call.client.call(changes.empty() ? ApiCall{"GET", {"settings"}}
                                                           : ApiCall{"PATCH", {"settings"}, {}, changes});
    return call.show(settings, [&] {
        std::vector<Strings> rows;
        for (const auto& [name, value] : settings.items())
            rows.push_back({name, cellText(value)});
        return alignedRows(rows);
    });
}

Exit hostsCommand(const Invocation& call)
{
    constexpr double kGibibyte = 1U << 30U;
    Json hosts;
    // A new engine needs two readings before it knows the CPU's load.
    int secondsLeft = 5;
    call.client.follow({}, [&](const Json&) {
        hosts = call.client.call({.path = {"hosts"}});
        return (hosts.empty() || !hosts[0].contains("cpu")) && secondsLeft-- > 0;
    });
    return call.show(hosts, [&] {
        Strings parts;
        for (const auto& host : hosts) {
            parts.push_back(phrase("%1: %2 CPUs at %3, %4 of %5 memory", plainText(host.at("host")),
                                   plainText(host.at("cpus")), amountText(member(host, "cpu"), 1, "%"),
                                   amountText(member(host, "memory"), kGibibyte, ""),
                                   amountText(member(host, "memory_total"), kGibibyte, " GiB")));
            std::vector<Strings> rows{{"GPU", "NAME", "BUSY", "MEMORY", "POWER", "TEMPERATURE", "UUID"}};
            for (const auto& gpu : host.at("gpus")) {
                rows.push_back({plainText(gpu.at("index")),
                                plainText(gpu.at("name")) + (gpu.at("lost") == true ? " (lost)" : ""),
                                amountText(gpu.at("utilisation"), 1, "%"),
                                amountText(gpu.at("memory"), kGibibyte, " GiB"),
                                amountText(gpu.at("power"), 1, " W"),
                                amountText(gpu.at("temperature"), 1, " °C"), gpu.at("uuid")});
            }
            parts.push_back(rows.size() == 1 ? "No GPU. " + host.value("no_gpus_because", "")
                                             : alignedRows(rows));
        }
        return parts.empty() ? "The host has given no reading." : join(parts, "\n");
    });
}

} // namespace trainyard
