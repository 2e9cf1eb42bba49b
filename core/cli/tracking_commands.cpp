#include "cli/commands.h"
#include "cli/terminal.h"
#include "client/imports.h"
#include "contract/hosts.h"
#include "contract/run_labels.h"

namespace trainyard {

// What `runs table -o FILE --json` prints.
struct ExportedRunTable {
    std::string file;
};

namespace {

Exit relabel(const Invocation& call, const api::RunChanges& changes)
{
    const api::Run run = call.client.call(api::relabelRun, {call.arguments.run, changes});
    return call.show(run, [&] {
        return alignedRows({{"run", run.id},
                            {"name", api::titleOf(run)},
                            {"tags", join(tagLabels(run.tags))},
                            {"note", run.note}});
    });
}

std::string cellText(const Json& value)
{
    return value.is_null()           ? "-"
           : value.is_number_float() ? roundedText(value)
                                     : shortened(plainText(value), 40);
}

std::string amountText(std::optional<double> value, double unit, const std::string& suffix)
{
    return value ? roundedText(*value / unit, 3) + suffix : "unavailable";
}

} // namespace

void warnOfUnknownDirections(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    const std::string asked =
        phrase("%1 %2 %3 ", join(arguments.items, " "), arguments.sort, arguments.filter);
    if (asked.find("best:") == std::string::npos)
        return;
    const api::ColumnChoices choices = call.client.call(api::listRunColumns);
    for (const auto& metric : choices.metrics) {
        const auto isAskedBefore = [&](char next) {
            return asked.find("best:" + metric + next) != std::string::npos;
        };
        if (std::ranges::any_of(std::string(" <>=!"), isAskedBefore) && !contains(choices.withBest, metric))
            printLine(phrase("warning: It is not known whether less or more of %1 is better. Ask for min:%1 "
                             "or max:%1.",
                             metric),
                      stderr);
    }
}

Exit tableCommand(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    api::RunQuery query{.filter = arguments.filter, .columns = arguments.items};
    if (!arguments.sort.empty()) {
        query.sort = arguments.sort;
        query.descending = arguments.descending;
    }
    if (const auto limit = arguments.queryNumber("limit"))
        query.limit = std::max<std::int64_t>(0, *limit);
    warnOfUnknownDirections(call);
    if (!arguments.output.empty()) {
        replaceFile(arguments.output, call.client.fetch(callOf(api::exportRuns, {query})));
        return call.show(ExportedRunTable{arguments.output}, [] { return ""; });
    }
    const api::RunTable table = call.client.call(api::queryRuns, {query});
    return call.show(table, [&] {
        std::vector<Strings> rows{{"RUN", "NAME", "STATE", "STARTED", "TAGS"}};
        rows[0].insert(rows[0].end(), arguments.items.begin(), arguments.items.end());
        for (const auto& [run, values, alerts] : table.rows) {
            rows.push_back({run.id.substr(0, 10), shortened(api::titleOf(run), 40), stateLabel(run.state),
                            timeText(run.started), shortened(join(tagLabels(run.tags)), 40)});
            for (const auto& value : values)
                rows.back().push_back(cellText(value));
        }
        return rows.size() == 1 ? "No run matches." : alignedRows(rows);
    });
}

Exit renameCommand(const Invocation& call)
{
    return relabel(call, {.name = call.arguments.name});
}

Exit noteCommand(const Invocation& call)
{
    return relabel(call, {.note = call.arguments.name});
}

Exit tagCommand(const Invocation& call)
{
    return relabel(call, {.tags = addingTags(call.arguments.items)});
}

Exit untagCommand(const Invocation& call)
{
    return relabel(call, {.tags = removingTags(call.arguments.items)});
}

Exit deleteCommand(const Invocation& call)
{
    // By its full id, since a repeated `latest` would be another run.
    const std::string id = call.client.call(api::getRun, {call.arguments.run}).id;
    return call.show(call.client.call(api::deleteRun, {id}), [&] { return phrase("Deleted run %1.", id); });
}

Exit importCommand(const Invocation& call)
{
    const auto runs = importTensorBoard(call.client, call.arguments.file, [&](const ImportedRun& run) {
        for (const auto& fault : run.faults)
            printLine("warning: " + fault, stderr);
        if (!call.arguments.json)
            printLine(phrase(run.new_ ? "%1  %2: %3 points" : "%1  %2: %3 new points", run.id, run.name,
                             run.points));
    });
    return call.show(runs, [] { return ""; });
}

Exit trackingEnvironmentCommand(const Invocation& call)
{
    call.client.call(api::keepEngine);
    const api::Texts variables = call.client.call(api::getTrackingVariables);
    return call.show(variables, [&] {
        Strings lines;
        for (const auto& [name, value] : variables)
            lines.push_back(phrase("export %1=%2", name, value));
        return join(lines, "\n");
    });
}

Exit settingsCommand(const Invocation& call)
{
    std::map<std::string, Json> changes;
    for (const auto& [name, text] : assignments(call.arguments.items)) {
        const auto number = name == "currency" ? std::nullopt : parseNumber(text);
        changes[name] = text.empty() ? Json() : number ? Json(*number) : Json(text);
    }
    // They are shown under the names that the user types.
    const Json settings = api::encode(changes.empty() ? call.client.call(api::getSettings)
                                                      : call.client.call(api::changeSettings, {changes}));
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
    std::vector<api::HostReading> hosts;
    // A new engine needs two readings before it knows the CPU's load.
    int secondsLeft = 5;
    call.client.follow({}, [&](const api::Event&) {
        hosts = call.client.call(api::listHosts);
        return (hosts.empty() || !hosts[0].cpu) && secondsLeft-- > 0;
    });
    return call.show(hosts, [&] {
        Strings parts;
        for (const auto& host : hosts) {
            parts.push_back(phrase("%1: %2 CPUs at %3, %4 of %5 memory", host.host, host.cpus,
                                   amountText(host.cpu, 1, "%"), amountText(host.memory, kGibibyte, ""),
                                   amountText(host.memoryTotal, kGibibyte, " GiB")));
            std::vector<Strings> rows{{"GPU", "NAME", "BUSY", "MEMORY", "POWER", "TEMPERATURE", "UUID"}};
            for (const auto& gpu : host.gpus) {
                rows.push_back({toText(gpu.index), gpu.name + (gpu.lost ? " (lost)" : ""),
                                amountText(gpu.utilisation, 1, "%"),
                                amountText(gpu.memory, kGibibyte, " GiB"), amountText(gpu.power, 1, " W"),
                                amountText(gpu.temperature, 1, " °C"), gpu.uuid});
            }
            parts.push_back(rows.size() == 1 ? "No GPU. " + host.noGpusBecause.value_or("")
                                             : alignedRows(rows));
        }
        return parts.empty() ? "The host has given no reading." : join(parts, "\n");
    });
}

} // namespace trainyard
