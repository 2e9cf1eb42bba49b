#include "base/process_table.h"
#include "features/triggers/dispatcher.h"
#include "features/triggers/feature.h"
#include "features/triggers/trigger_views.h"
#include "qt/background.h"

namespace trainyard {
namespace {

constexpr std::size_t kLongestHookBody = std::size_t{1024} * 1024;
constexpr std::size_t kLongestKey = 255;

api::Trigger getTrigger(TriggerDispatcher& triggers, RunStore& runs, const EngineInfo& engine,
                        const api::TriggerRef& asked)
{
    return triggerView(triggers, runs, engine, triggers.store().trigger(asked.trigger));
}

std::vector<api::Trigger> listTriggers(TriggerDispatcher& triggers, RunStore& runs, const EngineInfo& engine,
                                       const api::NoParams& /*asked*/)
{
    std::vector<api::Trigger> views;
    for (const auto& record : triggers.store().all())
        views.push_back(triggerView(triggers, runs, engine, record));
    return views;
}

// For a new trigger, `earlier` has only its id and whether it starts paused.
api::Trigger define(TriggerDispatcher& triggers, Storage& storage, const EngineInfo& engine,
                    const api::TriggerDefinition& definition, const TriggerRecord& earlier)
{
    const Trigger trigger = Trigger::fromApi(definition);
    trigger.checkPipeline();
    const auto survey = sourceType(trigger.kind).survey;
    const Strings ignored =
        survey ? survey(sourceSettings(trigger.source, storage.workspace.root())) : Strings();
    return callOnMainThread([&] {
        api::Trigger view = triggerView(triggers, storage.runs, engine,
                                        triggers.define(earlier.id, trigger, ignored, earlier.paused));
        if (trigger.kind == "webhook" && member(earlier.definition, "kind") != "webhook")
            view.secret = triggers.renewSecret(earlier.id);
        return view;
    });
}

api::Trigger createTrigger(TriggerDispatcher& triggers, Storage& storage, const EngineInfo& engine,
                           const api::CreateTrigger& asked)
{
    const std::string id = asked.body.id.value_or(randomHex(16));
    if (id.size() != 16 || id.find_first_not_of("0123456789abcdef") != std::string::npos)
        throw badInput("A trigger's `id` is 16 lower-case hexadecimal digits.");
    callOnMainThread([&] {
        if (const auto holder = triggers.store().find(id);
            holder && holder->name != asked.body.definition.name)
            throw Error(ErrorCode::Conflict, phrase("The trigger '%1' has that id.", holder->name));
    });
    return define(triggers, storage, engine, asked.body.definition, {.id = id, .paused = asked.body.paused});
}

api::Trigger changeTrigger(TriggerDispatcher& triggers, Storage& storage, const EngineInfo& engine,
                           const api::ChangeTrigger& asked)
{
    const auto earlier = callOnMainThread([&] { return triggers.store().trigger(asked.trigger); });
    return define(triggers, storage, engine, asked.body, earlier);
}

api::Trigger deleteTrigger(TriggerDispatcher& triggers, RunStore& runs, const EngineInfo& engine,
                           const api::TriggerRef& asked)
{
    api::Trigger last = getTrigger(triggers, runs, engine, asked);
    triggers.remove(asked.trigger);
    return last;
}

api::Trigger setPaused(bool paused, TriggerDispatcher& triggers, RunStore& runs, const EngineInfo& engine,
                       const api::TriggerRef& asked)
{
    triggers.setPaused(asked.trigger, paused);
    return getTrigger(triggers, runs, engine, asked);
}

api::Trigger renewTriggerSecret(TriggerDispatcher& triggers, RunStore& runs, const EngineInfo& engine,
                                const api::TriggerRef& asked)
{
    api::Trigger view = getTrigger(triggers, runs, engine, asked);
    view.secret = triggers.renewSecret(asked.trigger);
    return view;
}

std::string eventKey(const std::string& idempotencyKey)
{
    if (idempotencyKey.size() > kLongestKey)
        throw badInput(phrase("An idempotency key has %1 bytes at most.", kLongestKey));
    return idempotencyKey.empty() ? randomHex(32) : idempotencyKey;
}

// Takes only the members that the trigger passes on, so that its caller can set no other parameter.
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

// Returns the run whose step is calling, or an empty text if the caller is not a step.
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

api::Firing callHook(TriggerDispatcher& triggers, RunStore& runs, const api::CallHook& asked,
                     const Request& request)
{
    const auto record = callOnMainThread([&] { return triggers.store().trigger(asked.trigger); });
    const Trigger trigger = Trigger::fromJson(record.definition);
    if (trigger.kind != "webhook")
        throw Error(ErrorCode::NotFound, phrase("The trigger '%1' is not a webhook.", trigger.name));
    const std::string& key = asked.idempotencyKey;
    const TriggerEvent event{"call " + eventKey(key), key.empty() ? "A call" : "A call with the key " + key,
                             valuesOfCall(trigger, request), callingRun(request)};
    api::Firing view = callOnMainThread([&] { return firingView(runs, triggers.deliver(record.id, event)); });
    // The reason is left out, since it may quote the pipeline's files.
    view.reason.reset();
    return view;
}

std::vector<api::Firing> listFirings(TriggerDispatcher& triggers, RunStore& runs,
                                     const api::ListFirings& asked)
{
    TriggerStore& store = triggers.store();
    std::vector<api::Firing> firings;
    for (const auto& firing :
         store.history(store.trigger(asked.trigger).id, asked.limit.value_or(100), asked.offset.value_or(0)))
        firings.push_back(firingView(runs, firing));
    return firings;
}

api::Firing fireTrigger(TriggerDispatcher& triggers, RunStore& runs, const api::FireTrigger& asked)
{
    return firingView(runs,
                      triggers.fireByHand(asked.trigger, eventKey(asked.idempotencyKey), asked.body.values));
}

api::FiringCount retryFirings(TriggerDispatcher& triggers, const api::FiringChoice& asked)
{
    return {triggers.retryFailed(asked.trigger, asked.firing.value_or(0))};
}

api::FiringCount dropFirings(TriggerDispatcher& triggers, const api::FiringChoice& asked)
{
    return {triggers.dropUnstarted(asked.trigger, asked.firing.value_or(0))};
}

} // namespace

Routes triggerRoutes(TriggerDispatcher& triggers, Storage& storage, const EngineInfo& engine)
{
    RunStore& runs = storage.runs;
    return {
        serveOnMainThread(api::listTriggers, listTriggers, triggers, runs, engine),
        serve(api::createTrigger, createTrigger, triggers, storage, engine),
        serveOnMainThread(api::getTrigger, getTrigger, triggers, runs, engine),
        serve(api::changeTrigger, changeTrigger, triggers, storage, engine),
        serveOnMainThread(api::deleteTrigger, deleteTrigger, triggers, runs, engine),
        serveOnMainThread(api::pauseTrigger, std::bind_front(setPaused, true), triggers, runs, engine),
        serveOnMainThread(api::resumeTrigger, std::bind_front(setPaused, false), triggers, runs, engine),
        serveOnMainThread(api::renewTriggerSecret, renewTriggerSecret, triggers, runs, engine),
        serveOnMainThread(api::listFirings, listFirings, triggers, runs),
        serveOnMainThread(api::fireTrigger, fireTrigger, triggers, runs),
        serveOnMainThread(api::retryFirings, retryFirings, triggers),
        serveOnMainThread(api::dropFirings, dropFirings, triggers),
        serve(api::callHook, callHook, triggers, runs),
    };
}

} // namespace trainyard
