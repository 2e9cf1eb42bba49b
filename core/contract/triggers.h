#pragma once

#include "contract/route.h"
#include "contract/states.h"

namespace trainyard {

// Failed means that the event's run could not start.
enum class FiringState : std::uint8_t { Waiting, Started, Skipped, Failed };

inline const auto& enumNames(FiringState /*state*/)
{
    static constexpr std::array<std::string_view, 4> kNames = {"waiting", "started", "skipped", "failed"};
    return kNames;
}

inline std::string firingStateName(FiringState state)
{
    return std::string(enumNames(state).at(static_cast<std::size_t>(state)));
}

} // namespace trainyard

namespace trainyard::api {

// Which events start which pipeline, and how. It is also the stored form. The engine fills in what a request
// leaves out.
struct TriggerDefinition {
    int version = 1;
    Required<std::string> name;
    Required<std::string> file; // the pipeline's whole path on the engine's machine
    Required<std::string> kind;
    std::map<std::string, Json> source; // the settings that its TriggerKind declares
    std::map<std::string, Json> params; // fixed values, which are stored as texts
    Texts pass;                         // maps a parameter to the name of the event value that it gets
    IfSet<std::string> overlap;         // queue, skip or allow. The default depends on the kind
    std::string searchPath = "/usr/local/bin:/usr/bin:/bin";
    IfSet<std::string> callerFolder; // where relative paths start. Default: the pipeline's folder
};

// One event of a trigger, and what became of it.
struct Firing {
    std::int64_t id = 0;
    double time = 0;
    std::string event;
    std::map<std::string, Json> values;
    FiringState state = FiringState::Waiting;
    IfSet<std::string> reason; // not given to a webhook's caller, since it may quote the pipeline's files
    std::optional<std::string> run; // known while the event is still waiting
    std::optional<State> runState;  // null unless the run exists
};

struct ScheduledTime {
    std::int64_t time = 0;
    std::string text; // ISO 8601, in the schedule's zone
};

struct Trigger {
    std::string id;
    Inline<TriggerDefinition> definition;
    bool paused = false;
    double created = 0;
    std::string summary;
    std::string problem;
    std::size_t waiting = 0;
    std::size_t failed = 0;
    std::optional<Firing> last;
    std::vector<ScheduledTime> next;
    IfAny<std::string> url;    // of a webhook
    IfAny<std::string> secret; // only in the answer to the request that made it
};

struct TriggerRef {
    std::string trigger; // a name or an id
};

struct NewTrigger {
    Inline<TriggerDefinition> definition;
    IfSet<std::string> id; // 16 hexadecimal digits, so that repeating the request makes no second trigger
    bool paused = false;
};

struct CreateTrigger {
    NewTrigger body;
};

struct ChangeTrigger {
    std::string trigger;
    TriggerDefinition body;
};

struct ListFirings {
    std::string trigger;
    Whole<1, 10'000> limit; // Default: 100
    Whole<0> offset;
};

struct EventByHand {
    std::map<std::string, Json> values;
};

struct FireTrigger {
    std::string trigger;
    std::string idempotencyKey; // the header Idempotency-Key also sets it
    EventByHand body;
};

struct CallHook {
    std::string trigger;
    std::string idempotencyKey;
    Upload body; // a JSON object of up to 1 MB, if the trigger passes values on; otherwise anything
};

struct FiringChoice {
    std::string trigger;
    Whole<1> firing; // Default: all that apply
};

struct FiringCount {
    std::size_t count = 0;
};

inline constexpr Route<NoParams, std::vector<Trigger>> listTriggers{Method::Get, "/triggers", Role::Viewer,
                                                                    "Lists triggers, by name"};
inline constexpr Route<CreateTrigger, Trigger> createTrigger{Method::Post, "/triggers", Role::Admin,
                                                             "Creates a trigger"};
inline constexpr Route<TriggerRef, Trigger> getTrigger{Method::Get, "/triggers/:trigger", Role::Viewer,
                                                       "A trigger"};
inline constexpr Route<ChangeTrigger, Trigger> changeTrigger{Method::Put, "/triggers/:trigger", Role::Admin,
                                                             "Replaces a trigger's definition"};
inline constexpr Route<TriggerRef, Trigger> deleteTrigger{Method::Delete, "/triggers/:trigger", Role::Admin,
                                                          "Deletes a trigger and its history"};
inline constexpr Route<TriggerRef, Trigger> pauseTrigger{Method::Post, "/triggers/:trigger/pause",
                                                         Role::Runner, "Pauses a trigger"};
inline constexpr Route<TriggerRef, Trigger> resumeTrigger{Method::Post, "/triggers/:trigger/resume",
                                                          Role::Runner, "Resumes a trigger"};
inline constexpr Route<TriggerRef, Trigger> renewTriggerSecret{Method::Post, "/triggers/:trigger/secret",
                                                               Role::Admin, "Replaces a webhook's secret"};
inline constexpr Route<ListFirings, std::vector<Firing>> listFirings{
    Method::Get, "/triggers/:trigger/firings", Role::Viewer, "Lists a trigger's events, newest first"};
inline constexpr Route<FireTrigger, Firing> fireTrigger{Method::Post, "/triggers/:trigger/firings",
                                                        Role::Runner, "Starts a trigger's run by hand"};
inline constexpr Route<FiringChoice, FiringCount> retryFirings{
    Method::Post, "/triggers/:trigger/retry", Role::Runner, "Retries events whose runs could not start"};
inline constexpr Route<FiringChoice, FiringCount> dropFirings{
    Method::Post, "/triggers/:trigger/drop", Role::Runner, "Drops events that wait or could not start"};
inline constexpr Route<CallHook, Firing> callHook{Method::Post, "/hooks/:trigger", Role::Runner,
                                                  "Calls a webhook, with its secret or a token"};

} // namespace trainyard::api
