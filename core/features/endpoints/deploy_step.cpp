#include "contract/model_reference.h"
#include "features/endpoints/endpoint_calls.h"
#include "features/endpoints/endpoints.h"
#include "features/endpoints/labels.h"
#include "pipeline/endpoint_options.h"
#include "qt/background.h"
#include "qt/tr.h"
#include "scheduler/engine_steps.h"
#include "scheduler/step_outputs.h"
#include "store/access.h"

namespace trainyard {
namespace {

Json requestOf(const AttemptContext& context)
{
    const Json& with = context.step->with;
    Json request = {{"model", with.contains("model") ? plainText(with.at("model"))
                                                     : plainText(context.inputs.at("version").value)},
                    {"percent", with.at("percent")},
                    {"shadow", with.value("shadow", false)},
                    {"settings", Json::object()}};
    for (const auto& [part, options] :
         {std::pair("settings", &endpointOptions()), {"rules", &rolloutOptions()}}) {
        for (const auto& option : *options) {
            if (with.contains(option.name))
                request[part][option.name] = with.at(option.name);
        }
    }
    if (const Environment& caller = context.job->submission.environment;
        caller.contains("PATH") && with.contains("command"))
        request["path"] = caller.at("PATH");
    return request;
}

// Fits the change to what this run has done with the version's aliases. Returns why it is refused, if it is.
std::string heedRegistry(const AttemptContext& context, const std::string& endpoint, EndpointChange& change)
{
    Registry& registry = context.services->registry;
    const ModelVersion version = registry.resolve(change.request.at("model"));
    if (const std::string block = registry.blockOf(version.digest); !block.empty())
        return blockedText(version, block);
    const auto plan = EndpointState::read(context.services->database, endpoint);
    const bool partly = isRollout(context.step->with);
    for (const auto& entry : registry.historyOfRun(version, context.run)) {
        const std::string reference = phrase("%1@%2", version.name, entry.alias);
        const auto holder = registry.find(reference);
        if (entry.kind == "refused")
            return plainText(member(entry.cause.evidence, "summary"));
        if (entry.kind == "proposed" && holder && holder->version != version.version &&
            !contains(change.aliases, entry.alias)) {
            change.aliases.push_back(entry.alias);
            change.stale = change.stale || holder->version != entry.previous;
        }
        if (entry.kind != "moved" || entry.cause.step == context.record.step || entry.alias == kDefaultAlias)
            continue;
        if (plan && plan->follows(reference) && partly && entry.previous != 0)
            throw badInput(
                Tr::tr("%1 cannot get only a part of the traffic: this run has moved %2 to it, which the "
                       "endpoint follows. Connect the register step's `version` to this step, so that the "
                       "alias waits for the rollout.",
                       version.reference(), reference));
        // Naming the version would stop the endpoint from following the alias, which may have moved on.
        if (plan ? plan->follows(reference) : partly)
            change.request["model"] = reference;
    }
    return {};
}

std::string outcomeText(const Json& endpoint, const std::string& model, const std::string& version)
{
    const std::string url = endpoint.at("url");
    const Json& rollout = endpoint.at("rollout");
    if (plainText(member(endpoint.at("next_candidate"), "candidate")) == version)
        return Tr::tr("%1 waits for the rollout of %2 at %3 to end.", version,
                      plainText(rollout.at("candidate")), url);
    if (member(rollout, "state") == "running" && plainText(rollout.at("candidate")) == version)
        return (rollout.at("shadow") == true
                    ? Tr::tr("%1 gets copies of the requests to %2.", version, url)
                    : Tr::tr("%1 has %2% of %3.", version, plainText(rollout.at("percent")), url)) +
               " " + plainText(rollout.at("reason"));
    return Tr::tr("%1 is served at %2.", model, url);
}

} // namespace

AttemptResult deployModel(const AttemptContext& context)
{
    Services& services = *context.services;
    const auto rights = callOnMainThread([&] { return Access(services.database).rightsOf(context.run); });
    if (!rights.mayPromote)
        throw Error(ErrorCode::Forbidden, Tr::tr("Only a run that a promoter has started may deploy."));
    const std::string name = context.step->with.at("endpoint");
    EndpointChange change{requestOf(context),
                          {.step = context.record.step, .author = rights.author, .mayPromote = true}};
    const std::string version =
        callOnMainThread([&] { return services.registry.resolve(change.request.at("model")).reference(); });
    if (const std::string refusal = callOnMainThread([&] { return heedRegistry(context, name, change); });
        !refusal.empty()) {
        logLine(context, refusal);
        return {State::Rejected, refusal};
    }

    const Json endpoint = changeEndpoint(services, name, change);
    logLine(context, outcomeText(endpoint, change.request.at("model"), version));
    writeFile(context.output("url"), plainText(endpoint.at("url")));
    return {.outputs = storeOutputs(context)};
}

AttemptResult readLabelledRequests(const AttemptContext& context)
{
    const Json& with = context.step->with;
    const auto rows = writeLabelledTable(*context.services, with.at("endpoint"), with.at("details"),
                                         context.output("table"));
    logLine(context, Tr::tr("%1 labelled rows", rows));
    return {.outputs = storeOutputs(context)};
}

} // namespace trainyard
