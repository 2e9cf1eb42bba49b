#include "base/process_table.h"
#include "features/triggers/dispatcher.h"
#include "features/triggers/feature.h"
#include "features/triggers/trigger_views.h"
#include "qt/background.h"

namespace trainyard {
namespace {

constexpr std::size_t kLongestHookBody = std::size_t{1024} * 1024;
constexpr std::size_t kLongestKey = 255;

const std::string& referenceIn(const Request& request)
{
    return request.path.at("trigger");
}

Json viewOf(TriggerDispatcher& triggers, Storage& storage, const EngineInfo& engine,
            const std::string& reference)
{
    return triggerView(triggers, storage.runs, engine, triggers.store().trigger(reference));
}

// `earlier` is the trigger as it was, or null.
Response define(TriggerDispatcher& triggers, Storage& storage, const EngineInfo& engine,
                const std::string& id, const Json& body, const Json& earlier)
{
    const Trigger trigger = Trigger::fromJson(body);
    trigger.checkPipeline();
    const auto survey = sourceType(trigger.kind).survey;
    const Strings ignored =
        survey ? survey(sourceSettings(trigger.source, storage.workspace.root())) : Strings();
    return callOnMainThread([&] {
        Json view = triggerView(triggers, storage.runs, engine,
                                triggers.define(id, trigger, ignored, body.value("paused", false)));
        if (trigger.kind == "webhook" && member(earlier, "kind") != "webhook")
            view["secret"] = triggers.renewSecret(id);
        return view;
    });
}

Response create(TriggerDispatcher& triggers, Storage& storage, const EngineInfo& engine,
                const Request& request)
{
    const Json body = request.json();
    const std::string id = body.value("id", randomHex(16));
    if (id.size() != 16 || id.find_first_not_of("0123456789abcdef") != std::string::npos)
        throw badInput("A trigger's `id` is 16 lower-case hexadecimal digits.");
    callOnMainThread([&] {
        if (const auto holder = triggers.store().find(id); holder && holder->name != body.value("name", ""))
            throw Error(ErrorCode::Conflict, phrase("The trigger '%1' has that id.", holder->name));
    });
    return define(triggers, storage, engine, id, body, {});
}

Response change(TriggerDispatcher& triggers, Storage& storage, const EngineInfo& engine,
                const Request& request)
{
    const Json body = request.json();
    const auto earlier = callOnMainThread([&] { return triggers.store().trigger(referenceIn(request)); });
    return define(triggers, storage, engine, earlier.id, body, earlier.definition);
}

std::string keyIn(const Request& request)
{
    const std::string key = request.text("idempotency_key");
    if (key.size() > kLongestKey)
        throw badInput(phrase("An idempotency key has %1 bytes at most.", kLongestKey));
    return key.empty() ? randomHex(32) : key;
}

// Only the members that the trigger passes on: its caller can set no other parameter.
Json valuesOfCall(const Trigger& trigger, const Request& request)
{
    std::string text;
    request.readBody([&](std::string_view bytes) {
        if (text.append(bytes).size() > kLongestHookBody)
            throw Error(ErrorCode::TooLarge, "A webhook's body may have 1 MB at most.");
    });
    const Json body = trigger.pass.empty() || text.empty() ? Json::object() : parseJson(text, "The body");
    if (!body.is_object())
        throw badInput("The body must be a JSON object.");
    Json values = Json::object();
    for (const auto& [parameter, name] : trigger.pass) {
        if (!member(body, name).is_null())
            values[name] = body.at(name);
        else if (!trigger.params.contains(parameter))
            throw badInput(phrase("The body needs the member '%1'.", name));
    }
    return values;
}

// The run whose step is calling, if it is one.
std::string callingRun(const Request& request)
{
    constexpr std::string_view kVariable = "TRAINYARD_RUN=";
    try {
        const auto caller = processOnLocalPort(request.clientPort, request.serverPort);
        for (const auto& variable :
             split(caller ? readFile(phrase("/proc/%1/environ", *caller)) : "", '\0')) {
            if (variable.starts_with(kVariable))
                return variable.substr(kVariable.size());
        }
    } catch (const Error&) {
        return {};
    }
    return {};
}

Response callHook(TriggerDispatcher& triggers, Storage& storage, const Request& request)
{
    const auto record = callOnMainThread([&] { return triggers.store().trigger(referenceIn(request)); });
    const Trigger trigger = Trigger::fromJson(record.definition);
    if (trigger.kind != "webhook")
        throw Error(ErrorCode::NotFound, phrase("The trigger '%1' is not a webhook.", trigger.name));
    const std::string key = request.text("idempotency_key");
    const TriggerEvent event{"call " + keyIn(request), key.empty() ? "A call" : "A call with the key " + key,
                             valuesOfCall(trigger, request), callingRun(request)};
    return callOnMainThread([&] {
        // The reason is left out, since it may quote the pipeline's files.
        Json view = firingView(storage.runs, triggers.deliver(record.id, event));
        view.erase("reason");
        return view;
    });
}

Response listFirings(TriggerDispatcher& triggers, Storage& storage, const Request& request)
{
    TriggerStore& store = triggers.store();
    Json firings = Json::array();
    for (const auto& firing : store.history(store.trigger(referenceIn(request)).id,
                                            request.integer("limit", 1, 10'000).value_or(100),
                                            request.integer("offset", 0).value_or(0)))
        firings.push_back(firingView(storage.runs, firing));
    return firings;
}

} // namespace

Routes triggerRoutes(TriggerDispatcher& triggers, Storage& storage, const EngineInfo& engine)
{
    const auto pausing = [&](bool paused) {
        return onMainThread([&, paused](const Request& request) {
            triggers.setPaused(referenceIn(request), paused);
            return viewOf(triggers, storage, engine, referenceIn(request));
        });
    };
    const auto moving = [&](auto move) {
        return onMainThread([&, move](const Request& request) {
            return Json{
                {"count", (triggers.*move)(referenceIn(request), request.integer("firing", 1).value_or(0))}};
        });
    };
    return {
        {"GET", "/triggers", Role::Viewer, onMainThread([&](const Request&) {
             Json views = Json::array();
             for (const auto& record : triggers.store().all())
                 views.push_back(triggerView(triggers, storage.runs, engine, record));
             return views;
         })},
        {"POST", "/triggers", Role::Admin,
         std::bind_front(create, std::ref(triggers), std::ref(storage), std::cref(engine))},
        {"GET", "/triggers/:trigger", Role::Viewer, onMainThread([&](const Request& request) {
             return viewOf(triggers, storage, engine, referenceIn(request));
         })},
        {"PUT", "/triggers/:trigger", Role::Admin,
         std::bind_front(change, std::ref(triggers), std::ref(storage), std::cref(engine))},
        {"DELETE", "/triggers/:trigger", Role::Admin, onMainThread([&](const Request& request) {
             Json last = viewOf(triggers, storage, engine, referenceIn(request));
             triggers.remove(referenceIn(request));
             return last;
         })},
        {"POST", "/triggers/:trigger/pause", Role::Runner, pausing(true)},
        {"POST", "/triggers/:trigger/resume", Role::Runner, pausing(false)},
        {"POST", "/triggers/:trigger/secret", Role::Admin, onMainThread([&](const Request& request) {
             Json view = viewOf(triggers, storage, engine, referenceIn(request));
             view["secret"] = triggers.renewSecret(referenceIn(request));
             return view;
         })},
        {"GET", "/triggers/:trigger/firings", Role::Viewer,
         onMainThread(std::bind_front(listFirings, std::ref(triggers), std::ref(storage)))},
        {"POST", "/triggers/:trigger/firings", Role::Runner,
         onMainThreadWithJson([&](const Request& request, const Json& body) {
             return firingView(storage.runs, triggers.fireByHand(referenceIn(request), keyIn(request),
                                                                 body.value("values", Json::object_t())));
         })},
        {"POST", "/triggers/:trigger/retry", Role::Runner, moving(&TriggerDispatcher::retryFailed)},
        {"POST", "/triggers/:trigger/drop", Role::Runner, moving(&TriggerDispatcher::dropUnstarted)},
        {"POST", "/hooks/:trigger", Role::Runner,
         std::bind_front(callHook, std::ref(triggers), std::ref(storage))},
    };
}

} // namespace trainyard
