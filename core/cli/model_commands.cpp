#include "cli/grammar.h"
#include "cli/terminal.h"
#include "content/file_tree.h"

#include <fcntl.h>
#include <unistd.h>

namespace trainyard {
namespace {

std::string referenceOf(const Json& version)
{
    return phrase("%1@%2", plainText(version.at("name")), plainText(version.at("version")));
}

std::string describeVersion(const Json& version)
{
    std::vector<Strings> rows{{"model", referenceOf(version)},
                              {"aliases", join(version.at("aliases"))},
                              {"created", timeText(version.at("created"))},
                              {"run", version.value("run", "")},
                              {"files", version.at("path")}};
    for (const auto& [name, value] : version.at("metrics").items())
        rows.push_back({name, roundedText(decodeNumber(value))});
    return alignedRows(rows);
}

std::string describeLineage(const Json& steps)
{
    constexpr std::size_t kShortDigest = 12;
    std::string text;
    for (const auto& step : steps) {
        text += phrase("%1 (%2), in run %3\n", plainText(step.at("step")), plainText(step.at("uses")),
                       plainText(step.at("run")));
        std::vector<Strings> rows;
        for (const auto& [port, input] : step.at("inputs").items())
            rows.push_back({"", "input " + port,
                            phrase("%1 from %2", plainText(input.at("digest")).substr(0, kShortDigest),
                                   plainText(input.at("from")))});
        for (const auto& [part, label] : {std::pair("files", "file at "), {"code", "code "}}) {
            for (const auto& [name, digest] : member(step, part).items())
                rows.push_back({"", label + name, plainText(digest).substr(0, kShortDigest)});
        }
        if (step.contains("command"))
            rows.push_back({"", "command", jsonText(step.at("command"))});
        for (const auto& [name, value] : member(step, "parameters").items())
            rows.push_back({"", name, shortened(jsonText(value), 100)});
        text += alignedRows(rows);
    }
    return text;
}

Exit listModelsCommand(const Invocation& call)
{
    const Json versions = call.client.call({.path = {"models"}});
    return call.show(versions, [&] {
        std::vector<Strings> rows{{"MODEL", "ALIASES", "CREATED", "METRICS"}};
        for (const auto& version : versions)
            rows.push_back({referenceOf(version), join(version.at("aliases")),
                            timeText(version.at("created")), metricsText(version.at("metrics"))});
        return versions.empty() ? "The registry is empty. A model.register step adds to it."
                                : alignedRows(rows);
    });
}

Exit showModelCommand(const Invocation& call)
{
    const Json version = call.client.call({.path = {"models", call.arguments.text("MODEL")}});
    return call.show(version, [&] { return describeVersion(version); });
}

Exit aliasCommand(const Invocation& call)
{
    const Json version = call.client.call(
        {"PUT", {"models", call.arguments.text("MODEL"), "aliases", call.arguments.text("ALIAS")}});
    return call.show(version, [&] {
        return phrase("%1@%2 is now %3.", plainText(version.at("name")), call.arguments.text("ALIAS"),
                      referenceOf(version));
    });
}

Exit predictCommand(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    const std::string rows = arguments.text("FILE");
    const fs::path output = arguments.text("--output");
    if (fs::is_directory(rows))
        throw badInput(phrase("%1 is a folder. Name one file in it.", rows));
    if (sizeOrZero(rows + "-wal") > 0)
        throw badInput(
            phrase("%1 is open in another program, and its newest rows are not in the file yet.", rows));
    if (std::error_code error; fs::equivalent(rows, output, error))
        throw badInput("The output would replace the file that is being scored.");

    const std::string model = referenceOf(call.client.call({.path = {"models", arguments.text("MODEL")}}));
    ApiCall request{"POST", {"models", model, "predictions"}, assignments(arguments.all("--with")), {}, rows};
    request.query["name"] = rows;
    if (output.empty() && arguments.json)
        return call.show({{"model", model}, {"csv", call.client.fetch(request)}}, {});

    // An earlier result stays until the new one is whole. A device or a pipe is written directly.
    const bool direct =
        output.empty() || (fs::exists(output) && !fs::is_regular_file(fs::symlink_status(output)));
    const TemporaryPath draft(fs::absolute(direct ? "." : output).parent_path());
    if (!direct && !fs::is_directory(draft.path().parent_path()))
        throw badInput(phrase("Cannot write %1: its folder does not exist.", output));
    FileDescriptor file;
    call.client.stream(request, [&](std::string_view bytes) {
        if (!file)
            file = output.empty() ? FileDescriptor(::dup(STDOUT_FILENO))
                                  : openFile(direct ? output : draft.path(), O_WRONLY | O_CREAT | O_TRUNC);
        writeAll(file, bytes, output.empty() ? "the predictions" : output);
        return true;
    });
    if (!direct)
        fs::rename(draft.path(), output);
    return call.show({{"model", model}, {"output", arguments.text("--output")}}, [&] {
        return direct ? "" : phrase("Wrote the predictions of %1 to %2.", model, output);
    });
}

Exit lineageCommand(const Invocation& call)
{
    const std::string subject = call.arguments.text("SUBJECT");
    Strings path{"models", subject, "lineage"};
    if (isDigest(subject))
        path[0] = "artifacts";
    else if (subject.find('/') != std::string::npos || fs::is_regular_file(subject))
        path = {"artifacts", scanTree(subject, FileHasher(call.client.workspace().digestMemo())).digest(),
                "lineage"};
    const Json steps = call.client.call({.path = path});
    return call.show(steps, [&] { return describeLineage(steps); });
}

} // namespace

void addModelCommands(const Grammar& root)
{
    constexpr auto kModel = "NAME@VERSION or NAME@ALIAS; NAME alone is NAME@default";
    const Grammar models = root.group("models", "Use the model registry");
    models.command("list", "List every version", listModelsCommand);
    models.command("show", "Show one version", showModelCommand).takes("MODEL", kModel);
    models.command("alias", "Move an alias to a version", aliasCommand)
        .takes("MODEL", kModel)
        .takes("ALIAS", "The alias");
    root.command("predict", "Write a model's predictions for a table as CSV", predictCommand)
        .takes("MODEL", kModel)
        .takes("FILE", "The rows")
        .takes("-o,--output", "Write to this file rather than to standard output")
        .takesMany("--with", "Set one of table.read's parameters, as NAME=VALUE");
    root.command("lineage", "Show the steps, inputs, code and parameters behind something", lineageCommand)
        .takes("SUBJECT", "A model version, an artifact's digest, or a copy of an artifact");
}

} // namespace trainyard
