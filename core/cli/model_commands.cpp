#include "cli/model_commands.h"

#include "cli/terminal.h"
#include "client/model_requests.h"
#include "contract/run_labels.h"

namespace trainyard {
namespace {

std::string describeVersion(const Json& version)
{
    Strings inputs;
    for (const auto& input : version.at("schema").at("inputs"))
        inputs.push_back(input.at("name").is_null()
                             ? plainText(input.at("type"))
                             : phrase("%1 (%2)", plainText(input.at("name")), plainText(input.at("type"))));
    std::vector<Strings> rows{{"model", referenceOf(version)},
                              {"aliases", join(version.at("aliases"))},
                              {"description", version.at("description")},
                              {"labels", join(tagLabels(version.at("labels")))},
                              {"created", timeText(version.at("created"))},
                              {"by", version.at("author")},
                              {"run", version.value("run", "")},
                              {"from", version.at("origin").value("from", "")},
                              {"files", version.at("path")},
                              {"inputs", join(inputs)}};
    std::erase_if(rows, [](const Strings& row) { return row[1].empty(); });
    for (const auto& [name, value] : version.at("metrics").items())
        rows.push_back({name, roundedText(decodeNumber(value))});
    if (version.at("positive").is_string())
        rows.push_back({"positive class", version.at("positive")});
    const Json& evaluations = version.at("evaluations");
    for (std::size_t index = 1; index < evaluations.size(); ++index)
        rows.push_back({phrase("evaluation %1", index + 1),
                        metricsText(evaluations[index].at("metrics")) + positiveNote(evaluations[index])});
    return alignedRows(rows);
}

Exit listVersionsCommand(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    QueryValues query{{"name", arguments.text("NAME")},
                      {"descending", arguments.has("--descending") ? "true" : "false"}};
    for (const std::string option : {"search", "sort", "limit", "offset"})
        query[option] = arguments.text("--" + option);
    if (arguments.has("NAME"))
        call.client.call({.path = {"registered-models", query["name"]}});
    const Json versions = call.client.call({.path = {"models"}, .query = query});
    return call.show(versions, [&]() -> std::string {
        std::vector<Strings> rows{{"MODEL", "ALIASES", "CREATED", "TEST ROWS", "METRICS"}};
        for (const auto& version : versions)
            rows.push_back({referenceOf(version), join(version.at("aliases")),
                            timeText(version.at("created")),
                            version.at("table").is_null() ? "" : plainText(version.at("table")).substr(0, 8),
                            metricsText(version.at("metrics")) + positiveNote(version)});
        if (!versions.empty())
            return alignedRows(rows);
        return arguments.given.empty() ? "The registry is empty. A model.register step adds to it."
                                       : "No version matches.";
    });
}

Exit listNamesCommand(const Invocation& call)
{
    const Json models = call.client.call({.path = {"registered-models"}});
    return call.show(models, [&] {
        std::vector<Strings> rows{{"MODEL", "VERSIONS", "ALIASES", "LABELS", "DESCRIPTION"}};
        for (const auto& model : models)
            rows.push_back({model.at("name"), plainText(model.at("versions")),
                            join(tagLabels(model.at("aliases"))), join(tagLabels(model.at("labels"))),
                            shortened(split(plainText(model.at("description")), '\n').front())});
        return alignedRows(rows);
    });
}

Exit showVersionCommand(const Invocation& call)
{
    const Json version = call.client.call({.path = {"models", modelArgument(call.arguments)}});
    return call.show(version, [&] { return describeVersion(version); });
}

Exit metricCommand(const Invocation& call)
{
    const std::string metric = call.arguments.text("METRIC");
    ApiCall request{.path = {"registered-models", call.arguments.text("NAME"), "metrics"},
                    .query = {{"metric", metric}, {"tables", call.arguments.json ? "false" : "true"}}};
    const Json points = metric.empty() ? Json() : call.client.call(request);
    if (points.empty()) {
        request.query.clear();
        throw badInput(phrase("No version has a value for '%1'.%2", metric,
                              suggestion(metric, call.client.call(request))));
    }
    return call.show(points, [&] {
        std::vector<Strings> rows{{"VERSION", metric, "TEST ROWS"}};
        for (const auto& point : points)
            rows.push_back(
                {plainText(point.at(0)), roundedText(point.at(1)), plainText(point.at(2)).substr(0, 8)});
        return alignedRows(rows);
    });
}

// Here a name alone means the model as a whole, not its default version.
Exit change(const Invocation& call, const Json& changes)
{
    const std::string subject = modelArgument(call.arguments);
    const bool isVersion = contains(subject, '@');
    const Json changed = call.client.call(
        {.method = "PATCH", .path = {isVersion ? "models" : "registered-models", subject}, .body = changes});
    return call.show(changed,
                     [&] { return phrase("Changed %1.", isVersion ? referenceOf(changed) : subject); });
}

Exit unlabelCommand(const Invocation& call)
{
    Json labels = tagsFromLabels(call.arguments.all("LABEL"));
    for (auto& value : labels)
        value = nullptr;
    return change(call, {{"labels", labels}});
}

Exit deleteModelCommand(const Invocation& call)
{
    const std::string subject = modelArgument(call.arguments);
    const bool whole = call.arguments.has("--all");
    if (whole == contains(subject, '@'))
        throw badInput(
            "Delete one version with NAME@VERSION, or a model and all its versions with NAME --all.");
    const Json answer = call.client.call(
        {.method = "DELETE",
         .path = whole ? Strings{"registered-models", subject}
                       : Strings{"models", referenceOf(call.client.call({.path = {"models", subject}}))},
         .body = causeOf(call.arguments)});
    return call.show(answer, [&] { return phrase("Deleted %1.", plainText(answer.at("deleted"))); });
}

} // namespace

std::string modelArgument(const Arguments& arguments)
{
    return plainReference(arguments.text("MODEL"));
}

Grammar withCause(const Grammar& command)
{
    return command.takes("--note", "Why, for the history")
        .takes("--by", "Who, if not the account's own name");
}

Json causeOf(const Arguments& arguments)
{
    return {{"note", arguments.text("--note")}, {"author", arguments.text("--by")}};
}

void addModelCommands(const Grammar& root)
{
    using Need = Grammar::Need;
    constexpr auto kSubject = "NAME for the model as a whole, or NAME@VERSION";
    const Grammar models = root.group("models", "Use the model registry");
    models.command("list", "List versions", listVersionsCommand)
        .takes("NAME", "Only this model's", Need::Optional)
        .takes("--search", "Such as 'churn label:team=growth roc_auc>0.9'")
        .takes("--sort", "version, created, aliases or metric:NAME")
        .flag("--descending", "Greatest first")
        .takes("--limit", "At most this many")
        .takes("--offset", "Leave out this many");
    models.command("names", "List the models, each with its aliases", listNamesCommand);
    models.command("show", "Show one version", showVersionCommand).takes("MODEL", kModelHelp);
    models.command("metric", "Print a metric across a model's versions", metricCommand)
        .takes("NAME", "The model")
        .takes("METRIC", "The metric");
    models
        .command("describe", "Set a description",
                 [](const Invocation& call) {
                     return change(call, {{"description", call.arguments.text("TEXT")}});
                 })
        .takes("MODEL", kSubject)
        .takes("TEXT", "The description");
    models
        .command("label", "Add labels",
                 [](const Invocation& call) {
                     return change(call, {{"labels", tagsFromLabels(call.arguments.all("LABEL"))}});
                 })
        .takes("MODEL", kSubject)
        .takesMany("LABEL", "NAME or NAME=VALUE");
    models.command("unlabel", "Remove labels", unlabelCommand)
        .takes("MODEL", kSubject)
        .takesMany("LABEL", "Its name");
    withCause(models.command("delete", "Delete a version that is not in use", deleteModelCommand))
        .takes("MODEL", "NAME@VERSION, or NAME with --all")
        .flag("--all", "Delete the model with all its versions");
    addAliasCommands(models);
    addModelFileCommands(root, models);
    addLineageCommand(root);
}

} // namespace trainyard
