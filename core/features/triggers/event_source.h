#pragma once

#include "base/text.h"
#include "store/database.h"

#include <memory>

namespace trainyard {

struct TriggerEvent {
    std::string key; // an event with a key that the trigger has seen is dropped
    std::string text;
    Json values = Json::object();
    std::string causingRun;
    double happened = 0; // when the cause is unknown, the runs that were going then are suspected
    std::string skipReason;
};

struct SourceNews {
    std::vector<TriggerEvent> events;
    Json cursor; // stored in one transaction with the events
    std::string problem;
};

// The engine's side of a TriggerKind. It is called on the main thread, so it does slow work in the
// background and reports the result from a later look(). It may report an event again, as after a restart.
class EventSource {
public:
    virtual ~EventSource() = default;

    // Returns a cursor that skips every event up to `now`.
    virtual Json cursorAt(double /*now*/) { return {}; }
    // It should stop at about `room` events.
    virtual SourceNews look(const Json& cursor, double now, std::size_t room) = 0;
    // Returns the event values for a run that the user starts by hand.
    virtual Json valuesByHand(double /*now*/) { return Json::object(); }
};

// A trigger's settings as its source gets them.
inline Json sourceSettings(Json settings, const fs::path& workspace)
{
    settings["workspace"] = workspace.native();
    return settings;
}

struct SourceType {
    std::unique_ptr<EventSource> (*open)(Database& database, const Json& settings) = nullptr;
    // Checks what a new trigger will watch, and returns the keys of the events that are there already and
    // must not fire. It is not called on the main thread.
    Strings (*survey)(const Json& settings) = nullptr;
};

const SourceType& sourceType(const std::string& kind);

SourceType scheduleSource();
SourceType folderSource();
SourceType bucketSource();
SourceType successSource();
SourceType aliasSource();
SourceType alertSource();

} // namespace trainyard
