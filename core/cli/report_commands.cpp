#include "cli/comparison_options.h"
#include "cli/grammar.h"
#include "client/report_requests.h"
#include "contract/differences.h"

namespace trainyard {

// What `models report --json` prints.
struct WrittenReport {
    std::string output;
    Strings versions;
    api::Verdict verdict = api::Verdict::Inconclusive;
};

namespace {

std::string valueText(const Json& value)
{
    return value.is_null() ? "none" : shortened(plainText(value), 80);
}

std::string describeStep(const api::StepDifference& step)
{
    std::string text = phrase(
        "%1 (%2): %3", step.step, step.uses,
        step.state == api::DifferenceState::Affected ? "other inputs" : plainText(api::encode(step.state)));
    if (step.baselineStep)
        text += phrase(", was named %1", *step.baselineStep);
    for (const auto& change : step.changes) {
        text += phrase("\n  %1 %2", plainText(api::encode(change.kind)), change.name);
        const Strings lines = change.lines.value_or(Strings());
        if (lines.empty())
            text += phrase(": %1 → %2", valueText(change.before), valueText(change.after));
        for (const auto& line : lines)
            text += "\n    " + line;
    }
    return text;
}

Exit diffCommand(const Invocation& call)
{
    const api::ModelDifference difference =
        call.client.call(api::getModelDifference, {.model = call.arguments.text("CANDIDATE"),
                                                   .baseline = call.arguments.text("BASELINE")});
    return call.show(difference, [&] {
        Strings lines{phrase("%1 → %2: %3", difference.baseline.reference, difference.candidate.reference,
                             difference.summary)};
        for (const auto& step : difference.steps)
            lines.push_back(describeStep(step));
        return join(lines, "\n");
    });
}

Exit reportCommand(const Invocation& call)
{
    api::CompareVersions request = comparisonOptions(call.arguments, call.arguments.all("VERSIONS"));
    if (fs::is_regular_file(request.on))
        request.on =
            call.client.call(api::storeLabelledTable, tableUpload(request.on, request.versions.front()))
                .table;

    const api::ComparisonOutcome outcome = call.client.call(api::compareVersions, request);
    if (const auto* different = std::get_if<api::DifferentRows>(&outcome))
        throw badInput(different->summary +
                       " Name a version or a file with --on, to score them all on its rows.");
    const auto& comparison = std::get<api::Comparison>(outcome);
    // An alias may move meanwhile.
    request.versions.clear();
    for (const auto& version : comparison.versions)
        request.versions.push_back(version.identity.reference);
    const std::string output = call.arguments.text("--output");
    writeReport(call.client.workspace(), request, output);
    return call.show(WrittenReport{output, request.versions, comparison.verdict}, [&] {
        return phrase("Wrote the comparison of %1 to %2.", join(request.versions), output);
    });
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
