#include "cli/grammar.h"
#include "client/report_requests.h"

namespace trainyard {
namespace {

std::string valueText(const Json& value)
{
    return value.is_null() ? "none" : shortened(plainText(value), 80);
}

std::string describeStep(const Json& step)
{
    const std::string state = step.at("state");
    std::string text = phrase("%1 (%2): %3", plainText(step.at("step")), plainText(step.at("uses")),
                              state == "affected" ? "other inputs" : state);
    if (step.contains("baseline_step"))
        text += phrase(", was named %1", plainText(step.at("baseline_step")));
    for (const auto& change : step.at("changes")) {
        text += phrase("\n  %1 %2", plainText(change.at("kind")), plainText(change.at("name")));
        if (member(change, "lines").empty())
            text += phrase(": %1 → %2", valueText(change.at("before")), valueText(change.at("after")));
        for (const auto& line : member(change, "lines"))
            text += "\n    " + plainText(line);
    }
    return text;
}

Exit diffCommand(const Invocation& call)
{
    const Json difference =
        call.client.call({.path = {"models", call.arguments.text("CANDIDATE"), "difference"},
                          .query = {{"baseline", call.arguments.text("BASELINE")}}});
    return call.show(difference, [&] {
        Strings lines{phrase("%1 → %2: %3", plainText(difference.at("baseline").at("reference")),
                             plainText(difference.at("candidate").at("reference")),
                             plainText(difference.at("summary")))};
        for (const auto& step : difference.at("steps"))
            lines.push_back(describeStep(step));
        return join(lines, "\n");
    });
}

Exit reportCommand(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    const Strings versions = arguments.all("VERSIONS");
    QueryValues options;
    for (const std::string name : {"on", "metric", "level", "group"}) {
        if (arguments.has("--" + name))
            options[name] = arguments.text("--" + name);
    }
    if (arguments.has("--keep-trained"))
        options["trained"] = "keep";
    if (options.contains("on") && fs::is_regular_file(options["on"]))
        options["on"] = call.client.call(tableUpload(options["on"], versions.front())).at("table");

    QueryValues query = options;
    query["versions"] = join(versions, ",");
    const Json comparison = call.client.call({.path = {"comparisons"}, .query = query});
    if (comparison.at("same_rows") != true)
        throw badInput(plainText(comparison.at("summary")) +
                       " Name a version or a file with --on, to score them all on its rows.");
    // An alias may move meanwhile.
    Strings references;
    for (const auto& version : comparison.at("versions"))
        references.push_back(version.at("reference"));
    const std::string output = arguments.text("--output");
    writeReport(call.client.workspace(), references, options, output);
    return call.show({{"output", output}, {"versions", references}, {"verdict", comparison.at("verdict")}},
                     [&] { return phrase("Wrote the comparison of %1 to %2.", join(references), output); });
}

} // namespace

void addReportCommands(const Grammar& root)
{
    const Grammar models = root.group("models");
    models.command("diff", "Show how the data, code and parameters behind two versions differ", diffCommand)
        .takes("BASELINE", "The earlier version")
        .takes("CANDIDATE", "The later version");
    models.command("report", "Write a comparison of versions as a PDF report", reportCommand)
        .takesMany("VERSIONS", "Two to eight versions, of which the first is the baseline")
        .takes("-o,--output", "The PDF file", Grammar::Need::Required)
        .takes("--on", "Score them all on this version's test rows, or on this file")
        .takes("--metric", "The metric that decides the verdicts")
        .takes("--level", "The level of the intervals; 0.95 by default")
        .takes("--group", "The columns that group the rows, with commas between them")
        .flag("--keep-trained", "Do not leave out the rows that a version trained on");
}

} // namespace trainyard
