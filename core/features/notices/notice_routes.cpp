#include "base/clock.h"
#include "features/notices/delivery.h"
#include "features/notices/feature.h"
#include "protocol/secrets.h"
#include "qt/background.h"

namespace trainyard {
namespace {

api::Channel channelView(const NoticeChannel& channel, std::int64_t lastNotice)
{
    return {.name = channel.name,
            .type = channel.command.empty() ? api::ChannelType::Webhook : api::ChannelType::Command,
            .command = channel.command,
            .kinds = channel.kinds.empty() ? noticeKindNames() : channel.kinds,
            .waiting = lastNotice - channel.delivered,
            .problem = channel.problem};
}

std::vector<Notice> listNotices(Database& database, const api::ListNotices& asked)
{
    return NoticeStore(database).latest(asked.limit.value_or(100));
}

std::vector<api::Channel> listChannels(Database& database, const api::NoParams& /*asked*/)
{
    NoticeStore store(database);
    std::vector<api::Channel> channels;
    for (const auto& channel : store.channels())
        channels.push_back(channelView(channel, store.lastId()));
    return channels;
}

api::Channel saveChannel(Storage& storage, const api::SaveChannel& asked)
{
    NoticeStore store(storage.database);
    const api::ChannelSettings& settings = asked.body;
    const NoticeChannel channel{.name = asked.channel,
                                .command = settings.command,
                                .path = settings.path.value_or(environmentValue("PATH")),
                                .kinds = settings.kinds,
                                .delivered = store.lastId()};
    if (channel.name.empty() || secretNameFault(channel.secretName()))
        throw badInput("A channel's name has letters, digits, '_' or '-'.");
    if (channel.command.empty() != settings.webhook.has_value())
        throw badInput("Give either a `webhook` or a `command`.");
    for (const auto& kind : channel.kinds) {
        if (!contains(noticeKindNames(), kind))
            throw badInput(phrase("There is no kind of notice '%1'.%2", shortened(kind),
                                  suggestion(kind, noticeKindNames())));
    }
    if (settings.webhook) {
        const std::string address(trimmed(*settings.webhook));
        checkWebhookAddress(address);
        Secrets(storage.workspace.root()).set(channel.secretName(), address);
    }
    store.save(channel);
    return channelView(store.channel(channel.name), store.lastId());
}

api::DeletedChannel deleteChannel(Storage& storage, const api::ChannelRef& asked)
{
    NoticeStore store(storage.database);
    const NoticeChannel channel = store.channel(asked.channel);
    store.remove(channel.name);
    if (const Secrets secrets(storage.workspace.root()); contains(secrets.names(), channel.secretName()))
        secrets.remove(channel.secretName());
    return {channel.name};
}

Notice testChannel(Storage& storage, const api::ChannelRef& asked)
{
    const auto channel =
        callOnMainThread([&] { return NoticeStore(storage.database).channel(asked.channel); });
    Notice notice{0, now(), "test", channel.name, "This is a test of Trainyard's notices."};
    deliverNotice(storage.workspace, channel, notice);
    return notice;
}

} // namespace

Routes noticeRoutes(Storage& storage)
{
    return {
        serveOnMainThread(api::listNotices, listNotices, storage.database),
        serveOnMainThread(api::listChannels, listChannels, storage.database),
        serveOnMainThread(api::saveChannel, saveChannel, storage),
        serveOnMainThread(api::deleteChannel, deleteChannel, storage),
        serve(api::testChannel, testChannel, storage),
    };
}

} // namespace trainyard
