#include "base/process.h"
#include "cli/grammar.h"
#include "cli/terminal.h"
#include "contract/notices.h"
#include "pipeline/endpoint_options.h"
#include "protocol/notice_kinds.h"

#include <algorithm>

namespace trainyard {
namespace {

Exit addChannelCommand(const Invocation& call)
{
    api::ChannelSettings settings;
    for (const auto& kind : call.arguments.has("--on") ? split(call.arguments.text("--on"), ',') : Strings())
        settings.kinds.push_back(lowered(trimmed(kind)));
    if (call.arguments.has("--webhook"))
        settings.webhook = call.arguments.text("--webhook");
    if (call.arguments.has("--command")) {
        Strings& words = settings.command;
        std::ranges::transform(commandIn(call.arguments.text("--command")), std::back_inserter(words),
                               plainText);
        if (!words.empty() && contains(words[0], '/') && !call.client.isRemote())
            words[0] = fs::absolute(words[0]).lexically_normal();
    }
    if (!call.client.isRemote())
        settings.path = environmentValue("PATH");
    const std::string name = call.arguments.text("NAME");
    return call.show(call.client.call(api::saveChannel, {name, settings}),
                     [&] { return phrase("Added %1. To try it: trainyard notify test %1", name); });
}

Exit listChannelsCommand(const Invocation& call)
{
    const auto channels = call.client.call(api::listChannels);
    return call.show(channels, [&] {
        std::vector<Strings> rows{{"NAME", "THROUGH", "ON", "WAITING", "PROBLEM"}};
        for (const auto& channel : channels)
            rows.push_back({channel.name,
                            channel.command.empty() ? "a webhook" : shortened(join(channel.command, " ")),
                            channel.kinds == noticeKindNames() ? "all" : join(channel.kinds),
                            toText(channel.waiting), channel.problem});
        return channels.empty() ? "There are none. Add one with: trainyard notify add NAME --webhook URL"
                                : alignedRows(rows);
    });
}

Exit listNoticesCommand(const Invocation& call)
{
    const auto notices = call.client.call(api::listNotices, {call.arguments.whole("--limit")});
    return call.show(notices, [&] {
        std::vector<Strings> rows{{"WHEN", "KIND", "WHAT"}};
        for (const auto& notice : notices)
            rows.push_back({timeText(notice.time), notice.kind, replaced(notice.text, "\n", " ")});
        return notices.empty() ? "There has been nothing to tell." : alignedRows(rows);
    });
}

} // namespace

void addNoticeCommands(const Grammar& root)
{
    const Grammar notify =
        root.group("notify", "Be told of failures, refusals, drift and rollouts with no window open");
    const auto named = [&](const char* name, const char* help, const Action& action) {
        return notify.command(name, help, action).takes("NAME", "The channel");
    };
    named("add", "Add a channel, or replace it", addChannelCommand)
        .takes("--webhook", "An address that takes Slack's format")
        .takes("--command", "A program that gets each notice as JSON on its standard input")
        .takes("--on", "Only these kinds, with commas between them: " + join(noticeKindNames()));
    notify.command("list", "List the channels", listChannelsCommand);
    named("test", "Send it a notice now", [](const Invocation& call) {
        return call.show(call.client.call(api::testChannel, {call.arguments.text("NAME")}),
                         [] { return "Delivered."; });
    });
    named("delete", "Delete a channel", [](const Invocation& call) {
        return call.show(call.client.call(api::deleteChannel, {call.arguments.text("NAME")}),
                         [] { return "Deleted."; });
    });
    notify.command("history", "List the notices, newest first", listNoticesCommand)
        .takes("--limit", "At most this many; else 100");
}

} // namespace trainyard
