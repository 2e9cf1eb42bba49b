#pragma once

#include "contract/notices.h"
#include "contract/runs.h"

#include <variant>

namespace trainyard::api {

// The first of every stream. Events may have been missed before it.
struct HelloEvent {
    static constexpr auto kType = "hello";
    IfSet<Run> run; // as it is now, if the stream is of one run
};

struct RunEvent {
    static constexpr auto kType = "run";
    Run run; // without its steps
};

struct StepEvent {
    static constexpr auto kType = "step";
    std::string run;
    std::string name;
    Step step;
};

struct PointsEvent {
    static constexpr auto kType = "points";
    std::string run;
    bool newSeries = false;
};

struct AlertEvent {
    static constexpr auto kType = "alert";
    Run run;
    std::string step;
    std::string kind;
    std::string text;
};

struct RunDeletedEvent {
    static constexpr auto kType = "deleted";
    std::string run;
};

// The registry has changed.
struct ModelsEvent {
    static constexpr auto kType = "models";
};

struct EndpointsEvent {
    static constexpr auto kType = "endpoints";
};

struct TriggersEvent {
    static constexpr auto kType = "triggers";
    std::string name;
    std::string trouble; // if the user should be told
};

struct NoticeEvent {
    static constexpr auto kType = "notice";
    Notice notice;
};

struct StoppingEvent {
    static constexpr auto kType = "stopping";
    bool successor = false; // another engine takes over
};

// std::monostate stands for no news, or for an event that this version does not know.
using Event =
    std::variant<std::monostate, HelloEvent, RunEvent, StepEvent, PointsEvent, AlertEvent, RunDeletedEvent,
                 ModelsEvent, EndpointsEvent, TriggersEvent, NoticeEvent, StoppingEvent>;

Json encodeEvent(const Event& event);
Event decodeEvent(const Json& json);
Json eventSchema(Schemas& schemas);

struct Listen {
    std::string run; // empty for all events
};

inline constexpr Route<Listen, EventStream> streamEvents{Method::Get, "/events", Role::Viewer,
                                                         "Server-sent events, each an Event"};

} // namespace trainyard::api
