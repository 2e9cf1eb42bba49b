#pragma once

#include "base/text.h"
#include "contract/triggers.h"
#include "store/database.h"

#include <optional>

namespace trainyard {

struct TriggerRecord {
    std::string id;
    std::string name;
    Json definition;
    Json cursor; // how far its source has been read
    bool paused = false;
    std::string pauseReason; // set if the engine paused the trigger
    std::string secretDigest;
    double created = 0;
};

// One event of one trigger, and what became of it.
struct Firing {
    std::int64_t id = 0;
    std::string trigger;
    std::string key; // the same event has the same key
    std::string event;
    Json values = Json::object();
    FiringState state = FiringState::Waiting;
    std::string reason;
    std::string run; // chosen before the run exists, so that starting it again changes nothing
    double time = 0;
    bool byHand = false;
    Strings chain;    // the triggers that led to its run, including its own
    Strings suspects; // `chain`, plus the triggers that only may have led to it
    // The digest of the file that caused the firing, kept until its run starts. Empty if the file was gone
    // before it could be stored.
    std::optional<std::string> content;
};

// Triggers, and every event that they have seen.
class TriggerStore {
public:
    explicit TriggerStore(Database& database) : m_database(database) {}

    void save(const TriggerRecord& trigger);
    void remove(const std::string& id);
    std::vector<TriggerRecord> all();
    // By name or id.
    std::optional<TriggerRecord> find(const std::string& reference);
    // Like find(), but throws if there is no such trigger.
    TriggerRecord trigger(const std::string& reference);

    // The event with that key will never count as new.
    void ignore(const std::string& trigger, const std::string& key);
    bool knows(const std::string& trigger, const std::string& key);
    void add(Firing& firing);
    // Saves only the firing's state and reason.
    void save(const Firing& firing);

    // Newest first.
    std::vector<Firing> history(const std::string& trigger, std::int64_t limit, std::int64_t offset = 0);
    // Oldest first.
    std::vector<Firing> inState(const std::string& trigger, FiringState state);
    std::size_t count(const std::string& trigger, FiringState state);
    std::optional<Firing> withKey(const std::string& trigger, const std::string& key);
    std::optional<Firing> behindRun(const std::string& run);
    // Returns the first waiting firing. For a paused trigger, only firings that were requested by hand count.
    std::optional<Firing> nextToStart(const TriggerRecord& trigger);
    // Returns the first waiting firing whose file has not been stored yet.
    std::optional<Firing> nextToKeep(const std::string& trigger);
    void keep(const Firing& firing, const std::string& digest);
    std::optional<Firing> lastStarted(const std::string& trigger);
    // Whether a later event is about the same file or bucket object.
    bool isSuperseded(const Firing& firing);
    std::size_t goingRunCount(const std::string& trigger);
    // The firings, of any trigger, whose runs were going at that time.
    std::vector<Firing> goingAt(double time);

private:
    Database& m_database;
};

} // namespace trainyard
