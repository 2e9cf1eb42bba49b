#include "base/clock.h"
#include "features/notices/delivery.h"
#include "protocol/secrets.h"
#include "qt/background.h"
#include "routing/route.h"
#include "scheduler/scheduler.h"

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

Response saveChannel(Services& services, const Request& request, const Json& body)
{
    NoticeStore store(services.database);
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
        Secrets(services.workspace.root()).set(channel.secretName(), address);
    }
    store.save(channel);
    return channelView(store.channel(channel.name), store.lastId());
}

Response removeChannel(Services& services, const Request& request)
{
    NoticeStore store(services.database);
    const NoticeChannel channel = store.channel(request.path.at("channel"));
    store.remove(channel.name);
    if (const Secrets secrets(services.workspace.root()); contains(secrets.names(), channel.secretName()))
        secrets.remove(channel.secretName());
    return Json{{"deleted", channel.name}};
}

Response testChannel(Services& services, const Request& request)
{
    const auto channel =
        callOnMainThread([&] { return NoticeStore(services.database).channel(request.path.at("channel")); });
    const Notice notice{0, now(), "test", channel.name, "This is a test of Trainyard's notices."};
    deliverNotice(services.workspace, channel, notice);
    return notice.toJson();
}

} // namespace

Routes noticeRoutes(Engine& engine)
{
    Services& services = engine.services();
    const auto with = [&services](auto handler) { return std::bind_front(handler, std::ref(services)); };
    return {
        {"GET", "/notices", Role::Viewer, onMainThread([&](const Request& request) {
             Json notices = Json::array();
             for (const auto& notice :
                  NoticeStore(services.database).latest(request.integer("limit", 1, 10'000).value_or(100)))
                 notices.push_back(notice.toJson());
             return notices;
         })},
        {"GET", "/channels", Role::Admin, onMainThread([&](const Request&) {
             NoticeStore store(services.database);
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
