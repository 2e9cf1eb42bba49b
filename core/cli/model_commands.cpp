#include "cli/model_commands.h"

#include "cli/board_commands.h"
#include "cli/terminal.h"
#include "client/model_requests.h"
#include "contract/run_labels.h"

namespace trainyard {
namespace {

std::string describeVersion(const api::VersionDetails& details)
{
    const api::ModelVersion& version = details.summary;
    Strings inputs;
    for (const auto& input : details.schema.inputs)
        inputs.push_back(input.name.is_null()
                             ? plainText(input.type)
                             : phrase("%1 (%2)", plainText(input.name), plainText(input.type)));
    std::vector<Strings> rows{{"model", version.reference()},
                              {"aliases", join(version.aliases)},
                              {"description", version.description},
                              {"labels", join(tagLabels(version.labels))},
                              {"created", timeText(version.created)},
                              {"by", version.author},
                              {"run", version.run},
                              {"from", version.origin.from.value_or("")},
                              {"files", version.path},
                              {"inputs", join(inputs)},
                              {"threshold", thresholdText(version.threshold)}};
    for (const auto& input : details.schema.inputs) {
        if (input.madeBy)
            rows.push_back({"caller supplies",
                            phrase("%1, which %2 made in training", plainText(input.name), *input.madeBy)});
    }
    for (const auto& [name, expression] : details.schema.derived)
        rows.push_back({"derives", phrase("%1 = %2", name, expression)});
    std::erase_if(rows, [](const Strings& row) { return row[1].empty(); });
    for (const auto& [name, value] : version.metrics)
        rows.push_back({name, roundedText(value)});
    if (version.positive)
        rows.push_back({"positive class", *version.positive});
    const auto& evaluations = details.evaluations;
    for (std::size_t index = 1; index < evaluations.size(); ++index)
        rows.push_back({phrase("evaluation %1", index + 1),
                        metricsText(evaluations[index].metrics) + positiveNote(evaluations[index].positive)});
    return alignedRows(rows);
}

Exit listVersionsCommand(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    api::ListVersions query{.name = arguments.text("NAME"),
                            .search = arguments.text("--search"),
                            .sort = arguments.text("--sort"),
                            .descending = arguments.has("--descending"),
                            .project = chosenProject(call).value_or(api::ProjectSummary()).name};
    readWholeOption(arguments, "offset", query.offset);
    readWholeOption(arguments, "limit", query.limit);
    // A misspelt name is an error rather than an empty list.
    if (arguments.has("NAME"))
        call.client.call(api::getModel, {query.name});
    const auto versions = call.client.call(api::listVersions, query);
    return call.show(versions, [&]() -> std::string {
        std::vector<Strings> rows{{"MODEL", "ALIASES", "CREATED", "TEST ROWS", "METRICS"}};
        for (const auto& version : versions)
            rows.push_back({version.reference(), join(version.aliases), timeText(version.created),
                            version.table.value_or("").substr(0, 8),
                            metricsText(version.metrics) + positiveNote(version.positive)});
        if (!versions.empty())
            return alignedRows(rows);
        return arguments.given.empty() ? "The registry is empty. A model.register step adds to it."
                                       : "No version matches.";
    });
}

Exit listNamesCommand(const Invocation& call)
{
    auto models = call.client.call(api::listModels);
    if (const auto project = chosenProject(call))
        std::erase_if(models,
                      [&own = project->models](const auto& model) { return !contains(own, model.name); });
    return call.show(models, [&] {
        std::vector<Strings> rows{{"MODEL", "VERSIONS", "ALIASES", "LABELS", "DESCRIPTION"}};
        for (const auto& model : models) {
            Strings aliases;
            for (const auto& [alias, version] : model.aliases)
                aliases.push_back(phrase("%1=%2", alias, version));
            rows.push_back({model.name, toText(model.versions), join(aliases), join(tagLabels(model.labels)),
                            shortened(split(model.description, '\n').front())});
        }
        return alignedRows(rows);
    });
}

Exit showVersionCommand(const Invocation& call)
{
    const auto details = call.client.call(api::getVersion, {modelArgument(call.arguments)});
    return call.show(details, [&] { return describeVersion(details); });
}

Exit metricCommand(const Invocation& call)
{
    const std::string name = call.arguments.text("NAME");
    const std::string metric = call.arguments.text("METRIC");
    const auto scores = metric.empty() ? std::vector<api::VersionScore>()
                                       : call.client.call(api::listVersionScores, {name, metric});
    if (scores.empty())
        throw badInput(phrase("No version has a value for '%1'.%2", metric,
                              suggestion(metric, call.client.call(api::listModelMetrics, {name}))));
    std::vector<api::VersionValue> values;
    std::vector<Strings> rows{{"VERSION", metric, "TEST ROWS"}};
    for (const auto& [version, value, table] : scores) {
        values.emplace_back(version, value);
        rows.push_back({toText(version), roundedText(value), table.substr(0, 8)});
    }
    return call.show(values, [&] { return alignedRows(rows); });
}

// Here a name alone means the model as a whole, not its default version.
Exit annotateModel(const Invocation& call, const api::Annotations& changes)
{
    const std::string subject = modelArgument(call.arguments);
    if (!contains(subject, '@'))
        return call.show(call.client.call(api::describeModel, {subject, changes}),
                         [&] { return phrase("Changed %1.", subject); });
    const auto version = call.client.call(api::describeVersion, {subject, changes});
    return call.show(version, [&] { return phrase("Changed %1.", version.reference()); });
}

Exit unlabelCommand(const Invocation& call)
{
    return annotateModel(call, labelChanges(removingTags(call.arguments.all("LABEL"))));
}

Exit thresholdCommand(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    if (arguments.has("VALUE") == arguments.has("--clear"))
        throw badInput("Give either a threshold, such as 0.3, or --clear.");
    const auto value = parseNumber(arguments.text("VALUE"));
    if (arguments.has("VALUE") && !(value >= 0 && value <= 1))
        throw badInput("A threshold is a probability, from 0 to 1.");
    const std::string model = modelArgument(arguments);
    const auto version =
        value ? call.client.call(api::setThreshold,
                                 {model, {value, arguments.text("--positive"), causeOf(arguments)}})
              : call.client.call(api::clearThreshold, {model, causeOf(arguments)});
    return call.show(version, [&] {
        return phrase("%1 predicts %2.", version.reference(),
                      version.threshold ? thresholdText(version.threshold) : "the likeliest class");
    });
}

Exit deleteModelCommand(const Invocation& call)
{
    const std::string subject = modelArgument(call.arguments);
    const bool whole = call.arguments.has("--all");
    if (whole == contains(subject, '@'))
        throw badInput(
            "Delete one version with NAME@VERSION, or a model and all its versions with NAME --all.");
    const api::Cause cause = causeOf(call.arguments);
    const auto answer = whole ? call.client.call(api::deleteModel, {subject, cause})
                              : call.client.call(api::deleteVersion, {resolvedModelArgument(call), cause});
    return call.show(answer, [&] { return phrase("Deleted %1.", answer.deleted); });
}

} // namespace

std::string modelArgument(const Arguments& arguments)
{
    return plainReference(arguments.text("MODEL"));
}

std::string resolvedModelArgument(const Invocation& call)
{
    return call.client.call(api::getVersion, {modelArgument(call.arguments)}).summary.reference();
}

Grammar withCause(const Grammar& command)
{
    return command.takes("--note", "Why, for the history")
        .takes("--by", "Who, if not the account's own name");
}

api::Cause causeOf(const Arguments& arguments)
{
    return {.author = arguments.text("--by"), .note = arguments.text("--note")};
}

void addModelCommands(const Grammar& root)
{
    using Need = Grammar::Need;
    constexpr auto kSubject = "NAME for the model as a whole, or NAME@VERSION";
    const Grammar models = root.group("models", "Use the model registry");
    models.command("list", "List versions", listVersionsCommand)
        .takes("NAME", "Only this model's", Need::Optional)
        .takes("--project", kProjectHelp)
        .takes("--search", "Such as 'churn label:team=growth roc_auc>0.9'")
        .takes("--sort", "version, created, aliases or metric:NAME")
        .flag("--descending", "Greatest first")
        .takes("--limit", "At most this many")
        .takes("--offset", "Leave out this many");
    models.command("names", "List the models, each with its aliases", listNamesCommand)
        .takes("--project", kProjectHelp);
    models.command("show", "Show one version", showVersionCommand).takes("MODEL", kModelHelp);
    models.command("metric", "Print a metric across a model's versions", metricCommand)
        .takes("NAME", "The model")
        .takes("METRIC", "The metric");
    models
        .command("describe", "Set a description",
                 [](const Invocation& call) {
                     return annotateModel(call, {.description = call.arguments.text("TEXT")});
                 })
        .takes("MODEL", kSubject)
        .takes("TEXT", "The description");
    models
        .command("label", "Add labels",
                 [](const Invocation& call) {
                     return annotateModel(call, labelChanges(addingTags(call.arguments.all("LABEL"))));
                 })
        .takes("MODEL", kSubject)
        .takesMany("LABEL", "NAME or NAME=VALUE");
    models.command("unlabel", "Remove labels", unlabelCommand)
        .takes("MODEL", kSubject)
        .takesMany("LABEL", "Its name");
    withCause(models.command("threshold",
                             "Set the probability above which a version predicts the positive class",
                             thresholdCommand))
        .takes("MODEL", kModelHelp)
        .takes("VALUE", "From 0 to 1", Need::Optional)
        .takes("--positive", "The class, if not the one that its metrics refer to")
        .flag("--clear", "Predict the likeliest class again");
    withCause(models.command("delete", "Delete a version that is not in use", deleteModelCommand))
        .takes("MODEL", "NAME@VERSION, or NAME with --all")
        .flag("--all", "Delete the model with all its versions");
    addAliasCommands(models);
    addModelFileCommands(root, models);
    addLineageCommand(root);
}

} // namespace trainyard
