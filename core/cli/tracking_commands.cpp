#include "cli/board_commands.h"
#include "cli/grammar.h"
#include "cli/import_command.h"
#include "cli/terminal.h"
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
    const api::Run run = call.client.call(api::relabelRun, {call.arguments.text("RUN"), changes});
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
    const std::string asked = phrase("%1 %2 %3 ", join(arguments.all("--column"), " "),
                                     arguments.text("--sort"), arguments.text("--filter"));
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
    api::RunQuery query{.filter = arguments.text("--filter"),
                        .columns = arguments.all("--column"),
                        .project = chosenProject(call).value_or(api::ProjectSummary()).name};
    if (!arguments.text("--sort").empty()) {
        query.sort = arguments.text("--sort");
        query.descending = arguments.has("--descending");
    }
    if (const auto limit = arguments.whole("--limit"))
        query.limit = std::max<std::int64_t>(0, *limit);
    warnOfUnknownDirections(call);
    if (!arguments.text("--output").empty()) {
        replaceFile(arguments.text("--output"), call.client.fetch(callOf(api::exportRuns, {query})));
        return call.show(ExportedRunTable{arguments.text("--output")}, [] { return ""; });
    }
    // A script gets the columns that it names, and no others.
    query.defaultColumns = query.columns.empty() && !arguments.json;
    const api::RunTable table = call.client.call(api::queryRuns, {query});
    return call.show(table, [&] {
        std::vector<Strings> rows{{"RUN", "NAME", "STATE", "STARTED", "TAGS"}};
        std::ranges::copy(table.columns, std::back_inserter(rows[0]));
        for (const auto& [run, values, alerts, label] : table.rows) {
            rows.push_back({run.id.substr(0, 10), shortened(label, 40), stateLabel(api::shownState(run)),
                            timeText(run.started), shortened(join(tagLabels(run.tags)), 40)});
            for (const auto& value : values)
                rows.back().push_back(cellText(value));
        }
        return rows.size() == 1 ? "No run matches." : alignedRows(rows);
    });
}

Exit renameCommand(const Invocation& call)
{
    return relabel(call, {.name = call.arguments.text("NAME")});
}

Exit noteCommand(const Invocation& call)
{
    return relabel(call, {.note = call.arguments.text("TEXT")});
}

Exit tagCommand(const Invocation& call)
{
    return relabel(call, {.tags = addingTags(call.arguments.all("TAG"))});
}

Exit untagCommand(const Invocation& call)
{
    return relabel(call, {.tags = removingTags(call.arguments.all("TAG"))});
}

Exit deleteCommand(const Invocation& call)
{
    // By its full id, since a repeated `latest` would be another run.
    const std::string id = call.client.call(api::getRun, {call.arguments.text("RUN")}).id;
    return call.show(call.client.call(api::deleteRun, {id}), [&] { return phrase("Deleted run %1.", id); });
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
    for (const auto& [name, text] : assignments(call.arguments.all("NAME=VALUE"))) {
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

void addTrackingCommands(const Grammar& root)
{
    const Grammar runs = root.group("runs");
    runs.command("table", "Filter and sort runs, with parameters and metrics as columns", tableCommand)
        .takes("--filter", "Such as 'churn tag:baseline loss<0.3'")
        .takes("--project", kProjectHelp)
        .takesMany("-c,--column", "param:NAME, last:NAME, best:NAME, gpu_hours or cost")
        .takes("--sort", "A column; without it, newest first")
        .flag("--descending", "Greatest first")
        .takes("-o,--output", "Write CSV here")
        .valueIs("FILE")
        .takes("--limit", "At most this many")
        .valueIs("INT");
    commandOnRun(runs, "rename", "Give a run a name", renameCommand).takes("NAME", "The name");
    commandOnRun(runs, "note", "Set a run's note", noteCommand).takes("TEXT", "The note");
    commandOnRun(runs, "tag", "Add tags to a run", tagCommand).takesMany("TAG", "NAME or NAME=VALUE");
    commandOnRun(runs, "untag", "Remove tags from a run", untagCommand)
        .takesMany("TAG", "NAME or NAME=VALUE");
    commandOnRun(runs, "delete", "Delete a run with its metrics and logs", deleteCommand);
    addImportCommand(root);
    root.command("hosts", "Show the CPUs, memory and GPUs in use", hostsCommand);
    root.command("settings", "Show or change the workspace's prices and alert delay", settingsCommand)
        .takesMany("NAME=VALUE", "An empty value restores the default", Grammar::Need::Optional);
}

} // namespace trainyard
