#include "base/content/sqlite_snapshot.h"
#include "cli/comparison_options.h"
#include "cli/comparison_text.h"
#include "cli/model_commands.h"
#include "cli/terminal.h"
#include "client/model_requests.h"
#include "contract/evaluations.h"
#include "contract/model_reference.h"
#include "contract/models.h"
#include "protocol/table_files.h"

#include <QByteArray>

namespace trainyard {

// What `models compare --json` prints for a detail of the comparison.
template <typename Detail>
struct DetailWithVerdict {
    api::Inline<Detail> detail;
    api::Verdict verdict = api::Verdict::Inconclusive;
};

namespace {

// Gives the stored table's digest.
std::string uploadTable(const Invocation& call, const std::string& file, const std::string& model)
{
    if (hasImageFiles(file))
        return storeFolder(call.client, file);
    if (fs::is_directory(file))
        throw badInput(phrase("%1 is a folder. Name one file in it.", file));
    const auto snapshot = snapshotIfLiveDatabase(file);
    return call.client
        .call(api::storeLabelledTable, {.name = file,
                                        .model = model,
                                        .readOptions = assignments(call.arguments.all("--with")),
                                        .body = {snapshot ? snapshot->path().native() : file}})
        .table;
}

api::ComparisonOutcome requestComparison(const Invocation& call, const Strings& versions)
{
    api::CompareVersions request = comparisonOptions(call.arguments, versions);
    // A model's name has no dot, so that can only be a file, even if a missing one.
    if (fs::is_regular_file(request.on) || request.on.find('.') != std::string::npos)
        request.on = uploadTable(call, request.on, versions[0]);
    return call.client.call(api::compareVersions, request);
}

Exit reportDifferentRows(const Invocation& call, const api::DifferentRows& answer)
{
    std::vector<Strings> offers;
    offers.reserve(answer.choices.size());
    for (const auto& choice : answer.choices)
        offers.push_back({"", "--on " + choice.on, choice.label});
    offers.push_back({"", "--on FILE", "A file of labelled rows"});
    printLine(answer.summary + "\n" + alignedRows(offers), stderr);
    call.show(answer, [] { return ""; });
    return Exit::BadInput;
}

void savePictures(const api::ComparedRows& page, const fs::path& folder)
{
    fs::create_directories(folder);
    for (const auto& row : page.rows) {
        if (!row.image)
            throw badInput("These rows have no pictures.");
        const std::string bytes = QByteArray::fromBase64(QByteArray::fromStdString(*row.image)).toStdString();
        writeFile(folder / phrase(bytes.starts_with("P5") ? "%1.pgm" : "%1.ppm", row.row), bytes);
    }
}

// The place of the version in --of among those that are compared.
std::int64_t subjectOf(const Invocation& call, const api::Comparison& comparison)
{
    if (!call.arguments.has("--of"))
        return comparison.versions.size() > 1 ? 1 : 0;
    const api::ModelVersion wanted =
        call.client.call(api::getVersion, {plainReference(call.arguments.text("--of"))}).summary;
    for (std::int64_t place = 0; const auto& version : comparison.versions) {
        if (version.identity.name == wanted.name && version.identity.version == wanted.version)
            return place;
        ++place;
    }
    throw badInput("--of must name one of the versions that are compared.");
}

template <typename Detail, typename Describe>
Exit showDetail(const Invocation& call, const api::Comparison& comparison, const Detail& detail,
                Describe describe)
{
    return call.show(DetailWithVerdict<Detail>{detail, comparison.verdict}, [&] { return describe(detail); });
}

Exit showComparedRows(const Invocation& call, const api::Comparison& comparison, api::ShownRows shown)
{
    api::ListComparedRows request = comparedRowsOptions(call.arguments);
    request.id = comparison.id;
    request.version = subjectOf(call, comparison);
    request.show = shown;
    const api::ComparedRows page = call.client.call(api::listComparedRows, request);
    if (call.arguments.has("--pictures"))
        savePictures(page, call.arguments.text("--pictures"));
    return showDetail(call, comparison, page, std::bind_front(describeRows, std::cref(comparison)));
}

// The first version is the baseline.
Exit showComparison(const Invocation& call, const Strings& versions)
{
    static const std::map<std::string, std::string (*)(const api::Comparison&)> parts = {
        {"metrics", describeMetrics},
        {"confusion", describeConfusion},
        {"curves", describeCurves},
        {"thresholds", describeThresholds},
        {"residuals", describeResiduals}};
    const Strings details{"broken", "fixed", "importance", "latency", "rows", "slices", "wrong"};
    const Arguments& arguments = call.arguments;
    const std::string view = arguments.has("--show") ? arguments.text("--show") : "metrics";
    if (!parts.contains(view) && !contains(details, view))
        throw badInput(phrase("--show takes one of: %1, %2.", join(keysOf(parts)), join(details)));
    const bool listsRows = view == "rows" || view == "fixed" || view == "broken" || view == "wrong";
    for (const char* option :
         {"--actual", "--limit", "--offset", "--pictures", "--predicted", "--slice", "--threshold"}) {
        if (!listsRows && arguments.has(option))
            throw badInput(phrase("%1 is for --show rows, wrong, fixed or broken.", option));
    }

    const api::ComparisonOutcome outcome = requestComparison(call, versions);
    if (const auto* different = std::get_if<api::DifferentRows>(&outcome))
        return reportDifferentRows(call, *different);
    const auto& comparison = std::get<api::Comparison>(outcome);
    for (const auto& note : comparison.notes)
        printLine("note: " + note, stderr);
    if (arguments.has("--why")) {
        api::ExplainComparedRow request{comparison.id};
        readWholeOption(arguments, "why", request.row);
        return showDetail(call, comparison, call.client.call(api::explainComparedRow, request),
                          describeExplanations);
    }
    if (parts.contains(view))
        return call.show(comparison, [&] { return parts.at(view)(comparison); });
    if (listsRows)
        return showComparedRows(call, comparison,
                                view == "rows" ? api::ShownRows::All : api::decode<api::ShownRows>(view));

    const std::int64_t subject = subjectOf(call, comparison);
    if (view == "importance")
        return showDetail(call, comparison, call.client.call(api::getComparedImportance, {comparison.id}),
                          describeImportance);
    if (view == "latency")
        return showDetail(call, comparison, call.client.call(api::getComparedLatency, {comparison.id}),
                          describeLatency);
    return showDetail(
        call, comparison,
        call.client.call(api::listComparedSlices, {comparison.id, subject, arguments.all("--columns")}),
        std::bind_front(describeSlices, std::cref(comparison)));
}

Exit compareCommand(const Invocation& call)
{
    Strings versions = call.arguments.all("VERSIONS");
    if (versions.size() < 2)
        throw badInput("Name at least two versions: the candidate, and then the baseline. For one, there is "
                       "`models inspect`.");
    std::rotate(versions.begin(), versions.end() - 1, versions.end());
    return showComparison(call, versions);
}

Exit inspectCommand(const Invocation& call)
{
    return showComparison(call, {call.arguments.text("MODEL")});
}

Exit evaluateCommand(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    if (!arguments.has("FILE") && !arguments.has("--predictions"))
        throw badInput("Give a file of labelled rows, or one of --predictions, or both.");
    const std::string model = plainReference(arguments.text("MODEL"));
    api::EvaluationSources sources;
    for (const std::string name : {"label", "prediction", "probability", "positive", "task"}) {
        if (arguments.has("--" + name))
            sources.with[name] = arguments.text("--" + name);
    }
    if (arguments.has("FILE"))
        sources.table = uploadTable(call, arguments.text("FILE"), model);
    if (arguments.has("--predictions"))
        sources.predictions = uploadTable(call, arguments.text("--predictions"), {});
    const api::AttachedEvaluation result = call.client.call(api::attachEvaluation, {model, sources});
    for (const auto& warning : result.warnings)
        printLine("warning: " + warning, stderr);
    return call.show(result, [&] {
        return phrase("Attached an evaluation of %1 rows to %2.\n%3", result.rows, result.model,
                      metricsText(result.metrics) + positiveNote(result.positive));
    });
}

constexpr auto kReadOption = "Set one of table.read's parameters, as NAME=VALUE";

Grammar withViewOptions(const Grammar& command)
{
    return command.takes("--on", "Score all on this version's test rows, or on this file")
        .takes("--metric", "The metric that decides the verdict")
        .takes("--level", "The confidence of the intervals; 0.95 by default")
        .takes("--group", "Resample rows together that agree in these columns, separated by commas")
        .flag("--keep-trained", "Do not leave out the rows that a version trained on")
        .takes("--show",
               "metrics, confusion, curves, thresholds, residuals, slices, fixed, broken, wrong, rows, "
               "importance or latency")
        .takes("--why", "Show what each column adds to the prediction for this row")
        .takes("--columns", "Slice by these columns only, separated by commas")
        .takes("--actual", "Only rows of this class")
        .takes("--predicted", "Only rows that were taken for this class")
        .takes("--threshold", "Take a row for positive when its probability is above this")
        .takes("--slice", "Only the rows of this slice, as COLUMN:INDEX")
        .takes("--offset", "Skip this many rows")
        .takes("--limit", "Show this many rows; 100 by default")
        .takes("--pictures", "Write the rows' pictures into this folder")
        .takesMany("--with", kReadOption);
}

} // namespace

void addComparisonCommands(const Grammar& root)
{
    const Grammar models = root.group("models");
    withViewOptions(models
                        .command("compare", "Tell whether a version is really better than another, and where",
                                 compareCommand)
                        .takesMany("VERSIONS", "The candidate, or several, and last the baseline"))
        .takes("--of", "The version whose slices or rows are shown; the first candidate by default");
    withViewOptions(models
                        .command("inspect",
                                 "Show where one version does badly, and why it predicts what it does",
                                 inspectCommand)
                        .takes("MODEL", "NAME@VERSION or NAME@ALIAS"));
    models
        .command("evaluate", "Evaluate a version on a file, or from its predictions, and attach the result",
                 evaluateCommand)
        .takes("MODEL", "NAME@VERSION or NAME@ALIAS")
        .takes("FILE", "Labelled rows", Grammar::Need::Optional)
        .takes("--predictions",
               "A table of predictions from any framework, row for row with FILE if that is given")
        .takes("--label", "The column with the true values")
        .takes("--prediction", "The column with the predicted class or value")
        .takes("--probability", "The column with the positive class's probability")
        .takes("--positive", "Of two classes, the positive one")
        .takes("--task", "binary, multiclass or regression")
        .takesMany("--with", kReadOption);
}

} // namespace trainyard
