#include "base/clock.h"
#include "features/notices/delivery.h"
#include "features/notices/feature.h"
#include "protocol/secrets.h"
#include "qt/background.h"

namespace trainyard {
namespace {

Json channelView(const NoticeChannel& channel, std::int64_t lastNotice)
{
    return {{"name", channel.name},
            {"type", channel.command.empty() ? "webhook" : "command"},
            {"command", channel.command},
            {"kinds", channel.kinds.empty() ? noticeKindNames() : channel.kinds},
            {"waiting", lastNotice - channel.delivered},
            {"problem", channel.problem}};
}

Response saveChannel(Storage& storage, const Request& request, const Json& body)
{
    NoticeStore store(storage.database);
    const NoticeChannel channel{.name = request.path.at("channel"),
                                .command = body.value("command", Strings()),
                                .path = body.value("path", environmentValue("PATH")),
                                .kinds = body.value("kinds", Strings()),
                                .delivered = store.lastId()};
    if (channel.name.empty() || secretNameFault(channel.secretName()))
        throw badInput("A channel's name has letters, digits, '_' or '-'.");
    if (channel.command.empty() != body.contains("webhook"))
        throw badInput("Give either a `webhook` or a `command`.");
    for (const auto& kind : channel.kinds) {
        if (!contains(noticeKindNames(), kind))
            throw badInput(phrase("There is no kind of notice '%1'.%2", shortened(kind),
                                  suggestion(kind, noticeKindNames())));
    }
    if (channel.command.empty()) {
        const std::string address(trimmed(plainText(body.at("webhook"))));
        checkWebhookAddress(address);
        Secrets(storage.workspace.root()).set(channel.secretName(), address);
    }
    store.save(channel);
    return channelView(store.channel(channel.name), store.lastId());
}

Response removeChannel(Storage& storage, const Request& request)
{
    NoticeStore store(storage.database);
    const NoticeChannel channel = store.channel(request.path.at("channel"));
    store.remove(channel.name);
    if (const Secrets secrets(storage.workspace.root()); contains(secrets.names(), channel.secretName()))
        secrets.remove(channel.secretName());
    return Json{{"deleted", channel.name}};
}

Response testChannel(Storage& storage, const Request& request)
{
    const auto channel =
        callOnMainThread([&] { return NoticeStore(storage.database).channel(request.path.at("channel")); });
    const Notice notice{0, now(), "test", channel.name, "This is a test of Trainyard's notices."};
    deliverNotice(storage.workspace, channel, notice);
    return api::encode(notice);
}

} // namespace

Routes noticeRoutes(Storage& storage)
{
    const auto with = [&storage](auto handler) { return std::bind_front(handler, std::ref(storage)); };
    return {
        {"GET", "/notices", Role::Viewer, onMainThread([&](const Request& request) {
             Json notices = Json::array();
             for (const auto& notice :
                  NoticeStore(storage.database).latest(request.integer("limit", 1, 10'000).value_or(100)))
                 notices.push_back(api::encode(notice));
             return notices;
         })},
        {"GET", "/channels", Role::Admin, onMainThread([&](const Request&) {
             NoticeStore store(storage.database);
             Json channels = Json::array();
             for (const auto& channel : store.channels())
                 channels.push_back(channelView(channel, store.lastId()));
             return channels;
         })},
        {"PUT", "/channels/:channel", Role::Admin, onMainThreadWithJson(with(saveChannel))},
        {"DELETE", "/channels/:channel", Role::Admin, onMainThread(with(removeChannel))},
        {"POST", "/channels/:channel/test", Role::Admin, with(testChannel)},
    };
}

} // namespace trainyard
