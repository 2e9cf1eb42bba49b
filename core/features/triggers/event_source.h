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

// The engine's side of a TriggerKind. It is asked on the main thread, so slow work goes to the background and
// is reported by a later look. It may report an event again, as after a restart.
class EventSource {
public:
    virtual ~EventSource() = default;

    // The cursor that passes over all that has happened so far.
    virtual Json cursorAt(double /*now*/) { return {}; }
    // It should stop at about `room` events.
    virtual SourceNews look(const Json& cursor, double now, std::size_t room) = 0;
    // For a run that the user asks for.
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
    // Checks what a new trigger will watch, and gives the keys of the events that it has come too late for.
    // It is not called on the main thread.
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
