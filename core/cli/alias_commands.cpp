#include "cli/model_commands.h"
#include "cli/terminal.h"
#include "client/model_requests.h"

namespace trainyard {
namespace {

Exit showHolder(const Invocation& call, const Json& version, const std::string& alias)
{
    return call.show(version, [&] {
        return phrase("%1@%2 is now %3.", plainText(version.at("name")), alias, referenceOf(version));
    });
}

ModelReference aliasArgument(const Arguments& arguments)
{
    ModelReference parts(arguments.text("MODEL"));
    if (!contains(modelArgument(arguments), '@') || parts.number())
        throw badInput(phrase("Name an alias, as in %1@champion.", parts.name));
    return parts;
}

Exit aliasCommand(const Invocation& call)
{
    const std::string alias = call.arguments.text("ALIAS");
    Json body = causeOf(call.arguments);
    if (const std::string file = call.arguments.text("--evidence"); !file.empty())
        body["evidence"] = parseJson(readFile(file), file);
    return showHolder(
        call,
        call.client.call({"PUT", {"models", modelArgument(call.arguments), "aliases", alias}, {}, body}),
        alias);
}

Exit unaliasCommand(const Invocation& call)
{
    const ModelReference parts = aliasArgument(call.arguments);
    const Json model = call.client.call(
        {"DELETE", {"registered-models", parts.name, "aliases", parts.wanted}, {}, causeOf(call.arguments)});
    return call.show(model, [&] { return phrase("No version of %1 is %2 now.", parts.name, parts.wanted); });
}

Exit rollbackCommand(const Invocation& call)
{
    const ModelReference parts = aliasArgument(call.arguments);
    const Json present =
        call.client.call({.path = {"registered-models", parts.name, "aliases", parts.wanted}});
    ApiCall request = rollbackCall(parts.name, parts.wanted, present.at("version"));
    request.body.update(causeOf(call.arguments));
    const Json holder = call.client.call(request);
    return call.show(holder, [&] {
        if (!holder.at("withdrawn").empty())
            return phrase(
                "Withdrew %1 from the rollout. %2@%3 is still %4; roll back again to take that back too.",
                join(holder.at("withdrawn")), parts.name, parts.wanted, referenceOf(holder));
        return phrase("%1@%2 is now %3.%4", parts.name, parts.wanted, referenceOf(holder),
                      holder.at("endpoints").empty()
                          ? ""
                          : phrase(" The traffic of %1 has followed.", join(holder.at("endpoints"))));
    });
}

Exit allowCommand(const Invocation& call)
{
    const Json answer = call.client.call(
        {"POST", {"models", modelArgument(call.arguments), "allow"}, {}, causeOf(call.arguments)});
    return call.show(answer, [&] {
        return phrase(answer.at("was_blocked") == true ? "Steps may promote and deploy %1 again."
                                                       : "%1 was not blocked.",
                      referenceOf(answer));
    });
}

Exit historyCommand(const Invocation& call)
{
    const bool oneAlias = contains(modelArgument(call.arguments), '@');
    const ModelReference parts =
        oneAlias ? aliasArgument(call.arguments) : ModelReference(call.arguments.text("MODEL"));
    const Json entries = call.client.call(
        {.path = {"registered-models", parts.name, "history"},
         .query = {{"alias", oneAlias ? parts.wanted : ""}, {"limit", call.arguments.text("--limit")}}});
    return call.show(entries, [&] {
        std::vector<Strings> rows{{"WHEN", "WHAT", "WHO", "WHY"}};
        for (const auto& entry : entries)
            rows.push_back({timeText(entry.at("time")), historyText(entry), actorText(entry),
                            shortened(replaced(groundsText(entry), "\n", " "), 400)});
        return alignedRows(rows);
    });
}

Exit whichCommand(const Invocation& call)
{
    const ModelReference parts = aliasArgument(call.arguments);
    const std::string when = call.arguments.text("WHEN");
    const Json answer = call.client.call({.path = {"registered-models", parts.name, "aliases", parts.wanted},
                                          .query = {{"at", numberText(momentIn(when))}}});
    return call.show(answer, [&] {
        if (answer.at("version").is_null())
            return phrase("No version of %1 was %2 on %3.", parts.name, parts.wanted, when);
        const Json& change = answer.at("change");
        return phrase("%1 was %2 on %3, and had been since %4 (%5).%6", referenceOf(answer), parts.wanted,
                      when, timeText(change.at("time")), actorText(change),
                      answer.at("deleted").get<bool>() ? " It has been deleted." : "");
    });
}

} // namespace

void addAliasCommands(const Grammar& models)
{
    withCause(models.command("alias", "Move an alias to a version", aliasCommand))
        .takes("MODEL", kModelHelp)
        .takes("ALIAS", "The alias")
        .takes("--evidence", "A JSON file to keep with the move, such as a comparison's verdict");
    withCause(models.command("unalias", "Remove an alias", unaliasCommand)).takes("MODEL", "NAME@ALIAS");
    withCause(models.command("rollback", "Move an alias and its traffic back, and block the version",
                             rollbackCommand))
        .takes("MODEL", "NAME@ALIAS");
    withCause(models.command("allow", "Let steps promote a version that was rolled back or withdrawn",
                             allowCommand))
        .takes("MODEL", kModelHelp);
    models.command("history", "Show who moved what, when and why, and what gates refused", historyCommand)
        .takes("MODEL", "NAME, or NAME@ALIAS for one alias")
        .takes("--limit", "At most this many entries");
    models.command("which", "Say which version had an alias at a time", whichCommand)
        .takes("MODEL", "NAME@ALIAS")
        .takes("WHEN", "A date, for the end of that day, or a date and a time");
}

} // namespace trainyard
