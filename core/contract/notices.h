#pragma once

#include "contract/route.h"

namespace trainyard::api {

struct Notice {
    std::int64_t id = 0;
    double time = 0;
    std::string kind;
    std::string subject; // a run, a trigger, a model or an endpoint
    std::string text;
};

enum class ChannelType : std::uint8_t { Webhook, Command };

inline const auto& enumNames(ChannelType /*type*/)
{
    static constexpr std::array<std::string_view, 2> kNames = {"webhook", "command"};
    return kNames;
}

// Where notices are sent. A webhook's address is never given out.
struct Channel {
    std::string name;
    ChannelType type = ChannelType::Webhook;
    Strings command;
    Strings kinds;
    std::int64_t waiting = 0;
    std::string problem; // why the last delivery failed
};

// It has either a webhook or a command.
struct ChannelSettings {
    IfSet<std::string> webhook;
    IfAny<Strings> command;
    Strings kinds;           // empty for all
    IfSet<std::string> path; // the PATH to find programs on. Default: the engine's
};

struct ChannelRef {
    std::string channel;
};

struct SaveChannel {
    std::string channel;
    ChannelSettings body;
};

struct DeletedChannel {
    std::string deleted;
};

struct ListNotices {
    Whole<1, 10'000> limit; // Default: 100
};

inline constexpr Route<ListNotices, std::vector<Notice>> listNotices{Method::Get, "/notices", Role::Viewer,
                                                                     "Lists notices, newest first"};
inline constexpr Route<NoParams, std::vector<Channel>> listChannels{Method::Get, "/channels", Role::Admin,
                                                                    "Lists channels, by name"};
inline constexpr Route<SaveChannel, Channel> saveChannel{Method::Put, "/channels/:channel", Role::Admin,
                                                         "Adds a channel, or replaces it"};
inline constexpr Route<ChannelRef, DeletedChannel> deleteChannel{Method::Delete, "/channels/:channel",
                                                                 Role::Admin, "Deletes a channel"};
inline constexpr Route<ChannelRef, Notice> testChannel{Method::Post, "/channels/:channel/test", Role::Admin,
                                                       "Delivers a test notice"};

} // namespace trainyard::api
