#include "base/content/sqlite_snapshot.h"
#include "cli/comparison_text.h"
#include "cli/grammar.h"
#include "cli/terminal.h"
#include "client/model_requests.h"
#include "contract/model_reference.h"
#include "protocol/table_files.h"

#include <QByteArray>

namespace trainyard {
namespace {

QueryValues givenOptions(const Arguments& arguments, const Strings& names)
{
    QueryValues query;
    for (const auto& name : names) {
        if (arguments.has("--" + name))
            query[name] = arguments.text("--" + name);
    }
    return query;
}

// Gives the stored table's digest.
std::string uploadTable(const Invocation& call, const std::string& file, const std::string& model)
{
    if (hasImageFiles(file))
        return storeFolder(call.client, file);
    if (fs::is_directory(file))
        throw badInput(phrase("%1 is a folder. Name one file in it.", file));
    const auto snapshot = snapshotIfLiveDatabase(file);
    ApiCall request{"POST",
                    {"comparisons", "tables"},
                    assignments(call.arguments.all("--with")),
                    {},
                    snapshot ? snapshot->path().native() : file};
    request.query["name"] = file;
    request.query["model"] = model;
    return call.client.call(request).at("table");
}

Json requestComparison(const Invocation& call)
{
    Strings versions = call.arguments.all("VERSIONS");
    if (versions.size() < 2)
        throw badInput("Name at least two versions: the candidate, and then the baseline.");
    std::rotate(versions.begin(), versions.end() - 1, versions.end());
    QueryValues query = givenOptions(call.arguments, {"on", "metric", "level", "group"});
    query["versions"] = join(versions, ",");
    if (call.arguments.has("--keep-trained"))
        query["trained"] = "keep";
    // A model's name has no dot, so that can only be a file, even if a missing one.
    if (const std::string on = call.arguments.text("--on");
        fs::is_regular_file(on) || on.find('.') != std::string::npos)
        query["on"] = uploadTable(call, on, versions[0]);
    return call.client.call({.path = {"comparisons"}, .query = query});
}

Exit reportDifferentRows(const Invocation& call, const Json& answer)
{
    std::vector<Strings> offers;
    for (const auto& choice : answer.at("choices"))
        offers.push_back({"", "--on " + plainText(choice.at("on")), plainText(choice.at("label"))});
    offers.push_back({"", "--on FILE", "A file of labelled rows"});
    printLine(plainText(answer.at("summary")) + "\n" + alignedRows(offers), stderr);
    call.show(answer, [] { return ""; });
    return Exit::BadInput;
}

QueryValues rowsQuery(const Arguments& arguments, const std::string& view)
{
    QueryValues query = givenOptions(arguments, {"actual", "predicted", "threshold", "offset", "limit"});
    query["show"] = view == "rows" ? "all" : view;
    if (const std::string slice = arguments.text("--slice"); !slice.empty()) {
        const auto colon = slice.rfind(':');
        if (colon == std::string::npos)
            throw badInput("Write --slice as COLUMN:INDEX, as `--show slices` lists it.");
        query["column"] = slice.substr(0, colon);
        query["slice"] = slice.substr(colon + 1);
    }
    return query;
}

void savePictures(const Json& page, const fs::path& folder)
{
    fs::create_directories(folder);
    for (const auto& row : page.at("rows")) {
        if (!row.contains("image"))
            throw badInput("These rows have no pictures.");
        const std::string bytes =
            QByteArray::fromBase64(QByteArray::fromStdString(row.at("image"))).toStdString();
        writeFile(folder / phrase(bytes.starts_with("P5") ? "%1.pgm" : "%1.ppm", plainText(row.at("row"))),
                  bytes);
    }
}

// Its place among the compared versions.
std::string subjectOf(const Invocation& call, const Json& comparison)
{
    if (!call.arguments.has("--of"))
        return "1";
    const Json wanted = call.client.call({.path = {"models", plainReference(call.arguments.text("--of"))}});
    for (std::size_t place = 0; const auto& version : comparison.at("versions")) {
        if (version.at("name") == wanted.at("name") && version.at("version") == wanted.at("version"))
            return toText(place);
        ++place;
    }
    throw badInput("--of must name one of the versions that are compared.");
}

Exit compareCommand(const Invocation& call)
{
    static const std::map<std::string, std::string (*)(const Json&)> parts = {
        {"metrics", describeMetrics},
        {"confusion", describeConfusion},
        {"curves", describeCurves},
        {"thresholds", describeThresholds},
        {"residuals", describeResiduals}};
    static const std::map<std::string, std::string (*)(const Json&, const Json&)> views = {
        {"slices", describeSlices},         {"fixed", describeRows},
        {"broken", describeRows},           {"rows", describeRows},
        {"importance", describeImportance}, {"latency", describeLatency}};
    const Arguments& arguments = call.arguments;
    const std::string view = arguments.has("--show") ? arguments.text("--show") : "metrics";
    if (!parts.contains(view) && !views.contains(view))
        throw badInput(phrase("--show takes one of: %1, %2.", join(keysOf(parts)), join(keysOf(views))));
    const bool listsRows = views.contains(view) && views.at(view) == describeRows;
    if (const auto idle = givenOptions(
            arguments, {"actual", "predicted", "threshold", "slice", "offset", "limit", "pictures"});
        !listsRows && !idle.empty())
        throw badInput(phrase("--%1 is for --show rows, fixed or broken.", idle.begin()->first));

    const Json comparison = requestComparison(call);
    if (comparison.at("same_rows") == false)
        return reportDifferentRows(call, comparison);
    for (const auto& note : comparison.at("notes"))
        printLine("note: " + plainText(note), stderr);
    if (parts.contains(view))
        return call.show(comparison, [&] { return parts.at(view)(comparison); });

    QueryValues query = listsRows ? rowsQuery(arguments, view) : givenOptions(arguments, {"columns"});
    query["version"] = subjectOf(call, comparison);
    Json answer = call.client.call(
        {.path = {"comparisons", plainText(comparison.at("id")), listsRows ? "rows" : view}, .query = query});
    answer["verdict"] = comparison.at("verdict");
    if (arguments.has("--pictures"))
        savePictures(answer, arguments.text("--pictures"));
    return call.show(answer, [&] { return views.at(view)(comparison, answer); });
}

Exit evaluateCommand(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    if (!arguments.has("FILE") && !arguments.has("--predictions"))
        throw badInput("Give a file of labelled rows, or one of --predictions, or both.");
    const std::string model = plainReference(arguments.text("MODEL"));
    Json body = {
        {"with", givenOptions(arguments, {"label", "prediction", "probability", "positive", "task"})}};
    if (arguments.has("FILE"))
        body["table"] = uploadTable(call, arguments.text("FILE"), model);
    if (arguments.has("--predictions"))
        body["predictions"] = uploadTable(call, arguments.text("--predictions"), {});
    const Json result = call.client.call({"POST", {"models", model, "evaluations"}, {}, body});
    for (const auto& warning : result.at("warnings"))
        printLine("warning: " + plainText(warning), stderr);
    return call.show(result, [&] {
        return phrase("Attached an evaluation of %1 rows to %2.\n%3", plainText(result.at("rows")),
                      plainText(result.at("model")),
                      metricsText(result.at("metrics")) + positiveNote(result));
    });
}

} // namespace

void addComparisonCommands(const Grammar& root)
{
    constexpr auto kReadOption = "Set one of table.read's parameters, as NAME=VALUE";
    const Grammar models = root.group("models");
    models
        .command("compare", "Tell whether a version is really better than another, and where", compareCommand)
        .takesMany("VERSIONS", "The candidate, or several, and last the baseline")
        .takes("--on", "Score all on this version's test rows, or on this file")
        .takes("--metric", "The metric that decides the verdict")
        .takes("--level", "The confidence of the intervals; 0.95 by default")
        .takes("--group", "Resample rows together that agree in these columns, separated by commas")
        .flag("--keep-trained", "Do not leave out the rows that a version trained on")
        .takes("--show", "metrics, confusion, curves, thresholds, residuals, slices, fixed, broken, rows, "
                         "importance or latency")
        .takes("--of", "The version whose slices or rows are shown; the first candidate by default")
        .takes("--columns", "Slice by these columns only, separated by commas")
        .takes("--actual", "Only rows of this class")
        .takes("--predicted", "Only rows that were taken for this class")
        .takes("--threshold", "Take a row for positive when its probability is above this")
        .takes("--slice", "Only the rows of this slice, as COLUMN:INDEX")
        .takes("--offset", "Skip this many rows")
        .takes("--limit", "Show this many rows; 100 by default")
        .takes("--pictures", "Write the rows' pictures into this folder")
        .takesMany("--with", kReadOption);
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
