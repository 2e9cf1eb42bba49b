#include "cli/model_commands.h"
#include "cli/terminal.h"
#include "client/model_requests.h"

namespace trainyard {
namespace {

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
    api::Cause cause = causeOf(call.arguments);
    if (const std::string file = call.arguments.text("--evidence"); !file.empty())
        cause.evidence = parseJson(readFile(file), file);
    const auto holder = call.client.call(api::setAlias, {modelArgument(call.arguments), alias, {cause}});
    return call.show(holder,
                     [&] { return phrase("%1@%2 is now %3.", holder.name, alias, holder.reference()); });
}

Exit unaliasCommand(const Invocation& call)
{
    const ModelReference parts = aliasArgument(call.arguments);
    const auto model =
        call.client.call(api::removeAlias, {parts.name, parts.wanted, causeOf(call.arguments)});
    return call.show(model, [&] { return phrase("No version of %1 is %2 now.", parts.name, parts.wanted); });
}

Exit rollbackCommand(const Invocation& call)
{
    const ModelReference parts = aliasArgument(call.arguments);
    const auto present = call.client.call(api::getAlias, {parts.name, parts.wanted});
    const auto result =
        requestRollback(call.client, parts.name, parts.wanted, present.version, causeOf(call.arguments));
    return call.show(result, [&] {
        if (!result.withdrawn.empty())
            return phrase(
                "Withdrew %1 from the rollout. %2@%3 is still %4; roll back again to take that back too.",
                join(result.withdrawn), parts.name, parts.wanted, result.holder.reference());
        return phrase("%1@%2 is now %3.%4", parts.name, parts.wanted, result.holder.reference(),
                      result.endpoints.empty()
                          ? ""
                          : phrase(" The traffic of %1 has followed.", join(result.endpoints)));
    });
}

Exit allowCommand(const Invocation& call)
{
    const auto answer =
        call.client.call(api::allowVersion, {modelArgument(call.arguments), causeOf(call.arguments)});
    return call.show(answer, [&] {
        return phrase(answer.wasBlocked ? "Steps may promote and deploy %1@%2 again."
                                        : "%1@%2 was not blocked.",
                      answer.name, answer.version);
    });
}

Exit historyCommand(const Invocation& call)
{
    const bool oneAlias = contains(modelArgument(call.arguments), '@');
    const ModelReference parts =
        oneAlias ? aliasArgument(call.arguments) : ModelReference(call.arguments.text("MODEL"));
    api::ListHistory query{parts.name, oneAlias ? parts.wanted : ""};
    readWholeOption(call.arguments, "limit", query.limit);
    const auto entries = call.client.call(api::listModelHistory, query);
    return call.show(entries, [&] {
        std::vector<Strings> rows{{"WHEN", "WHAT", "WHO", "WHY"}};
        for (const auto& entry : entries)
            rows.push_back({timeText(entry.time), historyText(entry), actorText(entry),
                            shortened(replaced(groundsText(entry), "\n", " "), 400)});
        return alignedRows(rows);
    });
}

Exit whichCommand(const Invocation& call)
{
    const ModelReference parts = aliasArgument(call.arguments);
    const std::string when = call.arguments.text("WHEN");
    const auto state = call.client.call(api::getAlias, {parts.name, parts.wanted, momentIn(when)});
    return call.show(state, [&] {
        if (!state.version || !state.change)
            return phrase("No version of %1 was %2 on %3.", parts.name, parts.wanted, when);
        return phrase("%1@%2 was %3 on %4, and had been since %5 (%6).%7", state.name, *state.version,
                      parts.wanted, when, timeText(state.change->time), actorText(*state.change),
                      state.deleted ? " It has been deleted." : "");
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
