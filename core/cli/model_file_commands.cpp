#include "base/content/sqlite_snapshot.h"
#include "cli/model_commands.h"
#include "cli/terminal.h"
#include "client/model_requests.h"
#include "contract/artifacts.h"
#include "contract/model_files.h"
#include "contract/run_labels.h"
#include "pipeline/model_name.h"
#include "pipeline/yaml_tree.h"
#include "protocol/table_files.h"

// The commands that take files into the registry, or get files from it.
namespace trainyard {

// What these commands print with --json.
struct PrintedPredictions {
    std::string model;
    api::IfSet<std::string> csv; // unless they went to a file
    api::IfSet<std::string> output;
    Strings warnings;
};

struct PrintedModelExport {
    std::string model;
    std::string output;
};

struct PrintedOnnxExport {
    std::string model;
    std::string output;
    api::Inline<api::OnnxExport> exported;
};

namespace {

Exit predictCommand(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    const std::string rows = arguments.text("FILE");
    const std::string output = arguments.text("--output");
    if (fs::is_directory(rows) && !hasImageFiles(rows))
        throw badInput(phrase("%1 is a folder. Name one file in it.", rows));
    if (std::error_code error; fs::equivalent(rows, output, error))
        throw badInput("The output would replace the file that is being scored.");

    const std::string model = resolvedModelArgument(call);
    const auto snapshot = snapshotIfLiveDatabase(rows);
    api::PredictFile asked{.model = model, .name = rows, .readOptions = assignments(arguments.all("--with"))};
    if (hasImageFiles(rows))
        asked.artifact = storeFolder(call.client, rows);
    else
        asked.body.file = snapshot ? snapshot->path().native() : rows;
    ApiCall request = callOf(api::predictFile, asked);
    Strings warnings;
    request.warn = [&](const std::string& warning) {
        printLine("warning: " + warnings.emplace_back(warning), stderr);
    };

    if (output.empty() && arguments.json) {
        const std::string csv = call.client.fetch(request);
        return call.show(PrintedPredictions{.model = model, .csv = csv, .warnings = warnings}, {});
    }
    const bool saved = download(call.client, request, output);
    return call.show(PrintedPredictions{.model = model, .output = output, .warnings = warnings}, [&] {
        return saved ? phrase("Wrote the predictions of %1 to %2.", model, output) : "";
    });
}

// As YAML, which also takes the NaN that Python writes into JSON.
std::map<std::string, Json> metricsInFile(const std::string& file)
{
    Problems problems;
    const auto tree = parseYaml(readRange(file, 0, kMaxPipelineBytes + 1), problems);
    if (!problems.empty())
        throw badInput(phrase("%1, line %2: %3", file, problems.front().line, problems.front().message));
    if (!tree || !tree->isMap())
        throw badInput(
            phrase(R"(%1 should be a file of numbers by name, such as {"accuracy": 0.93}.)", file));
    return ((*tree)["metrics"].isMap() ? (*tree)["metrics"] : *tree)
        .toJson()
        .get<std::map<std::string, Json>>();
}

Exit showRegistered(const Invocation& call, const api::ModelVersion& version)
{
    return call.show(version, [&] { return phrase("The model is %1.", version.reference()); });
}

Exit registerCommand(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    if (const auto fault = modelNameFault(arguments.text("NAME")))
        throw badInput(*fault);
    if (arguments.has("FOLDER") == arguments.has("--run") ||
        arguments.has("--run") != arguments.has("--step"))
        throw badInput("Name either the model's folder, or the --run and --step that made it.");
    api::NewVersion body{.name = arguments.text("NAME"),
                         .aliases = arguments.all("--alias"),
                         .description = arguments.text("--description"),
                         .labels = labelChanges(addingTags(arguments.all("--label"))).labels,
                         .cause = causeOf(arguments)};
    if (arguments.has("--metrics"))
        body.metrics = metricsInFile(arguments.text("--metrics"));
    for (const auto& [name, value] : assignments(arguments.all("--metric")))
        body.metrics[name] = value;
    if (arguments.has("--port"))
        body.port = arguments.text("--port");
    if (const fs::path folder = arguments.text("FOLDER"); arguments.has("FOLDER")) {
        body.files.emplace(uploadFolder(call.client, folder));
        body.from = fs::canonical(folder).native();
    } else {
        body.run = arguments.text("--run");
        body.step = arguments.text("--step");
    }
    if (arguments.has("--evaluation"))
        body.evaluation.emplace(uploadFolder(call.client, arguments.text("--evaluation")));
    return showRegistered(call, call.client.call(api::registerVersion, {body}));
}

Exit exportAsOnnx(const Invocation& call, const std::string& model, const fs::path& output)
{
    if (call.arguments.has("--samples") || call.arguments.has("--all-files"))
        throw badInput("--samples and --all-files are for an archive. An ONNX file holds only the model.");
    const api::OnnxExport exported = call.client.call(api::exportOnnx, {model});
    for (const auto& warning : exported.warnings)
        printLine("warning: " + warning, stderr);
    const bool saved = download(call.client, callOf(api::getArtifact, {exported.digest}), output);
    return call.show(PrintedOnnxExport{model, output.native(), exported}, [&] {
        std::string text = phrase("Wrote %1 to %2.", model, output);
        if (const auto& check = exported.check)
            text += phrase(" On %1 stored and %2 generated rows, it differs from the model by at most %3.",
                           check->storedRows, check->generatedRows, roundedText(check->largestDifference, 2));
        return saved ? text : "";
    });
}

Exit exportCommand(const Invocation& call)
{
    const std::string format = call.arguments.has("--format") ? call.arguments.text("--format") : "archive";
    if (format != "archive" && format != "onnx")
        throw badInput(phrase("--format must be archive or onnx, not '%1'.", shortened(format)));
    const std::string model = resolvedModelArgument(call);
    const std::string chosen = call.arguments.text("--output");
    const fs::path usual = replaced(model, "@", "-") + (format == "onnx" ? ".onnx" : ".tar.gz");
    const fs::path output = chosen.empty() || fs::is_directory(chosen) ? chosen / usual : fs::path(chosen);
    if (format == "onnx")
        return exportAsOnnx(call, model, output);
    api::ExportVersion asked{.model = model, .allFiles = call.arguments.has("--all-files")};
    readWholeOption(call.arguments, "samples", asked.samples);
    const bool saved = download(call.client, callOf(api::exportVersion, asked), output);
    return call.show(PrintedModelExport{model, output.native()}, [&] {
        return saved ? phrase("Wrote %1 to %2. Its MODEL_CARD.md lists any files that were left out.", model,
                              output)
                     : "";
    });
}

Exit importArchiveCommand(const Invocation& call)
{
    const std::string file = call.arguments.text("FILE");
    if (fs::is_directory(file))
        throw badInput(phrase("%1 is a folder. Name an archive, or use `trainyard models register`.", file));
    return showRegistered(call,
                          call.client.call(api::importVersion, {call.arguments.text("--name"), {file}}));
}

} // namespace

void addModelFileCommands(const Grammar& root, const Grammar& models)
{
    withCause(models.command("register", "Add a folder, or a step's output, as a version", registerCommand))
        .takes("NAME", "The model")
        .takes("FOLDER", "The model's folder or file", Grammar::Need::Optional)
        .takes("--run", "In place of a folder: the run that made it")
        .takes("--step", "The step of that run")
        .takes("--port", "The output of that step; model by default")
        .takesMany("--metric", "NAME=NUMBER")
        .takes("--metrics", "A JSON or YAML file of numbers by name")
        .takes("--evaluation", "A folder that holds an evaluation.json")
        .takesMany("--alias", "An alias to move to it")
        .takesMany("--label", "NAME or NAME=VALUE")
        .takes("--description", "What sets this version apart");
    models.command("export", "Write a version as one archive, or as an ONNX file", exportCommand)
        .takes("MODEL", kModelHelp)
        .takes("--format", "archive or onnx; archive by default")
        .takes("-o,--output", "The file; NAME-VERSION.tar.gz or NAME-VERSION.onnx by default")
        .takes("--samples", "How many rows of data to include with their predictions; none by default")
        .flag("--all-files", "Also include keys, .env, and data among the code");
    models.command("import", "Add the version in an archive", importArchiveCommand)
        .takes("FILE", "What `models export` wrote")
        .takes("--name", "Under this name rather than its own");
    root.command("predict", "Write a model's predictions for a table as CSV", predictCommand)
        .takes("MODEL", kModelHelp)
        .takes("FILE", "The rows")
        .takes("-o,--output", "Write to this file rather than to standard output")
        .takesMany("--with", "Set one of table.read's parameters, as NAME=VALUE");
}

} // namespace trainyard
